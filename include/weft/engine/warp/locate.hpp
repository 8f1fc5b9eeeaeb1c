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

/// With `Anywhere` it also says how each group is sampled.
template <class Source, bool Anywhere>
[[gnu::flatten]] bool locate_run(WarpPlaces& places, const WarpRun& run, const WarpImage& image) {
    using simd::Words;
    Source source(run);
    const ImageRegion region = image.region;
    const ImageSize direct = image.direct;
    const double half = image.half;
    const Index before = image.taps - 1;
    const bool has_constant = image.mode == BorderMode::CONSTANT;
    Words pitch = repeated_word(image.pitch);
    Words pixel_size = repeated_word(image.pixel_size);
    // As unsigned numbers, places before the image lie after it.
    Words most_x(0U);
    Words most_y(0U);
    const auto are_direct = [&]() WEFT_IN_LOOP {
        return !simd::any_lane(
            ~(simd::less(most_x, repeated_word(direct.width)) & simd::less(most_y, repeated_word(direct.height))));
    };
    const auto split = [&](simd::DoublePair values, Index start) WEFT_IN_LOOP {
        return Anywhere ? simd::to_fixed_point(values, half, start)
                        : simd::to_near_fixed_point(values, half - static_cast<double>(start));
    };
    bool are_all_direct = true;
    for (std::size_t group = 0, length = run.length; group < length; group += warp_group) {
        // Nothing is stored in between, so that the compiler can interleave them for cores that run in order.
        auto points = generate<warp_group / Words::size>([&](std::size_t /*part*/) WEFT_IN_LOOP {
            SourcePoints point = source();
            return std::array{split(point[0], region.x), split(point[1], region.y)};
        });
        simd::Integers touches(0);
        repeat<warp_group / Words::size>([&](std::size_t part) WEFT_IN_LOOP {
            const std::size_t k = group + part * Words::size;
            auto& [x, y] = points[part];
            store_for_run(places.offsets, k,
                          simd::multiply_wrapping(y.whole, pitch) + simd::multiply_wrapping(x.whole, pixel_size));
            store_for_run(places.fractions[0], k, x.fraction);
            store_for_run(places.fractions[1], k, y.fraction);
            most_x = simd::maximum(most_x, x.whole);
            most_y = simd::maximum(most_y, y.whole);
            if constexpr (Anywhere) {
                store_for_run(places.wholes[0], k, x.whole);
                store_for_run(places.wholes[1], k, y.whole);
                touches |= simd::less(x.whole + repeated_word(before), repeated_word(region.width + before)) &
                           simd::less(y.whole + repeated_word(before), repeated_word(region.height + before));
            }
        });
        if constexpr (Anywhere) {
            const bool is_direct = are_direct();
            const bool is_constant = has_constant && !simd::any_lane(touches);
            places.reach[group / warp_group] =
                is_direct ? WarpReach::direct : is_constant ? WarpReach::constant : WarpReach::bordered;
            are_all_direct = are_all_direct && is_direct;
            most_x = most_y = Words(0U);
        }
    }
    return Anywhere ? are_all_direct : are_direct();
}

template <class Source>
inline constexpr WarpLocator warp_locator{locate_run<Source, false>, locate_run<Source, true>};

} // namespace weft::detail::inline WEFT_ISA
