#pragma once

#include <weft/core/window.hpp>

#include <span>

namespace weft {

/// Up to six values, one for each axis. Axis 0 varies fastest. An axis of 6 or more throws std::out_of_range.
template <class T, T Unstated = 0>
class Dimensions {
public:
    static constexpr std::size_t num_max_dimensions = MAX_DIMS;

    template <std::integral... Values>
        requires(sizeof...(Values) <= MAX_DIMS)
    constexpr Dimensions(Values... values) : values_{static_cast<T>(values)...}, count_(sizeof...(Values)) {
        std::fill(values_.begin() + sizeof...(Values), values_.end(), Unstated);
    }

    constexpr const T& operator[](std::size_t axis) const { return values_.at(axis); }
    constexpr T& operator[](std::size_t axis) { return values_.at(axis); }
    constexpr T x() const { return values_[0]; }
    constexpr T y() const { return values_[1]; }
    constexpr T z() const { return values_[2]; }

    /// How many axes are stated.
    constexpr std::size_t num_dimensions() const { return count_; }

    constexpr void set(std::size_t axis, T value) {
        values_.at(axis) = value;
        count_ = std::max(count_, axis + 1);
    }

    constexpr void set_num_dimensions(std::size_t count) {
        if (count > MAX_DIMS) {
            detail::failure("set_num_dimensions: the count is ", count, "; wanted at most 6").throw_if_error();
        }
        count_ = count;
    }

    constexpr std::span<const T> stated() const { return {values_.data(), count_}; }

    /// The stated values.
    constexpr const T* begin() const { return values_.data(); }
    constexpr const T* end() const { return values_.data() + count_; }

    friend constexpr bool operator==(const Dimensions& a, const Dimensions& b) {
        return std::equal(a.begin(), a.end(), b.begin(), b.end());
    }

private:
    std::array<T, MAX_DIMS> values_;
    std::size_t count_;
};

/// The stated values, axis 0 first: "(640,480)".
template <class T, T Unstated>
std::string to_string(const Dimensions<T, Unstated>& values) {
    return detail::concatenate_text(values);
}

/// A position, in elements. Unstated axes read as 0.
using Coordinates = Dimensions<Index>;
/// The signed steps of a slice.
using BiStrides = Coordinates;
/// In bytes.
using Strides = Dimensions<std::size_t>;
/// Output axis i is input axis [i].
using PermutationVector = Strides;
/// How many elements a kernel takes at once along each axis.
using Steps = Dimensions<std::size_t, 1>;

/// The sizes of up to six axes. Unstated sizes read as 1, and trailing 1s do not count towards the rank, down to
/// rank 1. A default shape is empty: it has rank 0 and no element.
class TensorShape : public Dimensions<std::size_t, 1> {
public:
    constexpr TensorShape() {
        for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
            (*this)[axis] = 0;
        }
    }

    template <std::integral... Sizes>
        requires(sizeof...(Sizes) >= 1 && sizeof...(Sizes) <= MAX_DIMS)
    constexpr TensorShape(Sizes... sizes) : Dimensions(sizes...), rank_(sizeof...(Sizes)) {
        trim();
    }

    /// False for "no shape yet". A shape with a size of 0 is set, and has no elements.
    constexpr bool is_set() const { return num_dimensions() != 0; }

    /// How many axes it was written with, trailing 1s included. Negative axes count back from it; `==` ignores it.
    constexpr std::size_t rank() const { return std::max(rank_, num_dimensions()); }

    /// Adds or forgets trailing axes of 1. The rank stays at least num_dimensions().
    constexpr TensorShape& set_rank(std::size_t rank) {
        if (rank > MAX_DIMS) {
            detail::failure("set_rank: the rank is ", rank, "; wanted at most 6").throw_if_error();
        }
        rank_ = is_set() ? rank : 0;
        return *this;
    }

    /// A size of 0 empties the shape.
    constexpr TensorShape& set(std::size_t axis, std::size_t size, bool trim_trailing_ones = true) {
        if (size == 0) {
            return *this = TensorShape();
        }
        if (num_dimensions() == 0) {
            *this = TensorShape(1);
        }
        Dimensions::set(axis, size);
        rank_ = std::max(rank_, axis + 1);
        if (trim_trailing_ones) {
            trim();
        }
        return *this;
    }

    /// The number of elements. It stops at INT64_MAX, which no kernel accepts.
    constexpr std::size_t total_size() const { return total_size_upper(0); }

    /// The product of the sizes from `axis` up.
    constexpr std::size_t total_size_upper(std::size_t axis) const {
        Index total = 1;
        for (; axis < MAX_DIMS; ++axis) {
            total = detail::saturating_product(total, detail::saturating_index((*this)[axis]));
        }
        return static_cast<std::size_t>(total);
    }

    /// On each axis the sizes must be equal or 1, and the larger wins. Empty shapes are ignored. A clash has no
    /// element.
    template <std::same_as<TensorShape>... Shapes>
    static constexpr TensorShape broadcast_shape(const TensorShape& first, const Shapes&... others) {
        TensorShape result;
        for (const TensorShape& shape : {first, others...}) {
            if (result.num_dimensions() == 0) {
                result = shape;
                continue;
            }
            for (std::size_t axis = 0; axis < shape.num_dimensions(); ++axis) {
                const std::size_t smaller = std::min(result[axis], shape[axis]);
                const std::size_t larger = std::max(result[axis], shape[axis]);
                if (smaller == 0 || (smaller != 1 && smaller != larger)) {
                    return {0};
                }
                result.set(axis, larger);
            }
        }
        return result;
    }

private:
    constexpr void trim() {
        while (num_dimensions() > 1 && (*this)[num_dimensions() - 1] == 1) {
            set_num_dimensions(num_dimensions() - 1);
        }
    }

    std::size_t rank_ = 0;
};

} // namespace weft
