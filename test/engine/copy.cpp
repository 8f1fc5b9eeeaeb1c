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

TEST_CASE_TEMPLATE("transposes of rows that share cache sets", T, std::uint8_t, weft::Float16, float, double) {
    Random random(7);
    for (const Index row_bytes : {512, 1024, 4096}) {
        const Index length = row_bytes / Index{sizeof(T)};
        for (const Index rows : {9, 70, 131}) {
            check_permute<T>(random, {length, rows}, {1, 0}, Layouts::dense);
            check_permute<T>(random, {length, rows}, {1, 0}, Layouts::any);
        }
        check_permute<T>(random, {4, length / 4, 7, 11}, {2, 3, 1, 0}, Layouts::dense);
    }
}

TEST_CASE("3-byte pixels backwards and in small steps, at all lengths") {
    Random random(8);
    for (const Index step : {-4, -3, -2, -1, 2, 3, 4}) {
        for (Index width = 1; width <= 90; ++width) {
            const Index span = (width - 1) * std::abs(step) + 1;
            const Array from(random, {span, 12}, kind_of<weft::Rgb888>, Layouts::dense);
            const Array to(random, {width, 12}, kind_of<weft::Rgb888>, Layouts::dense);
            const Index first = step < 0 ? span - 1 : 0;
            const Expectation expectation(to, Box(to.extents()), [&](const Indices& at, std::byte* element) {
                std::memcpy(element, from.address_of({first + at[0] * step, at[1]}), 3);
            });
            const weft::View<const weft::Rgb888, 2> picked(&from.view<const weft::Rgb888, 2>()(first, 0), {width, 12},
                                                           weft::ElementStrides{step, span});
            INFO(width, " pixels in steps of ", step);
            REQUIRE(weft::assign(to.view<weft::Rgb888, 2>(), picked));
            REQUIRE(expectation.is_met());
        }
    }
}

TEST_CASE("3-byte pixels turned a quarter") {
    for_seeds(60, [](Random& random) {
        check_permute<weft::Rgb888>(random, {random.between(16, 150), random.between(16, 150)}, {1, 0},
                                    random.one_in(2) ? Layouts::dense : Layouts::any);
    });
}

TEST_CASE("all 120 orders of five axes") {
    Random random(6);
    std::vector<std::size_t> order{0, 1, 2, 3, 4};
    do {
        check_permute<float>(random, {6, 5, 4, 3, 2}, order, Layouts::dense);
    } while (std::ranges::next_permutation(order).found);
}
