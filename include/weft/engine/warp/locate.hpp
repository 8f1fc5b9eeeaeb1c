#pragma once

#include <weft/engine/warp/run.hpp>
#include <weft/simd/fixed_point.hpp>

// The loops that find where a run's pixels come from. Each call of a *source* gives x and y for the next register of
// pixels.
namespace weft::detail::inline WEFT_ISA {

static_assert(most_direct <= simd::fixed_point_reach);

using SourcePoints = std::array<simd::DoublePair, 2>;

template <std::size_t Rows>
class MatrixSource {
public:
    WEFT_IN_LOOP explicit MatrixSource(const WarpRun& run) {
        const Matrix3x3& matrix = *run.matrix;
        simd::DoubleLanes y = simd::repeated_double(static_cast<double>(run.y));
        repeat<Rows>([&](std::size_t row) WEFT_IN_LOOP {
            slopes_[row] = simd::repeated_double(matrix[3 * row]);
            starts_[row] = simd::unfused_product(simd::repeated_double(matrix[3 * row + 1]), y) + matrix[3 * row + 2];
        });
        // In the order of a DoublePair.
        static constexpr std::array<double, 4> lanes{0, 1, 4, 5};
        std::memcpy(&x_, lanes.data(), sizeof(x_));
        x_ += static_cast<double>(run.x);
    }

    WEFT_IN_LOOP SourcePoints operator()() {
        auto low = at(x_);
        auto high = at(x_ + 2);
        x_ += double{simd::Words::size};
        return {{{low[0], high[0]}, {low[1], high[1]}}};
    }

private:
    WEFT_IN_LOOP std::array<simd::DoubleLanes, 2> at(simd::DoubleLanes x) const {
        const auto row = [&](std::size_t k) WEFT_IN_LOOP { return simd::unfused_product(slopes_[k], x) + starts_[k]; };
        if constexpr (Rows == 2) {
            return {row(0), row(1)};
        } else {
            simd::DoubleLanes scale = 1 / row(2);
            return {simd::unfused_product(row(0), scale), simd::unfused_product(row(1), scale)};
        }
    }

    std::array<simd::DoubleLanes, Rows> slopes_;
    std::array<simd::DoubleLanes, Rows> starts_;
    simd::DoubleLanes x_;
};

class MapSource {
public:
    explicit MapSource(const WarpRun& run) : maps_(run.maps) {}

    WEFT_IN_LOOP SourcePoints operator()() {
        return generate<2>([&](std::size_t axis) WEFT_IN_LOOP {
            return simd::paired_doubles(
                simd::load<float>(std::exchange(maps_[axis], maps_[axis] + simd::register_bytes)));
        });
    }

private:
    std::array<const std::byte*, 2> maps_;
};

template <class T, class Lane>
WEFT_IN_LOOP inline void store_for_run(PerRunPixel<T>& values, std::size_t k, simd::Register<Lane> lanes) {
    simd::store(reinterpret_cast<std::byte*>(&values[k]), lanes);
}

WEFT_IN_LOOP inline simd::Words repeated_word(Index value) {
    return simd::Words::broadcast(static_cast<std::uint32_t>(value));
}

/// As unsigned numbers, places before the image lie after it.
WEFT_IN_LOOP inline simd::Integers are_within(simd::Words x, simd::Words y, Index width, Index height) {
    return simd::less(x, repeated_word(width)) & simd::less(y, repeated_word(height));
}

/// Which places a loop gets right. The wider, the slower.
enum class PlaceRange { direct, near, any };

/// Returns whether all are direct.
template <class Source, PlaceRange Range>
[[gnu::flatten, gnu::noinline]] bool find_places(WarpPlaces& places, const WarpRun& run, const WarpImage& image) {
    using simd::Words;
    // Cores that run in order need independent work side by side, which a store in between would forbid.
    constexpr std::size_t together = WEFT_NEON && Range != PlaceRange::any ? warp_group / Words::size : 1;
    Source source(run);
    const ImageRegion region = image.region;
    const double half = image.half;
    Words pitch = repeated_word(image.pitch);
    Words pixel_size = repeated_word(image.pixel_size);
    Words most_x(0U);
    Words most_y(0U);
    const auto split = [&](simd::DoublePair values, Index start) WEFT_IN_LOOP {
        return Range == PlaceRange::any ? simd::to_fixed_point(values, half, start)
                                        : simd::to_near_fixed_point(values, half - static_cast<double>(start));
    };
    for (std::size_t first = 0, length = run.length; first < length; first += together * Words::size) {
        auto points = generate<together>([&](std::size_t /*part*/) WEFT_IN_LOOP {
            SourcePoints point = source();
            return std::array{split(point[0], region.x), split(point[1], region.y)};
        });
        repeat<together>([&](std::size_t part) WEFT_IN_LOOP {
            const std::size_t k = first + part * Words::size;
            auto& [x, y] = points[part];
            store_for_run(places.offsets, k,
                          simd::multiply_wrapping(y.whole, pitch) + simd::multiply_wrapping(x.whole, pixel_size));
            store_for_run(places.fractions[0], k, x.fraction);
            store_for_run(places.fractions[1], k, y.fraction);
            if constexpr (Range != PlaceRange::direct) {
                store_for_run(places.wholes[0], k, x.whole);
                store_for_run(places.wholes[1], k, y.whole);
            }
            most_x = simd::maximum(most_x, x.whole);
            most_y = simd::maximum(most_y, y.whole);
        });
    }
    return !simd::any_lane(~are_within(most_x, most_y, image.direct.width, image.direct.height));
}

/// Says how each group is sampled, and returns whether all places are near.
[[gnu::flatten, gnu::noinline]] inline bool find_reach(WarpPlaces& places, std::size_t length, const WarpImage& image) {
    using simd::Words;
    const ImageSize direct = image.direct;
    const Index before = image.taps - 1;
    const ImageSize touched{image.region.width + before, image.region.height + before};
    const bool has_constant = image.mode == BorderMode::CONSTANT;
    Words reach = repeated_word(simd::fixed_point_reach);
    Words distances(0U);
    for (std::size_t group = 0; group < length; group += warp_group) {
        simd::Integers are_direct(-1);
        simd::Integers touch(0);
        repeat<warp_group / Words::size>([&](std::size_t part) WEFT_IN_LOOP {
            auto [x, y] = generate<2>([&](std::size_t axis) WEFT_IN_LOOP {
                return simd::load<std::uint32_t>(
                    reinterpret_cast<const std::byte*>(&places.wholes[axis][group + part * Words::size]));
            });
            are_direct &= are_within(x, y, direct.width, direct.height);
            touch |= are_within(x + repeated_word(before), y + repeated_word(before), touched.width, touched.height);
            distances |= (x + reach) | (y + reach);
        });
        const WarpReach outside = has_constant && !simd::any_lane(touch) ? WarpReach::constant : WarpReach::bordered;
        places.reach[group / warp_group] = simd::any_lane(~are_direct) ? outside : WarpReach::direct;
    }
    return !simd::any_lane(simd::less_equal(reach + reach, distances));
}

template <class Source>
bool locate_anywhere(WarpPlaces& places, const WarpRun& run, const WarpImage& image) {
    if (find_places<Source, PlaceRange::near>(places, run, image)) {
        return true;
    }
    if (!find_reach(places, run.length, image)) {
        find_places<Source, PlaceRange::any>(places, run, image);
        find_reach(places, run.length, image);
    }
    return false;
}

template <class Source>
inline constexpr WarpLocator warp_locator{find_places<Source, PlaceRange::direct>, locate_anywhere<Source>};

} // namespace weft::detail::inline WEFT_ISA
