#include "../support/expressions.hpp"

namespace {

using namespace test;
constexpr std::size_t rank = 6;

template <std::size_t Size>
struct Blob {
    std::array<std::uint8_t, Size> bytes;
};

/// Output axis i is input axis order[i].
template <class T>
void check_permute(Random& random, Indices from_extents, std::vector<std::size_t> order, Layouts layouts) {
    from_extents.resize(rank, 1);
    std::array<std::size_t, rank> axes{0, 1, 2, 3, 4, 5};
    std::ranges::copy(order, axes.begin());
    Indices to_extents;
    for (const std::size_t axis : axes) {
        to_extents.push_back(from_extents[axis]);
    }
    const bool plain = layouts == Layouts::dense;
    const Array from(random, plain ? from_extents : broadcast_part(random, from_extents), kind_of<T>, layouts);
    const Array to(random, to_extents, kind_of<T>, layouts);
    const Box box = plain ? Box(to_extents) : Box::random_part(random, to_extents);
    INFO(from.description(), " by ", weft::detail::concatenate_text(axes));

    Indices source(rank);
    const Expectation expectation(to, box, [&](const Indices& at, std::byte* element) {
        for (std::size_t axis = 0; axis < rank; ++axis) {
            source[axes[axis]] = at[axis];
        }
        std::memcpy(element, from.address_of(source), sizeof(T));
    });
    const auto permuted = weft::permute(from.view<const T, rank>(),
                                        weft::Permutation<rank>::from(axes).value_or(weft::Permutation<rank>()));
    REQUIRE(weft::assign(to.view<T, rank>(), permuted, box.window()));
    REQUIRE(expectation.is_met());
}

} // namespace

TEST_CASE_TEMPLATE("random permutations match the index formula", T, std::uint8_t, weft::Float16, float, double,
                   weft::Rgb888, Blob<6>, Blob<20>) {
    for_seeds(sizeof(T) <= 2 ? 1200 : 400, [](Random& random, std::uint64_t seed) {
        const auto axes = static_cast<std::size_t>(random.between(1, rank));
        const Indices extents = random.shape(axes, seed % 20 == 0 ? 150000 : 8000);
        check_permute<T>(random, extents, random.order(axes), random.one_in(2) ? Layouts::dense : Layouts::any);
    });
}

TEST_CASE_TEMPLATE("many tiny axes", T, std::uint8_t, weft::Float16, float, weft::Rgb888) {
    Random random(3);
    for (int i = 0; i < 150; ++i) {
        Indices extents(rank);
        std::ranges::generate(extents, [&] { return random.between(2, i % 2 == 0 ? 5 : 8); });
        check_permute<T>(random, extents, random.order(rank), Layouts::dense);
    }
}

TEST_CASE_TEMPLATE("2 to 8 channels at all lengths", T, std::uint8_t, weft::Float16, float, double) {
    Random random(4);
    for (Index channels = 2; channels <= 8; ++channels) {
        for (Index length = 1; length <= 129; ++length) {
            check_permute<T>(random, {channels, length}, {1, 0}, Layouts::dense);
            check_permute<T>(random, {length, channels}, {1, 0}, Layouts::dense);
        }
    }
}

TEST_CASE_TEMPLATE("transposes around the tile sizes, and at powers of two", T, std::uint8_t, weft::Float16, float,
                   double) {
    Random random(5);
    for (const Index width : {7, 8, 9, 15, 16, 17, 31, 32, 33, 65, 257}) {
        for (const Index height : {5, 8, 16, 17, 33, 130}) {
            check_permute<T>(random, {width, height}, {1, 0}, Layouts::dense);
        }
    }
    check_permute<T>(random, {1024, 256}, {1, 0}, Layouts::dense);
    check_permute<T>(random, {203, 2048}, {1, 0}, Layouts::dense);
}

TEST_CASE("all 120 orders of five axes") {
    Random random(6);
    std::vector<std::size_t> order{0, 1, 2, 3, 4};
    do {
        check_permute<float>(random, {6, 5, 4, 3, 2}, order, Layouts::dense);
    } while (std::ranges::next_permutation(order).found);
}
