// The errors of transforms against sums in doubles. WEFT_TEST_SAMPLES makes it print them.

#include "../support/tensors.hpp"
#include "samples.hpp"

#include <cstdio>

using namespace test;
using namespace test::signals;
using namespace weft;

namespace {

/// A root of the mean square, relative to that of the exact numbers.
class RelativeError {
public:
    void add(Exact found, Exact exact) {
        errors_ += std::norm(found - exact);
        squares_ += std::norm(exact);
    }
    double value() const { return std::sqrt(errors_ / squares_); }

private:
    double errors_ = 0;
    double squares_ = 0;
};

template <class Kernel, class Out, class In>
std::vector<Out> transform_of(const std::vector<In>& line, Index count, FFTDirection direction) {
    const Tensor input = test::tensor_of({line.size()}, line);
    Tensor output = tensor_filled<Out>({count}, NAN);
    REQUIRE(Kernel::run_once(&input, &output, FFT1DInfo{0, direction}));
    return values_of<Out>(output);
}

/// Up to so many results of each direction are compared with their sums. The way back must give every sample.
template <class Kernel, class T>
double worst_error(Random& random, Index length, Index most) {
    const Transform there{0, length, false, std::same_as<T, float>};
    const std::vector<T> samples = noise_of<T>(random, length);
    const auto bins = transform_of<Kernel, Complex>(samples, there.bins(), FFTDirection::Forward);
    const auto back = transform_of<Kernel, T>(bins, length, FFTDirection::Inverse);
    Line all_bins = line_of(bins);
    for (Index k = there.bins(); k < length; ++k) {
        all_bins.push_back(std::conj(item(all_bins, length - k)));
    }
    const Bins exact_bin(line_of(samples), false);
    const Bins exact_sample(all_bins, true);
    RelativeError forward;
    RelativeError inverse;
    for (Index k = 0; k < std::min(length, most); ++k) {
        const Index place = length <= most ? k : random.between(0, length - 1);
        forward.add(item(all_bins, place), exact_bin(place));
        inverse.add(back[static_cast<std::size_t>(place)], exact_sample(place) / static_cast<double>(length));
    }
    RelativeError both;
    for (std::size_t k = 0; k < samples.size(); ++k) {
        both.add(back[k], samples[k]);
    }
    CHECK(both.value() < 5e-7 * std::numbers::sqrt2);
    return std::max(forward.value(), inverse.value());
}

void check_length(Random& random, Index length, Index most) {
    CAPTURE(length);
    const double of_pairs = worst_error<FFT1DKernel, Complex>(random, length, most);
    const double of_reals = worst_error<RealFFT1DKernel, float>(random, length, most);
    CHECK(of_pairs < 5e-7);
    CHECK(of_reals < 5e-7);
    if (std::getenv("WEFT_TEST_SAMPLES") != nullptr) {
        std::printf("length %lld: %.2e, real %.2e\n", static_cast<long long>(length), of_pairs, of_reals);
    }
}

} // namespace

TEST_CASE("every length up to 300 has a relative RMS error under 5e-7") {
    Random random(1);
    for (Index length = 1; length <= 300; ++length) {
        check_length(random, length, length);
    }
}

TEST_CASE("so have long transforms") {
    // Each radix, large prime factors, and primes.
    const Indices lengths{3721,  16807, 4096,   1009,   1000,    1024,   2310, 7919, 8192, Index{12} * 59 * 31,
                          65536, 65537, 177147, 100000, 1 << 20, 1048573};
    for_seeds(lengths.size(), [&](Random& random, std::uint64_t seed) {
        const Index length = lengths[seed % lengths.size()];
        check_length(random, length, std::max<Index>(2000000 / length, 24));
    });
}
