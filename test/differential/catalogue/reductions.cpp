// Functions of a whole image, or of a whole axis.

#include "../catalogue.hpp"

#include <array>
#include <cstring>

namespace differential {
namespace {

const TensorShape whole_image(320U, 32U);

template <class T>
T* elements_of(const ITensor* tensor) {
    return reinterpret_cast<T*>(tensor->ptr_to_element(Coordinates(0)));
}

/// Runs so many times, and copies the bins to the output.
struct CountsIntoTensor : NEHistogram {
    CountsIntoTensor(const Tensors& t, int offset, unsigned range, int times)
        : bins(t[1]->info()->dimension(0), offset, range), output(t[1]), runs(times) {
        configure(t[0], &bins);
    }

    void run() override {
        for (int k = 0; k < runs; ++k) {
            NEHistogram::run();
        }
        std::copy_n(bins.buffer(), bins.num_bins(), elements_of<std::uint32_t>(output));
    }

    Distribution1D bins;
    ITensor* output;
    int runs;
};

Configure histogram(int offset, unsigned range, int runs = 1) {
    return [=](const Tensors& t) { return std::make_unique<CountsIntoTensor>(t, offset, range, runs); };
}

/// Six words: the extremes, their counts, and where the minimum first is.
struct ExtremesIntoTensor : NEMinMaxLocation {
    explicit ExtremesIntoTensor(const Tensors& t) : output(t[1]) {
        configure(t[0], words.data(), &words[1], &lows, &highs, &words[2], &words[3]);
    }

    void run() override {
        NEMinMaxLocation::run();
        std::memcpy(&words[4], lows.buffer(), lows.num_values() == 0 ? 0 : sizeof(Coordinates2D));
        std::copy_n(words.begin(), words.size(), elements_of<std::uint32_t>(output));
    }

    std::array<std::uint32_t, 6> words{};
    Coordinates2DArray lows{4};
    Coordinates2DArray highs{4};
    ITensor* output;
};

struct MomentsIntoTensor : NEMeanStdDev {
    explicit MomentsIntoTensor(const Tensors& t) : output(t[1]) { configure(t[0], moments.data(), &moments[1]); }

    void run() override {
        NEMeanStdDev::run();
        std::copy_n(moments.begin(), 2, elements_of<float>(output));
    }

    std::array<float, 2> moments{};
    ITensor* output;
};

template <class Function>
Configure made_from_tensors() {
    return [](const Tensors& t) { return std::make_unique<Function>(t); };
}

void add_whole_image(Catalogue& all) {
    const Operand image = u8.shaped(whole_image);
    all.add_modelled("image integral", unary<NEIntegralImage>(), {image}, {u32.shaped(whole_image)});
    all.add_modelled("image equalise", unary<NEEqualizeHistogram>(), {image.between(20, 180)}, {image});
    all.add_modelled("image histogram", histogram(0, 256), {image}, {u32.shaped(TensorShape(256U))});
    all.add("histogram of 7 bins", histogram(10, 100), {image}, {u32.shaped(TensorShape(7U))});
    all.add("histogram run twice", histogram(0, 256, 2), {image}, {u32.shaped(TensorShape(1U))})
        .differs("Second run of a histogram", {320 * 32});
    const Operand six = u32.shaped(TensorShape(6U));
    for (const Operand& type : {u8.between(0, 255), s16.between(-9000, 9000), f32}) {
        all.add_modelled("image extremes", made_from_tensors<ExtremesIntoTensor>(), {type.shaped(whole_image)}, {six});
    }
    all.add("extremes of infinities", made_from_tensors<ExtremesIntoTensor>(),
            {f32.shaped(whole_image).repeating({infinity})}, {six})
        .differs("Extremes of infinities and NaN", {0x7F800000, 0x7F800000, 320 * 32, 320 * 32, 0, 0});
    const Operand two = f32.shaped(TensorShape(2U));
    all.add_modelled("image moments", made_from_tensors<MomentsIntoTensor>(), {image}, {two})
        .within("Mean and deviation", {0, 1e-5});
    all.add("moments of a flat image", made_from_tensors<MomentsIntoTensor>(),
            {u8.shaped(TensorShape(641U, 481U)).repeating({251})}, {two})
        .differs("Mean and deviation", {251, 0});
}

void add_axis(Catalogue& all, unsigned axis) {
    const std::array names{"argmax", "argmin", "mean", "product", "squares", "sum", "min", "max"};
    const auto title = [&](ReductionOperation operation) {
        return std::string("reduce ") + names[static_cast<std::size_t>(operation)] + " on axis " + std::to_string(axis);
    };
    const auto reduce = [&](ReductionOperation operation, const Operand& type) -> Case& {
        return all.add(title(operation), unary<NEReductionOperation>(axis, operation), {type}, {inferred})
            .shaped(no_tail);
    };
    for (const Operand& type : {f32, s32.between(-1000, 1000), qa8, qa8s}) {
        for (const ReductionOperation operation : {ReductionOperation::MIN, ReductionOperation::MAX,
                                                   ReductionOperation::ARG_IDX_MAX, ReductionOperation::ARG_IDX_MIN}) {
            Case& extreme = reduce(operation, type);
            if (operation <= ReductionOperation::ARG_IDX_MIN && !type.quantization.empty()) {
                // ACL would give an inferred output the input's quantisation.
                extreme.outputs = {s32.shaped(TensorShape(no_tail).set(axis, 1))};
                extreme.name += ", described";
            }
        }
        Case& sum = reduce(ReductionOperation::SUM, type);
        if (type.type == DataType::F32) {
            sum.within("Order of a float reduction", {1e-4});
        }
    }
    for (const ReductionOperation operation :
         {ReductionOperation::MEAN_SUM, ReductionOperation::PROD, ReductionOperation::SUM_SQUARE}) {
        reduce(operation, f32.between(0.8, 1.25)).within("Order of a float reduction", {0, 1e-5});
    }
    reduce(ReductionOperation::MEAN_SUM, qa8).within("Quantised mean", one_code(0.5));
    for (const auto& [operation, type] :
         {std::pair(ReductionOperation::MAX, f32), std::pair(ReductionOperation::ARG_IDX_MAX, f32),
          std::pair(ReductionOperation::SUM, qa8)}) {
        if (axis < 2) {
            all.add_modelled("image " + title(operation), unary<NEReductionOperation>(axis, operation),
                             {type.shaped(whole_image)});
        }
    }
}

} // namespace

void add_reductions(Catalogue& all) {
    add_whole_image(all);
    for (unsigned axis = 0; axis < 3; ++axis) {
        add_axis(all, axis);
    }
    all.add(
        "arg-max layer",
        [](const Tensors& t) { return configured<NEArgMinMaxLayer>(t[0], 1, t[1], ReductionOperation::ARG_IDX_MAX); },
        {f32}, {inferred});
    all.add("reduce mean",
            [](const Tensors& t) { return configured<NEReduceMean>(t[0], Coordinates(0, 1), true, t[1]); }, {f32},
            {inferred})
        .within("Order of a float reduction", {1e-5});
    all.add("arg-max of codes", unary<NEReductionOperation>(0U, ReductionOperation::ARG_IDX_MAX),
            {list_of(qa8, {1, 5, 2})}, {inferred})
        .differs("Quantisation of indices", {1});
    all.add("mean of negatives", unary<NEReductionOperation>(0U, ReductionOperation::MEAN_SUM),
            {list_of(s32, {-1, -2, -3})}, {inferred})
        .differs("S32 mean", {-2});
    all.add("sum beyond S32", unary<NEReductionOperation>(0U, ReductionOperation::SUM), {list_of(s32, {2e9, 2e9, 1})},
            {inferred})
        .differs("Integer overflow", {INT32_MAX});
    all.add("arg-max with NaN", unary<NEReductionOperation>(0U, ReductionOperation::ARG_IDX_MAX),
            {list_of(f32, {2, 8, not_a_number})}, {inferred})
        .differs("Index of NaN", {2});
    all.add("mean of codes on two axes",
            [](const Tensors& t) { return configured<NEReduceMean>(t[0], Coordinates(0, 1), true, t[1]); },
            {qa8.shaped(TensorShape(3U, 3U)).repeating({11, 11, 10, 11, 11, 10, 10, 10, 9})}, {inferred})
        .differs("Mean over several axes", {10});
    all.add("product of two codes", unary<NEReductionOperation>(0U, ReductionOperation::PROD),
            {list_of(qa8.quantized({0.375F, 0}), {4, 4})}, {inferred})
        .differs("Quantised product of a row with a tail", {6});
    all.add("mean of 13 codes", unary<NEReductionOperation>(1U, ReductionOperation::MEAN_SUM),
            {qa8.shaped(TensorShape(16U, 13U)).repeating({255})}, {inferred})
        .differs("Quantised mean", {255});
}

} // namespace differential
