#include "../../support/allocations.hpp"
#include "../../support/assigned.hpp"
#include "../../support/edges.hpp"

// The facade's tests cover the engines. These show that each typed filter reaches them with its own arguments.
using namespace test;
using std::int16_t;
using std::uint16_t;
using std::uint8_t;
using weft::BorderMode;
using weft::Rounding;
using weft::View;

namespace {

using Taps = std::vector<double>;
using Formula = std::function<double(Taps&)>;

/// Whole numbers of 12 bits, or bytes, so that sums in floats are exact.
template <class T>
struct Photo {
    explicit Photo(Random& random)
        : extents{random.pick<Index>({1, 5, random.between(60, 150)}), random.pick<Index>({1, 4, 11})},
          pixels(source_of<T>(random, extents)),
          border(random.pick<BorderMode>({BorderMode::CONSTANT, BorderMode::REPLICATE, BorderMode::REFLECT_101}),
                 draw(random)),
          view(pixels.view<const T, 2>()), random_(random) {
        Box(extents).for_each([&](const Indices& at) { pixels.view<T, 2>()(at[0], at[1]) = draw(random); });
    }

    template <class Value>
    void check(const Value& value, weft::ImageSize size, const Formula& formula) const {
        using Out = typename Value::value_type;
        check_assigned<Out, 2>(random_, extents, value, [&](const Indices& at) {
            Taps taps = taps_at(at, size);
            return static_cast<Out>(formula(taps) + 0.0);
        });
    }

    Indices extents;
    Array pixels;
    weft::Border border;
    View<const T, 2> view;

private:
    static T draw(Random& random) {
        return static_cast<T>(random.between(std::is_signed_v<T> ? -2048 : 0, sizeof(T) == 1 ? 255 : 2047));
    }

    Taps taps_at(const Indices& at, weft::ImageSize size) const {
        Taps taps;
        for (Index k = 0; k < size.width * size.height; ++k) {
            const Index x = reference::bordered(at[0] + k % size.width - size.width / 2, extents[0], border.mode);
            const Index y = reference::bordered(at[1] + k / size.width - size.height / 2, extents[1], border.mode);
            taps.push_back(x < 0 || y < 0 ? border.constant : view(x, y));
        }
        return taps;
    }

    Random& random_;
};

double as_it_is(double value) { return value; }
double half_away(double value) { return std::round(value); }
double toward_zero(double value) { return std::trunc(value); }

Formula sum_with(const Taps& weights, double scale = 1, double (*round)(double) = as_it_is) {
    return
        [=](Taps& taps) { return round(std::inner_product(taps.begin(), taps.end(), weights.begin(), 0.0) / scale); };
}

double middle(Taps& taps) {
    std::ranges::sort(taps);
    return taps[taps.size() / 2];
}

} // namespace

TEST_CASE_TEMPLATE("blurs, derivatives and ranks of the wider types", T, uint16_t, int16_t, float) {
    for_seeds(8, [](Random& random) {
        const Photo<T> photo(random);
        const auto& [view, border] = std::tie(photo.view, photo.border);
        const auto round = std::integral<T> ? half_away : as_it_is;
        photo.check(weft::gaussian_blur<3>(view, border), {3, 3}, sum_with({1, 2, 1, 2, 4, 2, 1, 2, 1}, 16, round));
        photo.check(weft::box_blur(view, {8, 2}, border), {8, 2}, sum_with(Taps(16, 1), 16, round));
        photo.check(weft::sobel(view, border).y(), {3, 3}, sum_with({-1, -2, -1, 0, 0, 0, 1, 2, 1}));
        photo.check(weft::laplacian(view, border), {3, 3}, sum_with({0, 1, 0, 1, -4, 1, 0, 1, 0}));
        photo.check(weft::median(view, border), {3, 3}, middle);
        photo.check(weft::erode<4, 9>(view, border), {4, 9}, [](Taps& taps) { return std::ranges::min(taps); });
    });
}

TEST_CASE("weights, masks and roundings reach the filters") {
    for_seeds(8, [](Random& random) {
        const Photo<int16_t> photo(random);
        const auto& [view, border] = std::tie(photo.view, photo.border);
        const std::vector<float> weights{0.5F, -1, 0, 0.25F, 2, 1};
        const Taps mask(weights.begin(), weights.end());
        photo.check(weft::linear_filter(view, View<const float, 2>(weights.data(), {3, 2}), border), {3, 2},
                    sum_with(mask, 1, [](double sum) { return std::nearbyint(sum); }));
        photo.check(weft::separable_filter<std::int32_t, Rounding::down>(view, std::array{1.0F}, weights, border),
                    {1, 6}, sum_with(mask, 1, [](double sum) { return std::floor(sum); }));
        photo.check(weft::convolve<int16_t, 3, 1>(view, {30000, 1, -20000}, 50001, border), {3, 1},
                    sum_with({30000, 1, -20000}, 50001, toward_zero));
        photo.check(weft::box_blur<Rounding::toward_zero>(view, border), {3, 3}, sum_with(Taps(9, 1), 9, toward_zero));
        photo.check(weft::adaptive_threshold(view, {3, 1}, 7, border), {3, 1},
                    [](Taps& t) { return t[1] > std::round((t[0] + t[1] + t[2]) / 3) - 7 ? 255 : 0; });

        const std::array<uint8_t, 4> diagonal{0, 1, 9, 0};
        photo.check(
            weft::morphology(view, weft::Morphology::dilate, View<const uint8_t, 2>(diagonal.data(), {2, 2}), border),
            {2, 2}, [](Taps& t) { return std::max(t[1], t[2]); });
        photo.check(
            weft::non_linear_filter<3, weft::NonLinearFilterFunction::MIN, weft::MatrixPattern::CROSS>(view, border),
            {3, 3}, [](Taps& t) { return std::min({t[1], t[3], t[4], t[5], t[7]}); });
        photo.check(weft::median<5>(view, border), {5, 5}, middle);
    });
}

TEST_CASE_TEMPLATE("a Gaussian spreads a point as far as its radius", T, uint8_t, uint16_t, float) {
    constexpr Index side = 13;
    constexpr double peak = sizeof(T) == 1 ? 255 : 60000;
    std::vector<T> point(side * side);
    point[point.size() / 2] = static_cast<T>(peak);
    std::vector<T> result(point.size());
    const View<T, 2> out(result.data(), {side, side});
    const View<const T, 2> image(point.data(), {side, side});
    for (const auto& [sigma, radius] : {std::pair(weft::Sigma{1.6}, 5), {weft::Sigma{1.6}.with_radius(2), 2}}) {
        REQUIRE(weft::assign(out, weft::gaussian_blur(image, sigma)));
        Taps bell(side);
        for (int x = -radius; x <= radius; ++x) {
            bell[static_cast<std::size_t>(side / 2 + x)] = std::exp(-x * x / (2 * 1.6 * 1.6));
        }
        const double total = std::accumulate(bell.begin(), bell.end(), 0.0);
        for (std::size_t k = 0; k < result.size(); ++k) {
            const double expected = peak * bell[k % side] * bell[k / side] / (total * total);
            CHECK(std::abs(result[k] - expected) <= (std::integral<T> ? 0.55 : 1e-6 * expected));
        }
    }
}

TEST_CASE("a chain of large filters runs in the caller's scratch, and bad arguments write nothing") {
    const std::vector<uint16_t> pixels(std::size_t{300} * 200, 1000);
    std::vector<uint8_t> result(pixels.size(), 7);
    const View<const uint16_t, 2> image(pixels.data(), {300, 200});
    const View<uint8_t, 2> out(result.data(), {300, 200});
    const auto error = [&](const auto& value) { return weft::assign(out, value).error_description(); };
    CHECK(mentions(error(weft::adaptive_threshold(image, weft::Sigma{-2}, 1)), "sigma is -2"));
    CHECK(mentions(error(weft::adaptive_threshold(image, {3, -3}, 1)), "3 by -3"));
    CHECK(mentions(error(weft::adaptive_threshold(image, {3, 3}, INFINITY)), "offset is inf"));
    CHECK(mentions(error(weft::adaptive_threshold(image, {3, 3}, 1, {BorderMode::CONSTANT, -1})), "0 to 65535"));
    CHECK(mentions(error(weft::adaptive_threshold(image, {3, 3}, 1, static_cast<BorderMode>(9))), "mode is 9"));
    CHECK(result == std::vector<uint8_t>(result.size(), 7));

    const auto chain = weft::adaptive_threshold(weft::gaussian_blur(image, weft::Sigma{9}), {51, 51}, 1);
    std::vector<std::byte> memory(weft::scratch_size(out, chain).value);
    CHECK(allocations_in([&] { CHECK(weft::assign(out, chain, weft::Scratch{memory})); }) == 0);
    CHECK(result == std::vector<uint8_t>(result.size(), 255));
}

TEST_CASE("a column that ends in two single taps reads no row beyond its own") {
    const std::vector<float> ones(std::size_t{70} * 3, 1);
    std::vector<float> sums(ones.size());
    const View<float, 2> output(sums.data(), {70, 3});
    const auto filtered = weft::separable_filter(View<const float, 2>(ones.data(), {70, 3}), std::array{1.0F},
                                                 std::array{0.0F, 1.5F, 2.0F});
    // In cleared scratch, a row that is not listed is null.
    std::vector<std::byte> scratch(weft::scratch_size(output, filtered).value);
    REQUIRE(weft::assign(output, filtered, weft::Scratch{scratch}));
    CHECK(sums == std::vector<float>(ones.size(), 3.5F));
}
