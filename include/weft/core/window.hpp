#pragma once

#include <weft/core/index.hpp>
#include <weft/core/status.hpp>

#include <span>

namespace weft {

/// The highest rank of the facade's tensors and of Window. Views have no such limit.
inline constexpr std::size_t MAX_DIMS = 6;

class TensorShape;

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

    // The rest serves kernels in ACL's style.

    constexpr void shift(std::size_t axis, Index by) {
        adjust(axis, by, true);
        adjust(axis, by, false);
    }

    /// Moves one end of an axis.
    constexpr void adjust(std::size_t axis, Index by, bool is_at_start) {
        const Dimension& range = (*this)[axis];
        set(axis, {range.start() + (is_at_start ? by : 0), range.end() + (is_at_start ? 0 : by), range.step()});
    }

    /// Multiplies the start, the length and the step. The length is then rounded up to whole steps.
    constexpr void scale(std::size_t axis, float factor) {
        const auto scaled = [factor](Index value) { return static_cast<Index>(static_cast<float>(value) * factor); };
        const Dimension& range = (*this)[axis];
        const Index step = scaled(range.step());
        const Index length = detail::round_up(scaled(range.end() - range.start()), std::max<Index>(step, 1));
        set(axis, {scaled(range.start()), scaled(range.start()) + length, step});
    }

    /// Without its first `count` axes.
    constexpr BasicWindow shift_dimensions(std::size_t count) const {
        BasicWindow rest;
        std::copy(dimensions_.begin() + std::min(count, Rank), dimensions_.end(), rest.dimensions_.begin());
        return rest;
    }

    /// Each axis's number of steps.
    template <class Shape = TensorShape>
    constexpr Shape shape() const {
        Shape counts;
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            counts.set(axis, is_broadcasted(axis) ? 1 : num_iterations(axis));
        }
        return counts;
    }

    /// An Iterator stands still along such an axis.
    constexpr void set_broadcasted(std::size_t axis) { set(axis, {0, 0, 0}); }
    constexpr bool is_broadcasted(std::size_t axis) const { return (*this)[axis] == Dimension(0, 0, 0); }

    /// It takes a TensorShape or an ITensorInfo.
    template <class Shape = TensorShape>
    constexpr BasicWindow broadcast_if_dimension_le_one(const Shape& sizes) const {
        if constexpr (requires { sizes.tensor_shape(); }) {
            return broadcast_if_dimension_le_one(sizes.tensor_shape());
        } else {
            BasicWindow result = *this;
            for (std::size_t axis = 0; axis < Rank; ++axis) {
                result.set(axis, sizes[axis] <= 1 ? Dimension(0, 0, 0) : dimensions_[axis]);
            }
            return result;
        }
    }

    /// A slice has all of the first axes, and one index of each other. Sliding gives false after the last.
    // NOLINTBEGIN(readability-identifier-naming)
    constexpr BasicWindow first_slice_window_1D() const { return first_slice(1); }
    constexpr BasicWindow first_slice_window_2D() const { return first_slice(2); }
    constexpr BasicWindow first_slice_window_3D() const { return first_slice(3); }
    constexpr BasicWindow first_slice_window_4D() const { return first_slice(4); }
    constexpr bool slide_window_slice_1D(BasicWindow& slice) const { return slide(slice, 1); }
    constexpr bool slide_window_slice_2D(BasicWindow& slice) const { return slide(slice, 2); }
    constexpr bool slide_window_slice_3D(BasicWindow& slice) const { return slide(slice, 3); }
    constexpr bool slide_window_slice_4D(BasicWindow& slice) const { return slide(slice, 4); }
    // NOLINTEND(readability-identifier-naming)

    /// Joins the axes from `first` to before `last` into `first`, if this part of `whole` is one run along them.
    constexpr BasicWindow collapse_if_possible(const BasicWindow& whole, std::size_t first, std::size_t last,
                                               bool* has_collapsed = nullptr) const {
        const auto is_whole = [&](std::size_t axis) {
            return (*this)[axis].start() == 0 && whole[axis].start() == 0 && (*this)[axis].end() == whole[axis].end();
        };
        BasicWindow joined = *this;
        bool is_one_run = true;
        for (std::size_t axis = first + 1; axis < last; ++axis) {
            const Dimension& range = (*this)[axis];
            is_one_run = is_one_run && is_whole(axis) && range.step() <= 1 && (range.end() <= 1 || is_whole(first));
            joined.dimensions_[first].set_end(detail::wrapping_product(joined[first].end(), range.end()));
            joined.set(axis, {});
        }
        if (has_collapsed != nullptr) {
            *has_collapsed = is_one_run;
        }
        return is_one_run ? joined : *this;
    }
    constexpr BasicWindow collapse_if_possible(const BasicWindow& whole, std::size_t first,
                                               bool* has_collapsed = nullptr) const {
        return collapse_if_possible(whole, first, Rank, has_collapsed);
    }

#ifdef __cpp_exceptions
    /// Throws Error if it is not possible.
    constexpr BasicWindow collapse(const BasicWindow& whole, std::size_t first, std::size_t last = Rank) const {
        bool has_collapsed = false;
        const BasicWindow joined = collapse_if_possible(whole, first, last, &has_collapsed);
        if (!has_collapsed) {
            detail::refuse("collapse: the window is ", *this, "; wanted all of ", whole, " from axis ", first);
        }
        return joined;
    }

    /// Throws Error unless each axis is a whole number of steps.
    constexpr void validate() const {
        for (const Dimension& range : dimensions_) {
            if (range.end() < range.start() ||
                (range.step() != 0 && (range.end() - range.start()) % range.step() != 0)) {
                detail::refuse("validate: the window is ", *this, "; wanted whole steps from each start to its end");
            }
        }
    }
#endif

private:
    constexpr BasicWindow first_slice(std::size_t axes) const {
        BasicWindow slice = *this;
        for (std::size_t axis = axes; axis < Rank; ++axis) {
            slice.set(axis, {dimensions_[axis].start(), dimensions_[axis].start() + 1});
        }
        return slice;
    }

    constexpr bool slide(BasicWindow& slice, std::size_t axes) const {
        for (std::size_t axis = axes; axis < Rank; ++axis) {
            if (const Index next = slice[axis].start() + 1; next < dimensions_[axis].end()) {
                slice.set(axis, {next, next + 1});
                std::copy_n(first_slice(axes).dimensions_.data() + axes, axis - axes, slice.dimensions_.data() + axes);
                return true;
            }
        }
        return false;
    }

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
