#pragma once

#include <weft/core/index.hpp>
#include <weft/core/status.hpp>

#include <span>

namespace weft {

/// The highest rank of the facade's tensors and of Window. Views have no such limit.
inline constexpr std::size_t MAX_DIMS = 6;

/// The half-open range [start, end) of one axis, walked in steps.
class WindowDimension {
public:
    constexpr WindowDimension(Index start = 0, Index end = 1, Index step = 1) : start_(start), end_(end), step_(step) {}

    constexpr Index start() const { return start_; }
    constexpr Index end() const { return end_; }
    constexpr Index step() const { return step_; }
    constexpr void set_end(Index end) { end_ = end; }
    constexpr void set_step(Index step) { step_ = step; }

    /// How many steps start inside the range.
    constexpr Index num_iterations() const {
        if (step_ <= 0 || end_ <= start_) {
            return 0;
        }
        const Index length =
            detail::saturating_index(static_cast<std::uint64_t>(end_) - static_cast<std::uint64_t>(start_));
        return step_ == 1 ? length : detail::divide_rounding_up(length, step_);
    }

    /// Part `id` of `total` runs of whole steps. The first parts take the remainder, one step each.
    constexpr WindowDimension split(Index id, Index total) const {
        if (id < 0 || id >= total) {
            return {end_, end_, step_};
        }
        const Index steps = num_iterations();
        const auto boundary = [&](Index part) {
            return std::min(end_, start_ + (part * (steps / total) + std::min(part, steps % total)) * step_);
        };
        return {boundary(id), boundary(id + 1), step_};
    }

    /// Whether `part` lies inside this range, on the same steps.
    constexpr bool contains(const WindowDimension& part) const {
        return part.step_ == step_ && start_ <= part.start_ && part.start_ <= part.end_ && part.end_ <= end_ &&
               (step_ <= 1 || (part.start_ - start_) % step_ == 0);
    }

    friend constexpr bool operator==(const WindowDimension&, const WindowDimension&) = default;

private:
    Index start_;
    Index end_;
    Index step_;
};

/// For example "[0,640)", or "[0,640) step 16".
inline std::string to_string(const WindowDimension& range) {
    const std::string bounds = detail::concatenate_text("[", range.start(), ",", range.end(), ")");
    return range.step() == 1 ? bounds : detail::concatenate_text(bounds, " step ", range.step());
}

/// A box of coordinates: one range for each axis, [0, 1) unless set.
template <std::size_t Rank>
class BasicWindow {
public:
    using Dimension = WindowDimension;
    static constexpr std::size_t DimX = 0;
    static constexpr std::size_t DimY = 1;
    static constexpr std::size_t DimZ = 2;
    static constexpr std::size_t DimW = 3;

    constexpr BasicWindow() = default;

    /// All of `extents`.
    template <std::size_t Axes>
        requires(Axes <= Rank)
    constexpr explicit BasicWindow(const std::array<Index, Axes>& extents) {
        for (std::size_t axis = 0; axis < Axes; ++axis) {
            dimensions_[axis] = Dimension(0, extents[axis]);
        }
    }

    /// An axis of Rank or more throws std::out_of_range, here and below.
    constexpr const Dimension& operator[](std::size_t axis) const { return dimensions_.at(axis); }
    constexpr const Dimension& x() const { return (*this)[DimX]; }
    constexpr const Dimension& y() const { return (*this)[DimY]; }
    constexpr const Dimension& z() const { return (*this)[DimZ]; }

    constexpr void set(std::size_t axis, const Dimension& range) { dimensions_.at(axis) = range; }
    constexpr void set_dimension_step(std::size_t axis, Index step) { dimensions_.at(axis).set_step(step); }

    /// Sets each axis of a TensorShape, from `first_axis` up, to its whole size.
    template <class Shape>
    constexpr void use_tensor_dimensions(const Shape& shape, std::size_t first_axis = DimX) {
        for (std::size_t axis = first_axis; axis < shape.num_dimensions(); ++axis) {
            set(axis, Dimension(0, detail::saturating_index(shape[axis])));
        }
    }

    constexpr std::size_t num_iterations(std::size_t axis) const {
        return static_cast<std::size_t>((*this)[axis].num_iterations());
    }

    /// Each axis's start.
    constexpr std::array<Index, Rank> corner() const {
        std::array<Index, Rank> starts{};
        std::ranges::transform(dimensions_, starts.begin(), [](const Dimension& range) { return range.start(); });
        return starts;
    }

    /// Each axis's number of steps.
    constexpr std::array<Index, Rank> extents() const {
        std::array<Index, Rank> counts{};
        std::ranges::transform(dimensions_, counts.begin(),
                               [](const Dimension& range) { return range.num_iterations(); });
        return counts;
    }

    constexpr std::size_t num_iterations_total() const {
        Index total = 1;
        for (const Dimension& range : dimensions_) {
            total = detail::saturating_product(total, range.num_iterations());
        }
        return static_cast<std::size_t>(total);
    }

    /// Part `id` of `total`, cut along `axis`. The parts are disjoint and cover the window.
    constexpr BasicWindow split_window(std::size_t axis, std::size_t id, std::size_t total) const {
        BasicWindow part = *this;
        part.set(axis, (*this)[axis].split(static_cast<Index>(id), static_cast<Index>(total)));
        return part;
    }

    constexpr bool contains(const BasicWindow& part) const {
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            if (!dimensions_[axis].contains(part.dimensions_[axis])) {
                return false;
            }
        }
        return true;
    }

    friend constexpr bool operator==(const BasicWindow&, const BasicWindow&) = default;

private:
    std::array<Dimension, Rank> dimensions_{};
};

using Window = BasicWindow<MAX_DIMS>;

namespace detail {

[[gnu::cold]] inline std::string text_of(std::span<const WindowDimension> ranges) {
    while (ranges.size() > 1 && ranges.back() == WindowDimension()) {
        ranges = ranges.first(ranges.size() - 1);
    }
    std::string text;
    for (const WindowDimension& range : ranges) {
        text += (text.empty() ? "" : " x ") + to_string(range);
    }
    return text;
}

} // namespace detail

/// For example "[0,640) x [0,480)". Trailing axes of [0,1) are left out.
template <std::size_t Rank>
std::string to_string(const BasicWindow<Rank>& window) {
    return detail::text_of({&window[0], Rank});
}

} // namespace weft
