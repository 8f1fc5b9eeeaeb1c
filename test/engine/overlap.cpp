#include "../support/array.hpp"
#include "../support/doctest.hpp"

#include <weft/core/overlap.hpp>

#include <set>

namespace {

using namespace test;

struct Shape {
    Index address;
    Index size;
    Indices extents;
    Indices strides;

    weft::detail::Array<8> array() const {
        weft::detail::Array<8> described{std::bit_cast<std::byte*>(address), size, 1, extents.size()};
        std::ranges::copy(extents, described.extents.begin());
        std::ranges::copy(strides, described.strides.begin());
        return described;
    }

    std::multiset<Index> bytes() const {
        std::multiset<Index> all;
        Box(extents).for_each([&](const Indices& at) {
            for (Index byte = 0; byte < size; ++byte) {
                all.insert(std::inner_product(at.begin(), at.end(), strides.begin(), address + byte));
            }
        });
        return all;
    }
};

Shape random_shape(Random& random) {
    Shape shape{random.between(1000, 1060), random.between(1, 4), {}, {}};
    for (int axis = 0; axis < 3; ++axis) {
        shape.extents.push_back(random.between(1, 4));
        shape.strides.push_back(random.between(-40, 40));
    }
    return shape;
}

} // namespace

TEST_CASE("overlap agrees with listing every byte") {
    Random random(7);
    for (int i = 0; i < 3000; ++i) {
        const Shape a = random_shape(random);
        const Shape b = random_shape(random);
        const std::multiset<Index> in_a = a.bytes();
        const bool shared = std::ranges::any_of(b.bytes(), [&](Index byte) { return in_a.contains(byte); });
        REQUIRE(weft::detail::may_overlap(a.array(), b.array()) == shared);
        if (std::ranges::adjacent_find(in_a) != in_a.end()) {
            REQUIRE(weft::detail::may_overlap_itself(a.array()));
        }
    }
}

TEST_CASE("regions and channels of one large image are told apart") {
    constexpr Index pitch = 3 * 100000 + 5;
    const Shape left{4096, 1, {3, 50000, 90000}, {1, 3, pitch}};
    const Shape right{4096 + 150000, 1, left.extents, left.strides};
    const Shape one_short{right.address - 1, 1, left.extents, left.strides};
    const Shape red{4096, 1, {100000, 90000}, {3, pitch}};
    const Shape green_transposed{4097, 1, {90000, 100000}, {pitch, 3}};
    CHECK(!weft::detail::may_overlap(left.array(), right.array()));
    CHECK(weft::detail::may_overlap(left.array(), one_short.array()));
    CHECK(!weft::detail::may_overlap(red.array(), green_transposed.array()));
    const Shape green_subsampled{4097, 1, {50000, 90000}, {6, 2 * pitch}};
    CHECK(!weft::detail::may_overlap(red.array(), green_subsampled.array()));
    CHECK(weft::detail::may_overlap(red.array(), right.array()));
}

TEST_CASE("the halves of a tall image are told apart whatever their row steps") {
    constexpr Index pitch = 64;
    const Shape left{4096, 1, {32, 150000}, {1, 2 * pitch}};
    const Shape right{4096 + 32, 1, {32, 100000}, {1, 3 * pitch}};
    const Shape touching{4096 + 31, 1, right.extents, right.strides};
    CHECK(!weft::detail::may_overlap(left.array(), right.array()));
    CHECK(!weft::detail::may_overlap(right.array(), left.array()));
    CHECK(weft::detail::may_overlap(left.array(), touching.array()));
}
