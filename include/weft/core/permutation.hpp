#pragma once

#include <weft/core/index.hpp>

#include <optional>

namespace weft {
namespace detail {

/// Whether `axes` holds each of 0 to its length - 1 once.
template <class Axes>
constexpr bool is_permutation(const Axes& axes) {
    const auto length = static_cast<std::size_t>(axes.end() - axes.begin());
    for (std::size_t axis = 0; axis < length; ++axis) {
        if (std::find(axes.begin(), axes.end(), axis) == axes.end()) {
            return false;
        }
    }
    return true;
}

} // namespace detail

/// Holds when `Axes` names each of 0 to Rank - 1 once.
template <std::size_t Rank, std::size_t... Axes>
concept PermutationOfRank =
    sizeof...(Axes) == Rank && detail::is_permutation(std::array<std::size_t, sizeof...(Axes)>{Axes...});

/// A reordering of axes: output axis i is input axis (*this)[i]. It is valid by construction.
template <std::size_t Rank>
class Permutation {
public:
    /// The identity.
    constexpr Permutation() {
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            axes_[axis] = axis;
        }
    }

    template <std::size_t... Axes>
        requires PermutationOfRank<Rank, Axes...>
    static constexpr Permutation of() {
        return Permutation({Axes...});
    }

    /// For axes known at run time. Empty unless they are a permutation.
    static constexpr std::optional<Permutation> from(const std::array<std::size_t, Rank>& axes) {
        return detail::is_permutation(axes) ? std::optional(Permutation(axes)) : std::nullopt;
    }

    constexpr std::size_t operator[](std::size_t output_axis) const { return axes_[output_axis]; }

    /// Reorders a list with one value for each axis.
    template <class Values>
    constexpr Values apply(const Values& values) const {
        Values reordered = values;
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            reordered[axis] = values[axes_[axis]];
        }
        return reordered;
    }

    constexpr Permutation inverse() const {
        Permutation result;
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            result.axes_[axes_[axis]] = axis;
        }
        return result;
    }

    /// This permutation followed by `next`.
    constexpr Permutation then(const Permutation& next) const { return Permutation(next.apply(axes_)); }

    /// The same reordering with axes counted from the other end: converts to and from NumPy's and ONNX's order.
    constexpr Permutation mirrored() const {
        Permutation result;
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            result.axes_[axis] = Rank - 1 - axes_[Rank - 1 - axis];
        }
        return result;
    }

    friend constexpr bool operator==(const Permutation&, const Permutation&) = default;

private:
    constexpr explicit Permutation(const std::array<std::size_t, Rank>& axes) : axes_(axes) {}

    std::array<std::size_t, Rank> axes_{};
};

} // namespace weft
