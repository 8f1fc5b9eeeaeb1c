#include "../property/trial.hpp"
#include "../support/edges.hpp"
#include "filter_reference.hpp"

using namespace test;
using namespace weft;
using enum DataType;
using std::int16_t;
using std::uint8_t;

namespace {

/// The image lies inside an array that holds its padding too.
void check_ring(Random& random) {
    const auto sides = [&] {
        const auto side = [&] { return static_cast<unsigned>(random.between(0, 5)); };
        return BorderSize{side(), side(), side(), side()};
    };
    const PaddingSize padding = sides();
    const BorderSize ring = sides();
    const Indices extents{random.between(1, random.one_in(2) ? 4 : 70), random.between(1, 6), random.between(1, 3)};
    const auto channels = random.pick<std::size_t>({1, 1, 2});
    Tensor tensor;
    tensor.allocator()->init(TensorInfo(shape_of(extents), channels, random.pick<DataType>({U8, S16, F32})));
    tensor.info()->extend_padding(padding);
    const auto size = static_cast<Index>(tensor.info()->element_size());
    const Array memory(
        random, {padding.left + extents[0] + padding.right, padding.top + extents[1] + padding.bottom, extents[2]},
        {size, size}, Layouts::dense);
    REQUIRE(tensor.allocator()->import_memory(memory.bytes().data()));

    const auto mode = static_cast<BorderMode>(random.between(1, 3));
    const PixelValue constant = pixel_with_bits(random.bits());
    Box filled(extents);
    filled.start = {padding.left - std::min(ring.left, padding.left), padding.top - std::min(ring.top, padding.top), 0};
    filled.end[0] += padding.left + std::min(ring.right, padding.right);
    filled.end[1] += padding.top + std::min(ring.bottom, padding.bottom);
    const Expectation expectation(memory, filled, [&](const Indices& at, std::byte* element) {
        const Index x = reference::bordered(at[0] - padding.left, extents[0], mode);
        const Index y = reference::bordered(at[1] - padding.top, extents[1], mode);
        const void* const inside =
            x < 0 || y < 0 ? nullptr : memory.address_of({x + padding.left, y + padding.top, at[2]});
        std::memcpy(element, inside == nullptr ? &constant.value : inside, static_cast<std::size_t>(size));
    });
    Function<FillBorderKernel> fill;
    fill.configure(&tensor, ring, mode, constant);
    fill.run();
    REQUIRE(expectation.is_met());
}

const property::Entrant entrant("fill border", check_ring);

} // namespace

TEST_CASE("FillBorderKernel writes a ring no wider than the padding") {
    const auto ring = [](BorderMode mode) {
        Tensor tensor;
        tensor.allocator()->init(TensorInfo({2, 2}, 1, S16));
        tensor.info()->extend_padding({1, 2, 0, 1});
        tensor.allocator()->allocate();
        for (int k = 0; k < 4; ++k) {
            *tensor.ptr_to_element({k % 2, k / 2}) = static_cast<uint8_t>(k + 1);
        }
        Function<FillBorderKernel> fill;
        fill.configure(&tensor, 1, mode, int16_t{-7});
        fill.run();
        return values_of<int16_t>(tensor);
    };
    CHECK(ring(BorderMode::CONSTANT) == std::vector<int16_t>{-7, -7, -7, -7, 0, -7, 1, 2, -7, 0, -7, 3, 4, -7, 0});
    CHECK(ring(BorderMode::REPLICATE) == std::vector<int16_t>{1, 1, 2, 2, 0, 1, 1, 2, 2, 0, 3, 3, 4, 4, 0});
    CHECK(ring(BorderMode::REFLECT_101) == std::vector<int16_t>{4, 3, 4, 3, 0, 2, 1, 2, 1, 0, 4, 3, 4, 3, 0});
    CHECK(ring(BorderMode::UNDEFINED) == std::vector<int16_t>{0, 0, 0, 0, 0, 0, 1, 2, 0, 0, 0, 3, 4, 0, 0});
}
