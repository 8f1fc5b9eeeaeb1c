#include "../../support/allocations.hpp"
#include "signal.hpp"

#include <thread>

using namespace test;
using namespace test::signals;
using namespace weft;

namespace {

template <std::size_t Axis>
void check_transforms(Random& random) {
    Transform transform{Axis, any_length(random, 600), false, false, any_scaling(random)};
    const FftPlan plan(transform.length);
    const RealFftPlan real_plan(transform.length);
    const Noise<Complex, 3> pairs(random, extents_around(random, Axis, transform.length));
    const Noise<float, 3> reals(random, extents_around(random, Axis, transform.length));
    const Noise<Complex, 3> bins(random, extents_around(random, Axis, real_plan.bins()));
    check_expression<Complex, 3>(random, fft<Axis>(pairs.view, plan, transform.scaling), transform(pairs.grid),
                                 transform.gain());
    transform.is_halved = true;
    check_expression<Complex, 3>(random, rfft<Axis>(reals.view, real_plan, transform.scaling), transform(reals.grid),
                                 transform.gain());
    transform.is_inverse = true;
    check_expression<float, 3>(random, irfft<Axis>(bins.view, real_plan, transform.scaling), transform(bins.grid),
                               transform.gain());
    transform.is_halved = false;
    require_written(pairs.array, Box(pairs.grid.extents), transform(pairs.grid), transform.gain(), [&] {
        REQUIRE(assign(pairs.view, ifft<Axis>(pairs.view, plan, transform.scaling)).error_description() == "");
    });
}

} // namespace

TEST_CASE("transforms along each axis, also in place") {
    for_seeds(40, [](Random& random) {
        random.pick<void (*)(Random&)>({check_transforms<0>, check_transforms<1>, check_transforms<2>})(random);
    });
}

TEST_CASE("transforms of planes") {
    for_seeds(20, [](Random& random) {
        const Transform across{0, any_length(random, 90)};
        const Transform down{1, any_length(random, 70)};
        const Transform halved{0, across.length, false, true};
        const Noise<Complex, 2> pairs(random, {across.length, down.length});
        const Noise<float, 2> reals(random, {across.length, down.length});
        const FftPlan width(across.length);
        const RealFftPlan real_width(across.length);
        const FftPlan height(down.length);
        const double level = across.gain() * down.gain();
        check_expression<Complex, 2>(random, fft2(pairs.view, width, height), down(across(pairs.grid)), level);
        check_expression<Complex, 2>(random, rfft2(reals.view, real_width, height), down(halved(reals.grid)), level);
        check_expression<Complex, 2>(random, ifft2(fft2(pairs.view, width, height), width, height), pairs.grid, 1);
        check_expression<float, 2>(random, irfft2(rfft2(reals.view, real_width, height), real_width, height),
                                   reals.grid, 1);
        require_written(pairs.array, Box(pairs.grid.extents), down(across(pairs.grid)), level, [&] {
            REQUIRE(assign(pairs.view, fft2(pairs.view, width, height)).error_description() == "");
        });
    });
}

TEST_CASE("a line has the same bits alone, in a batch and side by side with others") {
    for_seeds(60, [](Random& random) {
        const Index length = any_length(random, 600) * (random.one_in(8) ? 16 : 1);
        const FftPlan plan(length);
        const std::vector<Complex> line = noise_of<Complex>(random, length);
        std::vector<Complex> alone(line.size());
        REQUIRE(assign(view_of(alone), fft(view_of(line), plan)));
        std::vector<Complex> copies(11 * line.size());
        std::vector<Complex> last(line.size());
        const auto rows = view_of(copies, Extents(length, 11));
        REQUIRE(assign(rows, view_of(line, Extents(length, 1))));
        REQUIRE(assign(rows, fft(rows, plan)));
        REQUIRE(assign(view_of(last), at<1>(rows, 10)));
        CHECK(have_same_bits(last, alone));
        const auto columns = view_of(copies, Extents(11, length));
        REQUIRE(assign(columns, view_of(line, Extents(1, length))));
        REQUIRE(assign(columns, fft<1>(columns, plan)));
        REQUIRE(assign(view_of(last), at<0>(columns, 10)));
        CHECK(have_same_bits(last, alone));
    });
}

TEST_CASE("short lines of reals have the same bits alone and in a batch, there and back") {
    Random random(3);
    for (Index length = 1; length <= 66; ++length) {
        const RealFftPlan plan(length);
        const auto lines = random.pick<Index>({4, 7, 8, 13, 70});
        const std::vector<float> reals = noise_of<float>(random, length * lines);
        std::array<std::vector<Complex>, 2> bins;
        std::array<std::vector<float>, 2> again{reals, reals};
        bins.fill(std::vector<Complex>(static_cast<std::size_t>(plan.bins() * lines)));
        const auto rows = [&](auto& values) { return view_of(values, Extents(std::ssize(values) / lines, lines)); };
        REQUIRE(assign(rows(bins[0]), rfft(rows(reals), plan, FftScaling::ortho)));
        REQUIRE(assign(rows(again[0]), irfft(rows(bins[0]), plan, FftScaling::ortho)));
        for (Index k = 0; k < lines; ++k) {
            REQUIRE(assign(at<1>(rows(bins[1]), k), rfft(at<1>(rows(reals), k), plan, FftScaling::ortho)));
            REQUIRE(assign(at<1>(rows(again[1]), k), irfft(at<1>(rows(bins[1]), k), plan, FftScaling::ortho)));
        }
        CAPTURE(length);
        CHECK(have_same_bits(bins[0], bins[1]));
        CHECK(have_same_bits(again[0], again[1]));
    }
}

TEST_CASE("short-time transforms") {
    for_seeds(20, [](Random& random) {
        Transform transform{0, any_length(random, 256)};
        const Index hop = random.between(1, transform.length + 3);
        const Indices extents{transform.length + random.between(0, 20 * hop), random.between(1, 2)};
        const std::vector<float> window = noise_of<float>(random, transform.length);
        const Grid weights({transform.length},
                           [&](const Indices& at) { return window[static_cast<std::size_t>(at[0])]; });
        const Noise<ComplexInt16, 2> samples(random, extents);
        check_expression<Complex, 3>(random, stft(samples.view, window, hop, FftPlan(transform.length)),
                                     transform(windowed_frames(samples.grid, weights, hop)), 32767 * transform.gain());
        transform.is_halved = true;
        const Noise<float, 2> reals(random, extents);
        // The frames of an expression are a stage.
        check_expression<Complex, 3>(random, stft(reals.view * 1.0F, window, hop, RealFftPlan(transform.length)),
                                     transform(windowed_frames(reals.grid, weights, hop)), transform.gain());
    });
}

TEST_CASE("IQ samples become decibels in one pass, with the bits of the steps and in little memory") {
    constexpr Index length = 256;
    constexpr Index count = 2000;
    Random random(1);
    const Noise<ComplexInt16, 1> samples(random, {(count + 1) * length / 2});
    std::vector<float> window(length);
    REQUIRE(fill_window(window, WindowFunction::hann));
    const FftPlan plan(length);
    const auto spectra = stft(samples.view, window, length / 2, plan);
    std::vector<Complex> bins(length * count);
    std::vector<float> stepwise(bins.size());
    std::vector<float> fused(bins.size());
    const Extents<2> extents(length, count);
    REQUIRE(assign(view_of(bins, extents), spectra));
    REQUIRE(assign(view_of(stepwise), 10 * weft::log10(squared_magnitude(view_of(bins)))));
    std::vector<std::byte> memory(bins.size() * sizeof(Complex) / 4);
    const auto in_one_pass = [&] {
        return assign(view_of(fused, extents), 10 * weft::log10(squared_magnitude(spectra)), Scratch(memory));
    };
    REQUIRE(in_one_pass().error_description() == "");
    CHECK(have_same_bits(fused, stepwise));
    CHECK(allocations_in(in_one_pass) == 0);
}

TEST_CASE("what a large transform reads lies where its result goes, with the bits of the steps") {
    const Extents<2> extents(256, 240);
    const FftPlan width(256);
    const FftPlan height(240);
    Random random(3);
    const std::vector<Complex> samples = noise_of<Complex>(random, Index{256} * 240);
    const auto input = view_of(samples, extents);
    std::vector<Complex> stepwise(samples.size());
    std::vector<Complex> fused(samples.size());
    const auto steps = view_of(stepwise, extents);
    const auto output = view_of(fused, extents);
    REQUIRE(assign(steps, input * 3.0F));
    REQUIRE(assign(steps, fft(steps, width)));

    const auto some_rows = slice<1>(output, 0, 60);
    REQUIRE(assign(some_rows, slice<1>(fft(input * 3.0F, width), 0, 240, 4)));
    CHECK(std::ranges::equal(std::span(fused).subspan(59UL * 256, 256), std::span(stepwise).subspan(236UL * 256, 256)));

    REQUIRE(assign(steps, fft<1>(steps, height)));
    std::vector<std::byte> memory(samples.size() * sizeof(Complex) / 2);
    CHECK(assign(output, fft2(input * 3.0F, width, height), Scratch(memory)).error_description() == "");
    CHECK(have_same_bits(fused, stepwise));

    Backwards executor;
    REQUIRE(assign(output, input));
    REQUIRE(assign(output, fft2(output * 3.0F, width, height), executor));
    CHECK(have_same_bits(fused, stepwise));
}

TEST_CASE("convolutions by transforms") {
    for_seeds(16, [](Random& random) {
        const bool is_flat = random.one_in(2);
        const auto [extents, sides] = any_convolution(random, is_flat);
        const auto mode = static_cast<ConvolutionMode>(random.between(0, 2));
        const double level = std::sqrt(sides[0] * sides[1]);
        const Noise<float, 3> reals(random, extents);
        const Noise<float, 2> kernel(random, sides);
        check_expression<float, 3>(random, fft_convolve(reals.view, KernelSpectrum(kernel.view), mode),
                                   convolution_of(reals.grid, kernel.grid, mode), level);
        const Noise<Complex, 2> taps(random, {sides[0], 1});
        check_expression<Complex, 3>(random, fft_convolve(reals.view, KernelSpectrum(at<1>(taps.view, 0)), mode),
                                     convolution_of(reals.grid, taps.grid, mode), level);
    });
}

TEST_CASE("a convolution with a large kernel has the bits of the steps, in the scratch of half the signal") {
    Random random(4);
    const std::vector<float> samples = noise_of<float>(random, Index{1} << 20);
    const auto check = [&](const Extents<2>& extents, const Extents<2>& sides) {
        const auto input = view_of(samples, extents);
        const KernelSpectrum kernel(slice<1>(slice<0>(input, 0, sides[0]), 0, sides[1]));
        const auto convolved = [&](const auto& a) { return fft_convolve(a, kernel, ConvolutionMode::same); };
        std::vector<float> stepwise(samples.size());
        std::vector<float> fused(samples.size());
        const auto output = view_of(fused, extents);
        REQUIRE(assign(output, input * 3.0F));
        REQUIRE(assign(view_of(stepwise, extents), convolved(output)));
        const auto half = [&](const auto& view) {
            return extents[1] == 1 ? slice<0>(view, 0, extents[0] / 2) : slice<1>(view, 0, extents[1] / 2);
        };
        const auto check_chain = [&](const auto& chain) {
            Backwards executor;
            std::ranges::fill(fused, 0.0F);
            REQUIRE(assign(output, chain(input), executor));
            CHECK(have_same_bits(fused, stepwise));
            CHECK(scratch_size(output, chain(input)).value == scratch_size(half(output), chain(half(input))).value);
        };
        check_chain([&](const auto& a) { return convolved(a * 3.0F); });
        check_chain([&](const auto& a) { return convolved(a * 3.0F) * 1.0F; });
    };
    check({1 << 20, 1}, {700, 1});
    check({256, 4096}, {43, 43});
}

TEST_CASE("a batch of long transforms takes the scratch of one") {
    const FftPlan plan(1 << 18);
    std::vector<Complex> lines(1 << 20);
    const auto scratch_for = [&](Index count) {
        const auto batch = slice<1>(view_of(lines, Extents(1 << 18, 4)), 0, count);
        return scratch_size(batch, fft(batch, plan)).value;
    };
    CHECK(scratch_for(1) > 0);
    CHECK(scratch_for(4) == scratch_for(1));
}

TEST_CASE("threads share a plan") {
    const FftPlan plan(1009);
    Random random(2);
    const std::vector<Complex> line = noise_of<Complex>(random, plan.length());
    std::vector<std::vector<Complex>> results(4, line);
    const auto transform = [&](std::vector<Complex>& result) {
        assign(view_of(result), fft(view_of(line), plan)).throw_if_error();
    };
    transform(results[0]);
    {
        const std::array threads{std::jthread(transform, std::ref(results[1])),
                                 std::jthread(transform, std::ref(results[2])),
                                 std::jthread(transform, std::ref(results[3]))};
    }
    CHECK(std::ranges::count(results, results[0]) == 4);
}

TEST_CASE("transforms refuse what does not fit") {
    std::vector<Complex> eight(8);
    const std::vector<float> reals(8);
    const auto line = view_of(eight);
    CHECK(mentions(FftPlan(0).status().error_description(), "length is 0"));
    CHECK(is_refused<Complex>(8, fft(line, FftPlan(0)), "length is 0"));
    CHECK(is_refused<Complex>(8, fft(line, FftPlan()), "plan is empty"));
    CHECK(is_refused<Complex>(8, fft(line, FftPlan(9)), "8 samples; wanted the plan's 9"));
    CHECK(is_refused<Complex>(7, fft(line, FftPlan(8)), "7"));
    CHECK(is_refused<Complex>(8, fft(line, FftPlan(8), unlisted<FftScaling>()), "scaling"));
    CHECK(is_refused<Complex>(8, rfft(view_of(reals), RealFftPlan(8)), "5"));
    CHECK(is_refused<float>(8, irfft(line, RealFftPlan(8)), "8 bins; wanted 5"));
    CHECK(is_refused<Complex>(8, at<1>(stft(line, reals, 0, FftPlan(8)), 0), "hop is 0"));
    CHECK(is_refused<Complex>(4, at<1>(stft(line, reals, 1, FftPlan(4)), 0), "window has 8 samples"));
    CHECK(is_refused<Complex>(8, fft_convolve(line, KernelSpectrum(slice<0>(line, 0, 0)), ConvolutionMode::same),
                              "kernel is 0"));
    CHECK(mentions(assign(slice<0>(line, 1, 5), fft(slice<0>(line, 0, 4), FftPlan(4))).error_description(), "overlap"));
}
