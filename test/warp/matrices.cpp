#include "../support/seeds.hpp"
#include "reference.hpp"

using namespace test;
using namespace test::warps;
using namespace weft;

namespace {

bool is_near(ImagePoint a, ImagePoint b, double allowed = 1e-9) { return std::hypot(a.x - b.x, a.y - b.y) <= allowed; }

TEST_CASE("matrices move, scale and turn points, in the order that they are joined") {
    CHECK(AffineMatrix()({3, 4}) == ImagePoint{3, 4});
    CHECK(AffineMatrix({1, 2, 3, 4, 5, 6})({10, 100}) == ImagePoint{213, 546});
    CHECK(PerspectiveMatrix({1, 2, 3, 4, 5, 6, 0.5, 0, -3})({10, 100}) == ImagePoint{106.5, 273});
    const auto shift = AffineMatrix::translation(1, 2);
    const auto growth = AffineMatrix::scaling(2, 3, {10, 10});
    CHECK(shift.then(growth)({10, 10}) == ImagePoint{12, 16});
    CHECK(growth.then(PerspectiveMatrix(shift))({10, 10}) == ImagePoint{11, 12});
    CHECK(AffineMatrix::rotation_in_degrees(90, {5, 5})({7, 5}) == ImagePoint{5, 3});
    CHECK(AffineMatrix::rotation_in_degrees(-540)({1, 2}) == ImagePoint{-1, -2});
    CHECK(is_near(AffineMatrix::rotation_in_degrees(30)({2, 0}), {std::sqrt(3.0), -1}));
}

TEST_CASE("an inverse takes points back, and point pairs give the matrix that they came from") {
    for_seeds(200, [](Random& random) {
        const auto shear = AffineMatrix({1.3, coarse(random, 0.5), 9, coarse(random, 0.5), 0.9, -4});
        const auto tilt =
            shear.then(PerspectiveMatrix({1, 0, 0, 0, 1, 0, coarse(random, 1e-3), coarse(random, 1e-3), 1}));
        const ImagePoint point{coarse(random, 100), coarse(random, 100)};
        CHECK(is_near(shear.inverse()(shear(point)), point));
        CHECK(is_near(tilt.inverse()(tilt(point)), point));
        const std::array<ImagePoint, 4> p{{{3, 1}, {90, 7}, {80, 60}, {-5, 70}}};
        CHECK(is_near(AffineMatrix::from_points({p[0], p[1], p[2]}, {shear(p[0]), shear(p[1]), shear(p[2])})(point),
                      shear(point)));
        CHECK(is_near(PerspectiveMatrix::from_points(p, {tilt(p[0]), tilt(p[1]), tilt(p[2]), tilt(p[3])})(point),
                      tilt(point)));
    });
    const auto far =
        PerspectiveMatrix::from_points({{{70000.1, 50000.1}, {70010, 50000}, {70011, 50012}, {70000, 50010}}},
                                       {{{0, 0}, {100, 0}, {100, 100}, {0, 100}}});
    CHECK(is_near(far({70011, 50012}), {100, 100}, 1e-7));
    const auto farther =
        AffineMatrix::from_points({{{1e8, 1e8}, {1e8 + 1, 1e8}, {1e8, 1e8 + 1}}}, {{{0, 0}, {2, 0}, {0, 4}}});
    REQUIRE(farther.status());
    CHECK(is_near(farther({1e8 + 1, 1e8 + 1}), {2, 4}));
    CHECK(AffineMatrix::scaling(1e-20, 1e9, {1e6, 1e6}).inverse().status());
}

TEST_CASE("a matrix says what was wrong, and so does all that is made from it") {
    const auto text = [](const auto& matrix) { return matrix.status().error_description(); };
    const AffineMatrix flat({0.1, 0.3, 5, 0.7, 2.1, 6});
    CHECK(flat.status());
    CHECK(mentions(text(flat.inverse()), "singular"));
    CHECK(mentions(text(PerspectiveMatrix({0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9}).inverse()), "singular"));
    CHECK(mentions(text(AffineMatrix().then(flat.inverse()).inverse().then(flat)), "singular"));
    CHECK(mentions(text(PerspectiveMatrix(AffineMatrix({1, 0, 0, 0, 1, HUGE_VAL}))), "inf in row 1, column 2"));
    CHECK(mentions(text(AffineMatrix::rotation_in_degrees(std::nan(""))), "wanted finite"));
    CHECK(mentions(
        text(AffineMatrix::from_points({{{100.1, 200.2}, {100.2, 200.4}, {100.3, 200.6}}}, {{{0, 0}, {1, 0}, {0, 1}}})),
        "three in line"));
    for (std::size_t k = 0; k < 4; ++k) {
        const std::array<ImagePoint, 4> square{{{0, 0}, {2, 0}, {2, 2}, {0, 2}}};
        auto bent = square;
        bent[k] = {1, 1};
        CHECK(mentions(text(PerspectiveMatrix::from_points(square, bent)), "three in line"));
    }
}

} // namespace
