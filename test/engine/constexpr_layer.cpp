#include "../support/doctest.hpp"

#include <weft/core/loop_nest.hpp>
#include <weft/core/permutation.hpp>
#include <weft/core/view.hpp>
#include <weft/core/window.hpp>

namespace {

using namespace weft;
using namespace weft::detail;

constexpr auto to_planes = Permutation<3>::of<1, 2, 0>();
static_assert(to_planes.apply(std::array{3, 4, 2}) == std::array{4, 2, 3});
static_assert(to_planes.inverse() == Permutation<3>::of<2, 0, 1>());
static_assert(to_planes.then(to_planes.inverse()) == Permutation<3>());
static_assert(to_planes.then(Permutation<3>::of<1, 0, 2>()) == Permutation<3>::of<2, 1, 0>());
static_assert(Permutation<4>::of<0, 2, 3, 1>().mirrored() == Permutation<4>::of<2, 0, 1, 3>());
static_assert(Permutation<3>::from({1, 2, 0}) == to_planes);
static_assert(!Permutation<3>::from({0, 0, 1}) && !Permutation<3>::from({0, 1, 3}));
static_assert(PermutationOfRank<2, 1, 0> && !PermutationOfRank<3, 1, 0> && !PermutationOfRank<2, 1, 1>);

static_assert(std::constructible_from<Extents<3>, int, unsigned, std::size_t>);
static_assert(!std::constructible_from<Extents<3>, int, int> && !std::constructible_from<Extents<2>, int, float>);
static_assert(numpy_shape(1, 3, 480, 640) == std::array<Index, 4>{640, 480, 3, 1});
static_assert(View<float, 3>(nullptr, {3, 5, 2}).byte_strides() == std::array<Index, 3>{4, 12, 60});
static_assert(View<float, 2>(nullptr, {3, 5}, ElementStrides{-1, 8}).byte_strides() == std::array<Index, 2>{-4, 32});
static_assert(image_view<short>(nullptr, 7, 5, 3, 64).extents() == std::array<Index, 3>{3, 7, 5});
static_assert(image_view<short>(nullptr, 7, 5, 3, 64).byte_strides() == std::array<Index, 3>{2, 6, 64});
static_assert(std::convertible_to<View<int, 1>, View<const int, 1>> &&
              !std::convertible_to<View<const int, 1>, View<int, 1>>);

constexpr Window ten(std::array<Index, 2>{10, 7});
static_assert(ten.split_window(0, 0, 4).x() == WindowDimension(0, 3) &&
              ten.split_window(0, 1, 4).x() == WindowDimension(3, 6));
static_assert(ten.split_window(0, 2, 4).x() == WindowDimension(6, 8) &&
              ten.split_window(0, 3, 4).x() == WindowDimension(8, 10));
static_assert(ten.split_window(1, 8, 9).num_iterations_total() == 0 && ten.num_iterations_total() == 70);
static_assert(WindowDimension(INT64_MIN, INT64_MAX).num_iterations() == INT64_MAX);
static_assert(WindowDimension(4, 24, 4).split(1, 2) == WindowDimension(16, 24, 4));
static_assert(ten.contains(ten.split_window(1, 1, 2)) && !ten.split_window(1, 1, 2).contains(ten));
static_assert(!WindowDimension(0, 16, 4).contains({2, 10, 4}) && !WindowDimension(0, 16).contains({5, 4}));
static_assert(axis_to_split(std::array<Index, 3>{65536, 1, 64}, 4, Window::DimY) == Window::DimZ);
static_assert(axis_to_split(std::array<Index, 3>{640, 480, 3}, 2, Window::DimZ) == Window::DimY);

// The planner drops the unit axis and fuses the rest.
static_assert(simplify(Loops<3, 2>{{5, 1, 7}, {{{4, 1}, {99, 99}, {20, 5}}}}) ==
              Loops<3, 2>{{35, 1, 1}, {{{4, 1}}}, {}, 1});
// Padding in one operand keeps rows apart.
static_assert(simplify(Loops<2, 2>{{5, 7}, {{{1, 1}, {5, 8}}}}).rank == 2);
// It follows the output's memory, forwards.
static_assert(simplify(Loops<2, 2>{{5, 7}, {{{7, 1}, {-1, 5}}}}) ==
              Loops<2, 2>{{7, 5}, {{{1, -5}, {7, 1}}}, {-6, 30}, 2});
// Interleaved to planar is a matrix of 3 rows.
static_assert(simplify(Loops<3, 2>{{8, 6, 3}, {{{1, 3}, {8, 24}, {48, 1}}}}).extent == std::array<Index, 3>{48, 3, 1});
static_assert(crop(Loops<2, 1>{{10, 7}, {{{2}, {32}}}}, Box<2>{{}, {10, 7}}.part(1, 1, 2)) ==
              Loops<2, 1>{{10, 3}, {{{2}, {32}}}, {128}});

/// The offset and width of each tile of a 5 x 2 array.
constexpr std::array<Index, 8> tiles(Index least) {
    std::array<Index, 8> seen{};
    std::size_t count = 0;
    for_each_tile(Loops<2, 1>{{5, 2}, {{{1}, {10}}}}, Tiling<2>{{4, 1}, {least, 1}},
                  [&](const auto& at, const auto& tile) {
                      seen.at(count++) = at[0];
                      seen.at(count++) = tile[0];
                  });
    return seen;
}
static_assert(tiles(1) == std::array<Index, 8>{0, 4, 4, 1, 10, 4, 14, 1});
static_assert(tiles(3) == std::array<Index, 8>{0, 4, 2, 3, 10, 4, 12, 3});

} // namespace

TEST_CASE("a Status is success or a described error") {
    CHECK(Status());
    CHECK(Status().error_code() == ErrorCode::OK);
    CHECK_NOTHROW(Status().throw_if_error());
    const Status bad(ErrorCode::RUNTIME_ERROR, "why");
    CHECK(!bad);
    CHECK_THROWS_WITH_AS(bad.throw_if_error(), "why", std::runtime_error);
}

TEST_CASE("a window prints its ranges and refuses an axis it lacks") {
    Window window = ten;
    window.set_dimension_step(0, 2);
    CHECK(to_string(window) == "[0,10) step 2 x [0,7)");
    CHECK_THROWS_AS(window.set(6, {}), std::out_of_range);
}

TEST_CASE("a view indexes by its strides") {
    std::array<int, 6> values{0, 1, 2, 3, 4, 5};
    CHECK(View<int, 2>(values.data(), {3, 2})(1, 1) == 4);
    CHECK(View<const int, 2>(&values[2], {3, 2}, ElementStrides{-1, 3})(2, 1) == 3);
}
