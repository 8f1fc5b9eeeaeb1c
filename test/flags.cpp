// Runs each engine of the typed layer once, for builds with unusual flags: no exceptions, AVX-512 or SVE.

#include <weft/features.hpp>
#include <weft/interop/dlpack.hpp>
#include <weft/interop/ranges.hpp>
#include <weft/network.hpp>
#include <weft/signal.hpp>

#include <cstdio>
#include <vector>

int main() {
    constexpr weft::Index side = 70;
    std::vector<std::uint8_t> bytes(3 * side * side);
    std::vector<float> floats(bytes.size());
    const auto image = weft::view_of(bytes, weft::Extents(3, side, side));
    const auto planes = weft::view_of(floats, weft::Extents(side, side, 3));

    const bool ran =
        weft::assign(image, weft::along<0>(4, 16, 36)) &&
        weft::assign(planes, weft::sqrt(weft::cast<float>(weft::permute<1, 2, 0>(image))) * weft::exp(planes));
    const double roots = weft::sum(planes).value;
    const std::int64_t blurred = weft::sum(weft::gaussian_blur<3>(image)).value;
    std::printf("%s: %g and %lld\n", weft::compiled_isa, roots, static_cast<long long>(blurred));
    const auto plane = weft::at<2>(planes, 0);
    const double products = weft::sum(weft::matmul(plane, plane)).value;
    const double bins = weft::sum(weft::real_part(weft::fft(plane, weft::FftPlan(side)))).value;
    const auto step = weft::slice<0>(weft::view_of(bytes, weft::Extents(3 * side, side)), 0, 3);
    const std::int64_t edges = weft::sum(weft::canny(step, {40, 100})).value;
    const bool are_right = edges == 255 * side && products == 4 * side * side * side && roots == 12 * side * side &&
                           blurred == 56 * side * side && std::abs(bins - 2 * side * side) < 0.01;
    return ran && are_right ? 0 : 1;
}
