// Element-wise operations on U8 and S16 images.

#include "../catalogue.hpp"

#include <cstring>
#include <tuple>

namespace differential {
namespace {

void add_absolute_differences(Catalogue& all) {
    const Configure absdiff = binary<NEAbsoluteDifference>();
    all.add("absdiff", absdiff, {u8, u8}, {u8});
    all.add("absdiff", absdiff, {s16, s16}, {s16}).modelled();
    all.add("absdiff", absdiff, {u8, s16}, {s16});
    all.add("absdiff", absdiff, {s16, u8}, {s16});
    const std::vector<Operand> inputs{u8.repeating({3}), u8.repeating({250})};
    all.add("absdiff", absdiff, inputs, {s16}).differs("Absolute difference of U8 and U8 into S16", {247});
    all.add("absdiff", absdiff, inputs, {inferred}).differs("Output with no type", {247});
}

void add_bitwise_and_thresholds(Catalogue& all) {
    all.add("bitwise and", binary<NEBitwiseAnd>(), {u8, u8}, {u8}).modelled();
    all.add("bitwise or", binary<NEBitwiseOr>(), {u8, u8}, {u8}).modelled();
    all.add("bitwise xor", binary<NEBitwiseXor>(), {u8, u8}, {u8}).modelled();
    all.add("bitwise not", unary<NEBitwiseNot>(), {u8}, {u8}).modelled();
    all.add("threshold binary", unary<NEThreshold>(ThresholdKernelInfo(127, 3, 200, ThresholdType::BINARY, 0)), {u8},
            {u8})
        .modelled();
    all.add("threshold range", unary<NEThreshold>(ThresholdKernelInfo(1, 200, 3, ThresholdType::RANGE, 128)), {u8},
            {u8})
        .modelled();
}

/// Keeps the table alive as long as the function.
class Lookup : public IFunction {
public:
    Lookup(const Tensors& t, std::size_t entries) : table_(entries, t[0]->info()->data_type()) {
        const std::size_t bytes = t[0]->info()->element_size();
        for (std::size_t i = 0; i < entries; ++i) {
            const std::size_t little_endian = i * 40503 + 11;
            std::memcpy(table_.buffer() + i * bytes, &little_endian, bytes);
        }
        function_.configure(t[0], &table_, t[1]);
    }

    void run() override { function_.run(); }

private:
    Lut table_;
    NETableLookup function_;
};

void add_lookups(Catalogue& all) {
    const auto lookup = [](std::size_t entries) -> Configure {
        return [entries](const Tensors& t) { return std::make_unique<Lookup>(t, entries); };
    };
    all.add("table lookup", lookup(256), {u8}, {u8}).modelled();
    all.add("table lookup", lookup(1000), {s16.between(-500, 499)}, {s16}).modelled();
    all.add("table lookup of every value", lookup(65536), {s16}, {s16});
    all.add("table lookup past the ends", lookup(101), {s16.between(-60, 60)}, {s16});
    all.add("table lookup in 100 entries", lookup(100), {u8.between(0, 99)}, {u8}).refused("Short U8 table");
}

/// For `configure(in, parameter, accumulator)`.
template <class Function, class Parameter>
Configure accumulate(Parameter parameter) {
    return [=](const Tensors& t) { return configured<Function>(t[0], parameter, t[1]); };
}

void add_accumulations(Catalogue& all) {
    all.add("accumulate", unary<NEAccumulate>(), {u8}, {s16}).modelled();
    for (const std::uint32_t shift : {0U, 4U, 15U}) {
        all.add("accumulate squared shift " + std::to_string(shift), accumulate<NEAccumulateSquared>(shift), {u8},
                {s16.between(0, 32767)})
            .modelled(shift == 4);
    }
    all.add("accumulate squared onto a negative", accumulate<NEAccumulateSquared>(0U), {u8.repeating({2})},
            {s16.repeating({-10})})
        .differs("Squared accumulate onto a negative", {-6});

    for (const int eighths : {0, 3, 8}) {
        all.add("accumulate weighted " + std::to_string(eighths) + "/8",
                accumulate<NEAccumulateWeighted>(static_cast<float>(eighths) / 8), {u8}, {u8});
    }
    const Configure tenth = accumulate<NEAccumulateWeighted>(0.1F);
    all.add("accumulate weighted 0.1", tenth, {u8}, {u8}).modelled().within("Weighted accumulate", one_code(0.03));
    const std::vector<double> steady{3, 6, 7, 12, 13, 14, 100, 255};
    all.add("accumulate weighted steady", tenth, {u8.repeating(steady)}, {u8.repeating(steady)})
        .differs("Weighted accumulate", steady);
}

void add_gradients(Catalogue& all) {
    const Operand gradient = s16.between(-1020, 1020);
    const Operand gx = s16.repeating({0, 5, 5, 0, -5, 0, 5, 1000, -5, -5});
    const Operand gy = s16.repeating({0, 0, 5, 5, 0, -5, -5, -1, 5, -5});
    const Configure l2 = binary<NEMagnitude>(MagnitudeType::L2NORM);
    all.add("magnitude l1", binary<NEMagnitude>(MagnitudeType::L1NORM), {s16, s16}, {s16}).modelled();
    all.add("magnitude l2", l2, {gradient, gradient}, {s16}).modelled();
    all.add("magnitude l2 of small values", l2, {s16.between(-100, 100), s16.between(-100, 100)}, {s16});
    all.add("magnitude l2 of any values", l2, {s16, s16}, {s16}).within("L2 magnitude", one_code(0.01));
    for (const auto& [title, type, period] :
         {std::tuple("phase signed", PhaseType::SIGNED, 256.0), {"phase unsigned", PhaseType::UNSIGNED, 0.0}}) {
        const Tolerance tolerance{1, 0, 0.07, period};
        all.add(title, binary<NEPhase>(type), {gradient, gradient}, {u8}).modelled().within("Phase", tolerance);
        all.add(title + std::string(" of any values"), binary<NEPhase>(type), {s16, s16}, {u8})
            .within("Phase", tolerance);
        all.add(title + std::string(" on axes and diagonals"), binary<NEPhase>(type), {gx, gy}, {u8});
    }
}

} // namespace

void add_image_operations(Catalogue& all) {
    add_absolute_differences(all);
    add_bitwise_and_thresholds(all);
    add_lookups(all);
    add_accumulations(all);
    add_gradients(all);
}

} // namespace differential
