// The kernels that enlarge their input: pad and tile.
#include "../property/trial.hpp"
#include "../support/edges.hpp"
#include "../support/scenario.hpp"

using namespace test;
using namespace test::scenario;
using namespace weft;
using enum DataType;
using enum PaddingMode;

namespace {

Call pad_call(const PaddingList& padding, PaddingMode mode, const PixelValue& value = {}) {
    return call<PadKernel>(In{}, Out{}, padding, value, mode);
}

Call tile_call(const Multiples& multiples) { return call<TileKernel>(In{}, Out{}, multiples); }

/// Sometimes more than the rank.
std::size_t stated_axes(Random& random, const TensorInfo& model) {
    return 1 + random.bits() % (random.one_in(4) ? MAX_DIMS : model.num_dimensions());
}

/// Growth on six axes at once would take too long to check.
bool can_grow(const Indices& extents, const TensorInfo& model) {
    return count_of(extents) < 2 * count_of(extents_of(model)) + 300;
}

Scenario padded_by(PaddingMode mode, Random& random, const TensorInfo& model) {
    const Indices sizes = extents_of(model);
    Indices extents = sizes;
    PaddingList padding(stated_axes(random, model));
    for (const std::size_t axis : random.order(padding.size())) {
        const Index limit =
            mode == CONSTANT || mode == REPLICATE ? 40 : std::min(3 * sizes[axis] + 2, sizes[axis] + 40);
        const auto side = [&] {
            const auto wanted = random.pick<Index>({0, 0, 1, 2, 3, random.between(0, limit), limit});
            return static_cast<std::uint32_t>(can_grow(extents, model) ? std::min(wanted, limit) : 0);
        };
        padding[axis] = {side(), side()};
        extents[axis] += padding[axis].first + padding[axis].second;
    }
    const std::uint64_t value = model.element_size() > 8 ? 0 : random.bits();
    std::vector<std::byte> filler(std::max(model.element_size(), sizeof(value)));
    std::memcpy(filler.data(), &value, sizeof(value));
    const auto locate = [=](Indices& at) -> Index {
        for (std::size_t axis = 0; axis < padding.size(); ++axis) {
            at[axis] = reference::unpadded(at[axis] - padding[axis].first, sizes[axis], mode);
        }
        return std::ranges::min(at) < 0 ? no_input : 0;
    };
    return {pad_call(padding, mode, pixel_with_bits(value)), {model}, resized(model, extents), copying(locate, filler)};
}

template <PaddingMode Mode>
Scenario padded(Random& random, const TensorInfo& model) {
    return padded_by(Mode, random, model);
}

Scenario tiled(Random& random, const TensorInfo& model) {
    const Indices sizes = extents_of(model);
    Indices extents = sizes;
    Multiples multiples(stated_axes(random, model));
    for (const std::size_t axis : random.order(multiples.size())) {
        const std::uint32_t many = sizes[axis] < 5 ? 19 : 2;
        multiples[axis] = can_grow(extents, model) ? random.pick<std::uint32_t>({1, 2, 2, 3, 4, many}) : 1;
        extents[axis] *= multiples[axis];
    }
    return {tile_call(multiples), {model}, resized(model, extents), copying([=](Indices& at) {
                for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
                    at[axis] %= sizes[axis];
                }
                return 0;
            })};
}

Scenario upsampled(Random& random, const TensorInfo& model) {
    const std::size_t x = model.data_layout() == DataLayout::NHWC && model.num_channels() == 1 ? 1 : 0;
    const Indices sizes = extents_of(model);
    Indices extents = sizes;
    std::array<unsigned, 2> steps{};
    std::array<unsigned, 2> before{};
    for (std::size_t k = 0; k < 2; ++k) {
        steps[k] = static_cast<unsigned>(random.between(1, can_grow(extents, model) ? 4 : 2));
        before[k] = static_cast<unsigned>(random.between(0, 2));
        extents[x + k] = before[k] + (sizes[x + k] - 1) * steps[k] + random.between(1, 3);
    }
    const auto locate = [=](Indices& at) -> Index {
        for (std::size_t k = 0; k < 2; ++k) {
            const Index place = at[x + k] - before[k];
            at[x + k] = place / steps[k];
            if (place < 0 || place % steps[k] != 0 || at[x + k] >= sizes[x + k]) {
                return no_input;
            }
        }
        return 0;
    };
    return {call<UpsampleKernel>(In{}, Out{}, PadStrideInfo(steps[0], steps[1], before[0], before[1])),
            {model},
            resized(model, extents),
            copying(locate, zero_of(model)),
            OutputShape::given};
}

const property::Entrant entrant("pad", {padded<CONSTANT>, padded<REFLECT>, padded<SYMMETRIC>, padded<REPLICATE>, tiled,
                                        upsampled});

} // namespace

TEST_CASE("PadKernel with a constant on random tensors") { sweep(padded<CONSTANT>); }
TEST_CASE("PadKernel with REFLECT on random tensors") { sweep(padded<REFLECT>); }
TEST_CASE("PadKernel with SYMMETRIC on random tensors") { sweep(padded<SYMMETRIC>); }
TEST_CASE("PadKernel with REPLICATE on random tensors") { sweep(padded<REPLICATE>); }
TEST_CASE("TileKernel on random tensors") { sweep(tiled); }
TEST_CASE("UpsampleKernel on random tensors") { sweep(upsampled); }
TEST_CASE("a pad on two threads") { check_on_two_threads(padded<REFLECT>); }

TEST_CASE("a tile on all six axes") {
    check_whole({tile_call({2, 3, 2, 2, 2, 2}),
                 {bytes_of({3, 2, 2, 2, 2, 2})},
                 bytes_of({6, 6, 4, 4, 4, 4}),
                 copying([](Indices& at) {
                     at = {at[0] % 3, at[1] % 2, at[2] % 2, at[3] % 2, at[4] % 2, at[5] % 2};
                     return 0;
                 })});
}

TEST_CASE("no padding is a copy") {
    const Tensor input = noise(bytes_of({5, 3}));
    for (const PaddingMode mode : {CONSTANT, REFLECT, SYMMETRIC}) {
        CHECK(are_equal(result_of(pad_call({{0, 0}, {0, 0}}, mode), {&input}), input));
        CHECK(are_equal(result_of(pad_call({}, mode), {&input}), input));
    }
}

TEST_CASE("PadKernel refuses more than it can mirror or fill") {
    const Sources input{bytes_of({4, 3})};
    CHECK(refuses(pad_call({{0, 0}, {0, 3}}, REFLECT), {TensorInfo({4, 0}, 1, U8)}, {}, {"padding", "3"}));
    CHECK(refuses(pad_call(PaddingList(7), CONSTANT), input, {}, {"padding"}));
    CHECK(refuses(pad_call(PaddingList(6, {0xFFFFFFFF, 0xFFFFFFFF}), CONSTANT), input));
    CHECK(refuses(pad_call({{1, 1}}, unlisted<PaddingMode>()), input, {}, {"mode"}));
    CHECK(refuses(pad_call({{1, 1}}, CONSTANT, 1.0F), {TensorInfo({4, 3}, 3, F32)}, {}, {"value"}));
}

TEST_CASE("TileKernel refuses bad multiples") {
    const Sources input{bytes_of({4, 3})};
    CHECK(refuses(tile_call({2, 0}), input, {}, {"multiples", "0"}));
    CHECK(refuses(tile_call(Multiples(7, 1)), input, {}, {"multiples"}));
    CHECK(refuses(tile_call(Multiples(6, 0xFFFFFFFF)), input));
}

TEST_CASE("UpsampleKernel infers an output, and refuses one that is too small") {
    const Tensor input = tensor_of<std::uint8_t>({2U}, {1, 2});
    const auto upsample = [](const PadStrideInfo& info) { return call<UpsampleKernel>(In{}, Out{}, info); };
    CHECK(values_of<std::uint8_t>(result_of(upsample({3, 1, 1, 2, 0, 0, DimensionRoundingType::FLOOR}), {&input})) ==
          std::vector<std::uint8_t>{0, 1, 0, 0, 2, 0, 0});
    Tensor codes = tensor_of<std::uint16_t>({2U}, {1, 2});
    codes.info()->set_data_type(QASYMM16).set_quantization_info({0.5F, 300});
    CHECK(values_of<std::uint16_t>(result_of(upsample({2, 1}), {&codes})) == std::vector<std::uint16_t>{1, 300, 2});
    CHECK(refuses(upsample({3, 1}), {bytes_of({2})}, bytes_of({3}), {"at least 4"}));
    CHECK(refuses(upsample({0, 1}), {bytes_of({2})}, {}, {"step is 0"}));
}

TEST_CASE("validation does not walk the pieces of a huge pad") {
    const TensorInfo input = bytes_of({1, 1, 1});
    const TensorInfo output;
    CHECK(PadKernel::validate(&input, &output, PaddingList(3, {1U << 18U, 1U << 18U}), PixelValue(), REPLICATE));
    CHECK(SpaceToBatchKernel::validate(&input, 1 << 20, 1 << 20, {0, 0}, {(1U << 20U) - 1, (1U << 20U) - 1}, &output));
}
