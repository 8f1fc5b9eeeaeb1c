#include "../support/tensors.hpp"

#include <weft/interop/ranges.hpp>

#include <list>

using namespace weft;
using test::error_from;
using test::mentions;

namespace {

template <class Range>
concept Viewable = requires { view_of(std::declval<Range>()); };

static_assert(Viewable<std::vector<int>&> && Viewable<std::span<int>> && Viewable<std::string_view>);
static_assert(!Viewable<std::vector<int>> && !Viewable<std::list<int>&> && !Viewable<std::vector<bool>&>);
static_assert(std::same_as<decltype(view_of(std::span<const float>())), View<const float, 1>>);

} // namespace

TEST_CASE("a range is viewed whole, or in a shape of its size") {
    std::vector<float> values{0, 1, 2, 3, 4, 5};
    CHECK(view_of(std::span(values).subspan(2))(1) == 3);
    const View<float, 2> rows = view_of(values, numpy_shape(2, 3));
    CHECK(rows.extents() == Extents(3, 2));
    CHECK(&rows(2, 1) == &values[5]);
    CHECK(mentions(view_of(values, Extents(4, 2)).status().error_description(), "6 elements", "8"));
    CHECK(mentions(view_of(values, Extents(-3, -2)).status().error_description(), "-3"));
}

TEST_CASE("a view becomes a tensor over the same memory") {
    std::array<std::int16_t, 6> values{0, 1, 2, 3, 4, 5};
    const Tensor corner = tensor_of(View<const std::int16_t, 3>(&values[1], {2, 2, 1}, ElementStrides{1, 3, -7}));
    std::vector<std::int16_t> result(4);
    Tensor output = tensor_of(view_of(result, Extents(2, 2)));
    Function<TransposeKernel> transpose;
    transpose.configure(&corner, &output);
    transpose.run();
    CHECK(result == std::vector<std::int16_t>{1, 4, 2, 5});

    const auto error = [](const View<std::int16_t, 1>& view) { return error_from([&] { tensor_of(view); }); };
    CHECK(mentions(error(view_of(values, Extents(7))), "tensor_of", "6 elements"));
    CHECK(mentions(error({&values[5], {6}, ElementStrides{-1}}), "negative"));
    CHECK(mentions(error({nullptr, {2}}), "null"));
    CHECK(mentions(error({values.data(), {2}, ByteStrides{3}}), "multiples of 2"));
}
