#include "formulas.hpp"
#include "trials.hpp"
#include "validation.hpp"

#include <weft/kernels/elementwise/gradient.hpp>

#include <cmath>
#include <numbers>

using namespace test;
using namespace weft;
using enum DataType;

namespace {

constexpr Names names{"gx", "gy"};

auto magnitude(MagnitudeType type) { return binary<MagnitudeKernel>(type); }
auto phase(PhaseType type) { return binary<PhaseKernel>(type); }

Pairs small_gradients() {
    Pairs pairs;
    for (int x = -64; x <= 64; ++x) {
        for (int y = -64; y <= 64; ++y) {
            pairs.push_back({static_cast<double>(x), static_cast<double>(y)});
        }
    }
    return pairs;
}

double unrounded_phase(PhaseType type, const Point& point) {
    const double angle = std::atan2(point.b, point.a) / std::numbers::pi * 180;
    const double degrees = angle < 0 ? angle + 360 : angle;
    if (type == PhaseType::SIGNED) {
        return degrees * 256 / 360;
    }
    return degrees > 180 ? degrees - 180 : degrees;
}

void check_gradient_validation(const Call& subject, const Signature& signature) {
    check_types(subject, {signature});
    check_inference(subject, {signature});
    check_bad_tensors(subject, signature, names);
}

double l1_norm(const Point& point) { return saturate(S16, std::fabs(point.a) + std::fabs(point.b)); }
double l2_norm(const Point& point) {
    return saturate(S16, std::round(std::sqrt(point.a * point.a + point.b * point.b)));
}

Reference rounded_phase(PhaseType type) {
    return [=](const Point& point) { return std::fmod(std::round(unrounded_phase(type, point)), 256); };
}

Tolerance either_side_of_a_tie(PhaseType type) {
    return [=](const Point& point, double /*expected*/, double actual) {
        const double exact = unrounded_phase(type, point);
        return is_near_tie(exact, 1e-4) && (actual == std::floor(exact) || actual == std::fmod(std::ceil(exact), 256));
    };
}

const property::Entrant magnitudes("magnitude", [](Random& random) {
    const auto type = property::any_of<MagnitudeType>(random, 2);
    return property::elementwise(random, magnitude(type), {{S16}, {S16}},
                                 [&](const Signature&) { return type == MagnitudeType::L1NORM ? l1_norm : l2_norm; });
});

const property::Entrant phases("phase", [](Random& random) {
    const auto type = property::any_of<PhaseType>(random, 2);
    return property::elementwise(
        random, phase(type), {{S16}, {S16}, {U8}}, [&](const Signature&) { return rounded_phase(type); },
        [&](const Signature&) { return either_side_of_a_tie(type); });
});

} // namespace

TEST_CASE("MagnitudeKernel") {
    const Signature types{S16, S16, S16};
    const auto l1 = magnitude(MagnitudeType::L1NORM);
    const auto l2 = magnitude(MagnitudeType::L2NORM);
    Sweep{l1, types, l1_norm}.thoroughly();
    const Sweep euclidean{l2, types, l2_norm};
    euclidean.thoroughly();
    euclidean.on(small_gradients());
    // Squared lengths of n * n + n and one more are the nearest on each side of a tie.
    Pairs near_ties;
    for (int i = 1; i <= 181; ++i) {
        const double k = i;
        near_ties.insert(near_ties.end(), {{k * k, k}, {-k, k * k - 1}});
    }
    euclidean.on(near_ties);

    CHECK(result_of(binary<MagnitudeKernel>(), types, 2, 2) == 3);
    CHECK(result_of(l2, types, -32768, -32768) == 32767);
    CHECK(result_of(l1, types, -32768, 0) == 32767);
    check_gradient_validation(l1, types);
    check_gradient_validation(l2, types);
    CHECK(refuses(magnitude(unlisted<MagnitudeType>()), types, {"type", "99"}));
}

TEST_CASE("PhaseKernel") {
    const Signature types{S16, S16, U8};
    for (const PhaseType type : {PhaseType::SIGNED, PhaseType::UNSIGNED}) {
        CAPTURE(type);
        const auto subject = phase(type);
        const Sweep sweep{subject, types, rounded_phase(type), either_side_of_a_tie(type)};
        sweep.thoroughly();
        sweep.on(small_gradients());
        check_gradient_validation(subject, types);
    }
    CHECK(refuses(phase(unlisted<PhaseType>()), types, {"type", "99"}));
}

TEST_CASE("the phases of the axes and diagonals") {
    for (const auto& [gx, gy, whole_turn, half_turn] : std::initializer_list<std::array<double, 4>>{{0, 0, 0, 0},
                                                                                                    {5, 0, 0, 0},
                                                                                                    {5, 5, 32, 45},
                                                                                                    {0, 5, 64, 90},
                                                                                                    {-5, 0, 128, 180},
                                                                                                    {0, -5, 192, 90},
                                                                                                    {5, -5, 224, 135},
                                                                                                    {1000, -1, 0, 180},
                                                                                                    {2, 1, 19, 27}}) {
        CHECK(result_of(binary<PhaseKernel>(), {S16, S16, U8}, gx, gy) == whole_turn);
        CHECK(result_of(phase(PhaseType::UNSIGNED), {S16, S16, U8}, gx, gy) == half_turn);
    }
}
