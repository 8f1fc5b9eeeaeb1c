#include "../../support/expressions.hpp"

using namespace test;

namespace {

template <class Permute>
std::vector<int> permuted_counting(const weft::Extents<3>& extents, Permute permute) {
    std::vector<int> in(static_cast<std::size_t>(extents[0] * extents[1] * extents[2]));
    std::iota(in.begin(), in.end(), 0);
    std::vector<int> out(in.size());
    const auto view = permute(weft::View<const int, 3>(in.data(), extents));
    REQUIRE(weft::assign(weft::View<int, 3>(out.data(), view.extents()), view));
    return out;
}

} // namespace

TEST_CASE("output axis i is input axis perm[i]") {
    CHECK(permuted_counting({3, 4, 2}, [](auto v) { return weft::permute<1, 2, 0>(v); }) ==
          std::vector{0, 3, 6, 9, 12, 15, 18, 21, 1, 4, 7, 10, 13, 16, 19, 22, 2, 5, 8, 11, 14, 17, 20, 23});
    CHECK(permuted_counting({3, 2, 2}, [](auto v) { return weft::permute<1, 0, 2>(v); }) ==
          std::vector{0, 3, 1, 4, 2, 5, 6, 9, 7, 10, 8, 11});

    std::vector<int> in(24);
    std::vector<int> out(24);
    CHECK(!weft::assign(weft::View<int, 3>(out.data(), {4, 2, 3}),
                        weft::permute<2, 0, 1>(weft::View<int, 3>(in.data(), {3, 4, 2}))));
}

TEST_CASE("numpy_transpose counts axes as NumPy does") {
    // numpy.arange(12).reshape(2, 2, 3).transpose(0, 2, 1)
    CHECK(permuted_counting(weft::numpy_shape(2, 2, 3), [](auto v) { return weft::numpy_transpose<0, 2, 1>(v); }) ==
          std::vector{0, 3, 1, 4, 2, 5, 6, 9, 7, 10, 8, 11});
}

TEST_CASE("a permuted view is writable") {
    const std::vector<int> in{0, 1, 2, 3, 4, 5};
    std::vector<int> out(6);
    REQUIRE(weft::assign(weft::permute<1, 0>(weft::View<int, 2>(out.data(), {2, 3})),
                         weft::View<const int, 2>(in.data(), {3, 2})));
    CHECK(out == std::vector{0, 3, 1, 4, 2, 5});
}
