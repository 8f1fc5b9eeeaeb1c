// Concatenate and stack.
#include "../property/trial.hpp"
#include "../support/scenario.hpp"

using namespace test;
using namespace test::scenario;
using namespace weft;
using enum DataType;

namespace {

Call concatenate_call(std::size_t axis) { return call<ConcatenateKernel>(AllIn{}, Out{}, axis); }
Call stack_call(int axis) { return call<StackKernel>(AllIn{}, axis, Out{}); }

/// Makes the position one in the input that holds it, and says which that is.
std::size_t locate_among(const Indices& lengths, Index& position) {
    std::size_t input = 0;
    for (; position >= lengths[input]; ++input) {
        position -= lengths[input];
    }
    return input;
}

/// Shortens the longest axis, so that many inputs cost no more than one.
Indices share_of(Indices extents, Index parts) {
    Index& longest = *std::ranges::max_element(extents);
    longest = (longest + parts - 1) / parts;
    return extents;
}

Scenario joined(const TensorInfo& model, Indices extents, std::size_t axis, const Indices& lengths) {
    Sources inputs;
    inputs.reserve(lengths.size());
    for (const Index length : lengths) {
        extents[axis] = length;
        inputs.emplace_back(resized(model, extents));
    }
    extents[axis] = std::reduce(lengths.begin(), lengths.end());
    return {concatenate_call(axis), inputs, resized(model, extents),
            copying([=](Indices& at) { return static_cast<Index>(locate_among(lengths, at[axis])); })};
}

Indices random_lengths(Random& random, Index longest) {
    Indices lengths(static_cast<std::size_t>(random.between(2, random.one_in(8) ? 12 : 4)));
    std::ranges::generate(lengths, [&] { return random.between((longest + 3) / 4, longest); });
    return lengths;
}

Scenario concatenated(Random& random, const TensorInfo& model) {
    const std::size_t axis = random.bits() % (random.one_in(3) ? MAX_DIMS : model.num_dimensions());
    return joined(model, extents_of(model), axis, random_lengths(random, extents_of(model)[axis]));
}

/// A few elements from each input in every row, as when channels are joined in NHWC.
Scenario concatenated_narrow(Random& random, const TensorInfo& model) {
    Indices extents = share_of(extents_of(model), 4);
    extents.insert(extents.begin(), 1);
    extents.pop_back();
    Indices lengths = random_lengths(random, 4);
    if (random.one_in(2)) {
        std::ranges::fill(lengths, random.between(1, 4));
    }
    return joined(model, extents, 0, lengths);
}

/// Powers of two give ties, and the extremes saturate.
QuantizationInfo random_quantization(Random& random, Index lowest) {
    return {random.pick<float>({0.25F, 0.5F, 0.5F, 1, 2, 0.1F, 0.3F, 0.007F, 40}),
            static_cast<std::int32_t>(lowest + random.pick<Index>({0, 128, 128, 255, random.between(0, 255)}))};
}

Scenario requantized(Random& random, const TensorInfo& model) {
    const bool is_signed = random.one_in(2);
    const Index lowest = is_signed ? -128 : 0;
    const TensorInfo codes(model.tensor_shape(), 1, is_signed ? QASYMM8_SIGNED : QASYMM8,
                           random_quantization(random, lowest));
    const std::size_t axis = random.bits() % 4;
    const Indices lengths = random_lengths(random, extents_of(codes)[axis]);
    Scenario scenario = joined(codes, extents_of(codes), axis, lengths);
    for (Source& input : scenario.inputs) {
        if (!random.one_in(4)) {
            input.info.set_quantization_info(random_quantization(random, lowest));
        }
    }
    if (scenario.inputs[0].info.quantization_info() != codes.quantization_info()) {
        scenario.shape = OutputShape::checked;
    }
    const UniformQuantizationInfo to = codes.quantization_info().uniform();
    scenario.reference = [=, from = Indices()](const Tensors& inputs, const Indices& at, std::byte* element) mutable {
        from = at;
        const MovableTensor& input = *inputs[locate_among(lengths, from[axis])];
        const auto [scale, offset] = input.info()->quantization_info().uniform();
        const int code = is_signed ? input.array().get<std::int8_t>(from) : input.array().get<std::uint8_t>(from);
        const Index rounded = std::llround(static_cast<float>(code - offset) * scale / to.scale);
        *element = static_cast<std::byte>(std::clamp(rounded + to.offset, lowest, lowest + 255) & 0xFF);
    };
    return scenario;
}

Scenario stacked(Random& random, const TensorInfo& model) {
    const Index count = random.one_in(3) ? random.between(5, 40) : random.between(2, 4);
    Indices extents = share_of(extents_of(model), (count + 3) / 4);
    extents.pop_back();
    const TensorInfo input = resized(model, extents);
    const auto rank = static_cast<Index>(input.num_dimensions());
    const Index axis = random.one_in(3) ? 0 : random.between(0, rank);
    extents.insert(extents.begin() + axis, count);
    return {stack_call(static_cast<int>(random.one_in(2) ? axis : axis - rank - 1)),
            Sources(static_cast<std::size_t>(count), input), resized(model, extents), copying([=](Indices& at) {
                const Index chosen = at[static_cast<std::size_t>(axis)];
                at.erase(at.begin() + axis);
                at.push_back(0);
                return chosen;
            })};
}

const property::Entrant entrant("join", {concatenated, concatenated_narrow, requantized, stacked});

} // namespace

TEST_CASE("ConcatenateKernel on random tensors") { sweep(concatenated); }
TEST_CASE("ConcatenateKernel on narrow inputs") { sweep(concatenated_narrow); }
TEST_CASE("ConcatenateKernel requantises every column by one rule") { sweep(requantized); }
TEST_CASE("StackKernel on random tensors") { sweep(stacked, 200); }

TEST_CASE("a concatenation on two threads") {
    check_on_two_threads(
        [](Random& /*random*/, const TensorInfo& model) { return joined(model, extents_of(model), 1, {20, 1, 32}); });
}

TEST_CASE("slices concatenate to the whole") {
    const Tensor whole = noise({{37, 9, 8}, 1, F16});
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto part = [&](Index start, Index end) {
            Coordinates starts(0, 0, 0);
            Coordinates ends(-1, -1, -1);
            starts.set(axis, start);
            ends.set(axis, end);
            return result_of(call<SliceKernel>(In{}, Out{}, starts, ends), {&whole});
        };
        const Tensor first = part(0, 1);
        const Tensor second = part(1, 5);
        const Tensor third = part(5, -1);
        CHECK(are_equal(result_of(concatenate_call(axis), {&first, &second, &third}), whole));
    }
}

TEST_CASE("ConcatenateKernel refuses inputs that do not go together") {
    const TensorInfo input = bytes_of({4, 3});
    CHECK(refuses(concatenate_call(0), {}));
    CHECK(refuses(concatenate_call(0), {input}));
    CHECK(refuses(concatenate_call(6), {input, input}, {}, {"axis", "6"}));
    CHECK(refuses(concatenate_call(0), {input, bytes_of({4, 2})}, {}, {"size 2", "axis 1", "3"}));
    CHECK(refuses(concatenate_call(1), {input, input, bytes_of({4, 3, 2})}, {}, {"size 2", "axis 2"}));
    CHECK(refuses(concatenate_call(0), {input, TensorInfo({4, 3}, 1, S8)}, {}, {"S8"}));
    CHECK(refuses(concatenate_call(0), {input, TensorInfo({4, 3}, 2, U8)}));

    const auto codes = [](DataType type, float scale) { return TensorInfo({4, 3}, 1, type, {scale, 0}); };
    CHECK(refuses(concatenate_call(0), {codes(QASYMM16, 1), codes(QASYMM16, 2)}));
    CHECK(refuses(concatenate_call(0), {codes(QASYMM8, 1), codes(QASYMM8_SIGNED, 1)}));
    CHECK(refuses(concatenate_call(0), {codes(QASYMM8, 0), codes(QASYMM8, 1)}, {}, {"scale"}));
}

TEST_CASE("StackKernel refuses inputs that do not go together") {
    const TensorInfo input = bytes_of({4, 3});
    CHECK(refuses(stack_call(0), {}));
    CHECK(refuses(stack_call(6), {input, input}, {}, {"axis", "6"}));
    CHECK(refuses(stack_call(-4), {input, input}, {}, {"axis", "-4"}));
    CHECK(refuses(stack_call(0), {input, bytes_of({3, 4})}, {}, {"size 3", "axis 0", "4"}));
    CHECK(refuses(stack_call(0), {input, TensorInfo({4, 3}, 1, S8)}, {}, {"S8"}));
    CHECK(refuses(stack_call(0), Sources(2, bytes_of({2, 2, 2, 2, 2, 2}))));
    CHECK(refuses(stack_call(0), {TensorInfo({4}, 1, QASYMM8, {1, 0}), TensorInfo({4}, 1, QASYMM8, {2, 0})}));
}
