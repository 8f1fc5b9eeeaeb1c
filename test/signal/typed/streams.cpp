#include "signal.hpp"

using namespace test;
using namespace test::signals;
using namespace weft;

namespace {

/// Calls body(start, end) for blocks of any length, also of none.
void for_random_blocks(Random& random, Index count, const std::function<void(Index, Index)>& body) {
    for (Index start = 0, end = 0; start < count; start = end) {
        end = std::min(count, start + random.between(0, random.pick<Index>({2, 40, 700, 9000})));
        body(start, end);
    }
}

template <class Input, class Tap>
void check_filter(Random& random) {
    using Output = FirFilter<Input, Tap>::Output;
    const std::vector<Tap> taps = noise_of<Tap>(random, any_tap_count(random));
    const FirRates rates = any_rates(random);
    const Index count = random.between(1, random.pick<Index>({50, 1000, 9000}) / rates.interpolation + 1);
    const Noise<Input, 2> rows(random, {count, random.between(1, 2)});
    const Grid wanted = filtered(rows.grid, line_of(taps), rates);
    check_expression<Output, 2>(random, fir(rows.view, taps, rates), wanted, std::sqrt(std::ssize(taps)));

    const auto signal = at<1>(rows.view, 0);
    std::vector<Output> whole(static_cast<std::size_t>(wanted.extents[0]));
    REQUIRE(assign(view_of(whole), fir(signal, taps, rates)));
    FirFilter<Input, Tap> filter(taps, rates);
    for (int round = 0; round < 2; ++round, filter.reset()) {
        std::vector<Output> pieced;
        for_random_blocks(random, count, [&](Index start, Index end) {
            const auto block = slice<0>(signal, start, end);
            std::vector<Output> results(static_cast<std::size_t>(filter.output_length(end - start)));
            REQUIRE((round == 0 ? fir_block(view_of(results), block, filter)
                                : fir_block(view_of(results), block * 1.0F, filter))
                        .error_description() == "");
            pieced.insert(pieced.end(), results.begin(), results.end());
        });
        REQUIRE(have_same_bits(pieced, whole));
    }
}

std::vector<Complex> samples_of(Oscillator& oscillator, Index count) {
    std::vector<Complex> samples(static_cast<std::size_t>(count));
    REQUIRE(assign(view_of(samples), next_samples(oscillator, count)).error_description() == "");
    return samples;
}

bool are_near(const std::vector<float>& found, const std::vector<double>& wanted) {
    return std::ranges::equal(found, wanted, [](float a, double b) { return std::abs(a - b) < 1e-7; });
}

} // namespace

TEST_CASE("filters, whole and in any blocks") {
    for_seeds(120, [](Random& random) {
        random.pick<void (*)(Random&)>({check_filter<float, float>, check_filter<float, Complex>,
                                        check_filter<Complex, float>, check_filter<Complex, Complex>})(random);
    });
}

TEST_CASE("a filter in place") {
    for_seeds(10, [](Random& random) {
        const std::vector<float> taps = noise_of<float>(random, any_tap_count(random));
        std::vector<float> signal = noise_of<float>(random, 12000);
        std::vector<float> whole(signal.size());
        REQUIRE(assign(view_of(whole), fir(view_of(signal), taps)));
        FirFilter<float> filter(taps);
        for_random_blocks(random, std::ssize(signal), [&](Index start, Index end) {
            const auto block = slice<0>(view_of(signal), start, end);
            REQUIRE(fir_block(block, block, filter));
        });
        CHECK(have_same_bits(signal, whole));
    });
}

TEST_CASE("a NaN reaches only the results whose taps cover it") {
    std::vector<float> signal(300, 1);
    signal[100] = NAN;
    const std::vector<float> taps(5, 1);
    std::vector<float> results(450);
    REQUIRE(assign(view_of(results), fir(view_of(signal), taps, {3, 2})));
    CHECK(std::ranges::count_if(results, [](float result) { return std::isnan(result); }) == 3);
}

TEST_CASE("filters refuse what does not fit, and stay as they were") {
    const std::vector<float> signal{1, 2, 3, 4};
    const std::vector<float> taps{1, 10};
    const std::vector<float> none;
    CHECK(is_refused<float>(4, fir(view_of(signal), none), "0 taps"));
    CHECK(is_refused<float>(4, fir(view_of(signal), taps, {0, 1}), "interpolation is 0"));
    CHECK(is_refused<float>(4, fir(view_of(signal), taps, {1, 0}), "decimation is 0"));
    CHECK(is_refused<float>(4, fir(view_of(signal), taps, {1, 2}), "2"));

    FirFilter<float> filter(taps, {1, 2});
    FirFilter<float> empty(none);
    std::vector<float> three(3);
    CHECK(mentions(fir_block(view_of(three), view_of(signal), filter).error_description(), "3 samples; wanted 2"));
    CHECK(mentions(fir_block(view_of(three), view_of(signal), empty).error_description(), "0 taps"));
    CHECK(mentions(fir_block(slice<0>(view_of(three), 0, 2), view_of(three), filter).error_description(), "overlap"));
    CHECK(three == std::vector<float>(3));
    REQUIRE(fir_block(slice<0>(view_of(three), 0, 2), view_of(signal), filter));
    CHECK(three == std::vector<float>{1, 23, 0});
}

TEST_CASE("an oscillator has the same bits in any blocks, and its phase after 10^9 samples") {
    for_seeds(20, [](Random& random) {
        constexpr Index rate = 2400000;
        constexpr Index first = 1000000000;
        const Index frequency = random.between(-rate, rate);
        Oscillator oscillator(static_cast<double>(frequency), rate);
        oscillator.advance(first);
        Oscillator twin = oscillator;
        const std::vector<Complex> whole = samples_of(oscillator, 5000);
        double worst = 0;
        for (Index k = first; const Complex sample : whole) {
            worst =
                std::max(worst, std::abs(Exact(sample) - turn_by(static_cast<double>(k++ * frequency % rate) / rate)));
        }
        CHECK(worst < 3e-7);
        std::vector<Complex> pieced;
        for_random_blocks(random, 5000, [&](Index start, Index end) {
            std::ranges::copy(samples_of(twin, end - start), std::back_inserter(pieced));
        });
        CHECK(have_same_bits(pieced, whole));
    });
}

TEST_CASE("an oscillator is retuned without a jump, and refuses what is not finite") {
    Oscillator oscillator(1, 8, std::numbers::pi / 4);
    oscillator.advance(1);
    CHECK(mentions(oscillator.set_frequency(NAN).error_description(), "frequency"));
    REQUIRE(oscillator.set_frequency(-2));
    CHECK(oscillator.phase() == doctest::Approx(std::numbers::pi / 2));
    const std::vector<Complex> samples = samples_of(oscillator, 2);
    CHECK(std::abs(samples[0] - Complex(0, 1)) + std::abs(samples[1] - 1.0F) < 1e-7);
    CHECK(is_refused<Complex>(1, next_samples(oscillator, -1), "-1 samples"));
    for (auto [broken, words] : {std::pair(Oscillator(1, 0), "sample rate"),
                                 {Oscillator(INFINITY, 8), "frequency"},
                                 {Oscillator(1, 8, NAN), "phase"}}) {
        CHECK(is_refused<Complex>(4, next_samples(broken, 4), words));
    }
}

TEST_CASE("windows and low-pass filters have SciPy's values") {
    using enum WindowFunction;
    const auto window = [](WindowFunction function, std::size_t length,
                           WindowSymmetry symmetry = WindowSymmetry::periodic) {
        std::vector<float> samples(length);
        REQUIRE(fill_window(samples, function, symmetry));
        return samples;
    };
    CHECK(are_near(window(rectangular, 2), {1, 1}));
    CHECK(are_near(window(hann, 1), {1}));
    CHECK(are_near(window(hann, 4), {0, 0.5, 1, 0.5}));
    CHECK(are_near(window(hann, 4, WindowSymmetry::symmetric), {0, 0.75, 0.75, 0}));
    CHECK(are_near(window(hamming, 4), {0.08, 0.54, 1, 0.54}));
    CHECK(are_near(window(blackman, 4), {0, 0.34, 1, 0.34}));
    CHECK(are_near(window(blackman_harris, 4), {6e-5, 0.21747, 1, 0.21747}));
    CHECK(are_near(window(flat_top, 4), {-0.000421051, -0.05473684, 1.000000003, -0.05473684}));
    std::vector<float> taps(3);
    REQUIRE(fill_low_pass(taps, 0.05));
    CHECK(are_near(taps, {0.06799017, 0.86401967, 0.06799017}));
    REQUIRE(fill_low_pass(taps, 1e-25, rectangular, 3));
    CHECK(are_near(taps, {1, 1, 1}));
    CHECK(mentions(fill_low_pass(taps, 0.1, hann, 1e300).error_description(), "gain"));
    CHECK(mentions(fill_window(taps, hann, unlisted<WindowSymmetry>()).error_description(), "symmetry"));
    CHECK(mentions(fill_low_pass(taps, 0.6).error_description(), "cutoff"));
    CHECK(mentions(fill_low_pass({}, 0.1).error_description(), "0 taps"));
    CHECK(mentions(fill_window(taps, unlisted<WindowFunction>()).error_description(), "window function"));
}
