#pragma once

#include <weft/core/window.hpp>

#include <span>
#include <vector>

namespace weft {
namespace detail {

template <class T>
concept NumberOrEnumerator = std::is_arithmetic_v<T> || std::is_enum_v<T>;

/// One float or enumerator does not turn into a list unasked.
template <class... Values>
inline constexpr bool is_lone_non_integer = sizeof...(Values) == 1 && !(std::integral<Values> && ...);

} // namespace detail

/// Up to six values, one for each axis. Axis 0 varies fastest. An axis of 6 or more throws std::out_of_range.
template <class T, T Unstated = 0>
class Dimensions {
public:
    static constexpr std::size_t num_max_dimensions = MAX_DIMS;

    template <detail::NumberOrEnumerator... Values>
        requires(sizeof...(Values) <= MAX_DIMS)
    constexpr explicit(detail::is_lone_non_integer<Values...>) Dimensions(Values... values)
        : values_{static_cast<T>(values)...}, count_(sizeof...(Values)) {
        std::fill(values_.begin() + sizeof...(Values), values_.end(), Unstated);
    }

    constexpr const T& operator[](std::size_t axis) const { return values_.at(axis); }
    constexpr T& operator[](std::size_t axis) { return values_.at(axis); }
    constexpr T x() const { return values_[0]; }
    constexpr T y() const { return values_[1]; }
    constexpr T z() const { return values_[2]; }

    /// How many axes are stated.
    constexpr std::size_t num_dimensions() const { return count_; }

    constexpr void set(std::size_t axis, T value, bool states_a_one = true) {
        values_.at(axis) = value;
        count_ = std::max(count_, states_a_one || value != 1 ? axis + 1 : 0);
    }

    /// Moves the later axes down. One that is not stated changes nothing.
    constexpr void remove(std::size_t axis) {
        if (axis < count_) {
            std::copy(begin() + axis + 1, end(), begin() + axis);
            values_.back() = Unstated;
            --count_;
        }
    }

    /// Replaces `count` axes from `first` by their product.
    constexpr void collapse(std::size_t count, std::size_t first = 0) {
        if (count > MAX_DIMS || first > MAX_DIMS - count) {
            detail::refuse("collapse: it takes ", count, " axes from axis ", first, "; wanted none past the sixth");
        }
        for (; count > 1 && first + 1 < count_; --count) {
            if (__builtin_mul_overflow(values_[first], values_[first + 1], &values_[first])) {
                values_[first] = std::numeric_limits<T>::max();
            }
            remove(first + 1);
        }
    }
    constexpr void collapse_from(std::size_t first) { collapse(MAX_DIMS - std::min(first, MAX_DIMS), first); }

    constexpr void set_num_dimensions(std::size_t count) {
        if (count > MAX_DIMS) {
            detail::refuse("set_num_dimensions: the count is ", count, "; wanted at most 6");
        }
        count_ = count;
    }

    constexpr std::span<const T> stated() const { return {values_.data(), count_}; }

    /// All six values, stated or not.
    constexpr T* begin() { return values_.data(); }
    constexpr T* end() { return begin() + MAX_DIMS; }
    constexpr const T* begin() const { return values_.data(); }
    constexpr const T* end() const { return begin() + MAX_DIMS; }
    constexpr const T* cbegin() const { return begin(); }
    constexpr const T* cend() const { return end(); }

    friend constexpr bool operator==(const Dimensions& a, const Dimensions& b) {
        return a.count_ == b.count_ && std::equal(a.begin(), a.begin() + a.count_, b.begin());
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

/// The sizes of up to six axes. Unstated sizes read as 1, and trailing 1s do not count towards
/// num_dimensions(), down to 1. A default shape is not set: it has rank 0 and no element.
class TensorShape : public Dimensions<std::size_t, 1> {
public:
    constexpr TensorShape() {
        for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
            (*this)[axis] = 0;
        }
    }

    template <detail::NumberOrEnumerator... Sizes>
        requires(sizeof...(Sizes) >= 1 && sizeof...(Sizes) <= MAX_DIMS)
    constexpr explicit(detail::is_lone_non_integer<Sizes...>) TensorShape(Sizes... sizes)
        : Dimensions(sizes...), rank_(sizeof...(Sizes)) {
        trim();
    }

    /// One element, at rank 0.
    static constexpr TensorShape scalar() {
        TensorShape shape(1);
        shape.rank_ = scalar_rank;
        return shape;
    }

    /// From sizes slowest axis first, as NumPy and ONNX write them. It keeps their rank, and any 0 or 1. Throws Error
    /// for a negative size, or over six.
    static constexpr TensorShape from_numpy(std::span<const std::int64_t> slowest_first) {
        if (slowest_first.size() > MAX_DIMS || std::ranges::any_of(slowest_first, [](auto size) { return size < 0; })) {
            detail::refuse("TensorShape::from_numpy: the sizes are ", slowest_first,
                           "; wanted at most 6, and none negative");
        }
        TensorShape shape = scalar();
        for (std::size_t axis = 0; axis < slowest_first.size(); ++axis) {
            shape.set(axis, static_cast<std::size_t>(slowest_first[slowest_first.size() - 1 - axis]));
        }
        return shape;
    }
    static constexpr TensorShape from_numpy(std::initializer_list<std::int64_t> slowest_first) {
        return from_numpy(std::span(slowest_first));
    }

    /// The rank() sizes, slowest axis first.
    std::vector<std::int64_t> to_numpy() const {
        return {std::make_reverse_iterator(begin() + rank()), std::make_reverse_iterator(begin())};
    }

    /// False for "no shape yet". A shape with a size of 0 is set, and has no elements.
    constexpr bool is_set() const { return num_dimensions() != 0; }

    /// How many axes it was written with, trailing 1s included. Negative axes count back from it; `==` ignores it.
    constexpr std::size_t rank() const {
        const bool is_scalar = rank_ == scalar_rank && total_size() == 1;
        return is_scalar ? 0 : std::max(rank_ == scalar_rank ? 0 : rank_, num_dimensions());
    }

    /// A shape that was not set gets that many sizes of 0, for `set` to fill in.
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
    constexpr void set_num_dimensions(std::size_t count) {
        const bool was_set = is_set();
        Dimensions::set_num_dimensions(count);
        rank_ = count;
        if (!was_set && is_set()) {
            std::fill(begin() + count, end(), 1);
        }
    }

    /// Adds or forgets trailing axes of 1. The rank stays at least num_dimensions().
    constexpr TensorShape& set_rank(std::size_t rank) {
        if (rank > MAX_DIMS) {
            detail::refuse("set_rank: the rank is ", rank, "; wanted at most 6");
        }
        rank_ = is_set() ? rank : 0;
        return *this;
    }

    constexpr TensorShape& set(std::size_t axis, std::size_t size, bool trim_trailing_ones = true,
                               bool states_a_one = true) {
        if (!is_set()) {
            *this = TensorShape(1);
        }
        Dimensions::set(axis, size, states_a_one);
        rank_ = std::max(rank_ == scalar_rank ? 0 : rank_, states_a_one || size != 1 ? axis + 1 : 0);
        if (trim_trailing_ones) {
            trim();
        }
        return *this;
    }

    /// Moves the later axes down.
    constexpr void remove_dimension(std::size_t axis) {
        if (axis >= MAX_DIMS) {
            detail::refuse("remove_dimension: the axis is ", axis, "; wanted 0 to 5");
        }
        if (const std::size_t before = rank(); axis < before) {
            remove(axis);
            Dimensions::set_num_dimensions(MAX_DIMS);
            trim();
            rank_ = before == 1 ? scalar_rank : before - 1;
        }
    }

    // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method)
    constexpr void collapse(std::size_t count, std::size_t first = 0) {
        const std::size_t before = rank();
        Dimensions::collapse(count, first);
        if (count > 1 && first < before) {
            rank_ = before + 1 - std::min(count, before - first);
        }
    }
    constexpr void collapse_from(std::size_t first) { collapse(MAX_DIMS - std::min(first, MAX_DIMS), first); }
    // NOLINTEND(bugprone-derived-method-shadowing-base-method)

    constexpr TensorShape collapsed_from(std::size_t first) const {
        TensorShape shape = *this;
        shape.collapse_from(first);
        return shape;
    }

    /// Puts `count` axes of 1 in front.
    constexpr void shift_right(std::size_t count) {
        if (count > MAX_DIMS - num_dimensions()) {
            detail::refuse("shift_right: it adds ", count, " axes to ", num_dimensions(), "; wanted at most 6 in all");
        }
        if (is_set()) {
            rank_ = std::min(rank() + count, MAX_DIMS);
            std::ranges::rotate(*this, end() - count);
            Dimensions::set_num_dimensions(MAX_DIMS);
            trim();
        }
    }

    /// The number of elements. It stops at INT64_MAX, which no kernel accepts.
    constexpr std::size_t total_size() const { return total_size_upper(0); }

    /// The product of the sizes from `axis` up.
    constexpr std::size_t total_size_upper(std::size_t axis) const { return product(axis, MAX_DIMS); }
    /// The product of those below `axis`.
    constexpr std::size_t total_size_lower(std::size_t axis) const { return product(0, axis); }

    /// On each axis the sizes must be equal or 1, and a 1 gives way. Shapes that are not set are ignored. A clash
    /// gives one that is not set.
    template <std::same_as<TensorShape>... Shapes>
    static constexpr TensorShape broadcast_shape(const TensorShape& first, const Shapes&... others) {
        TensorShape result;
        for (const TensorShape& shape : {first, others...}) {
            if (!result.is_set()) {
                result = shape;
                continue;
            }
            for (std::size_t axis = 0; axis < shape.rank(); ++axis) {
                if (result[axis] == 1) {
                    result.set(axis, shape[axis]);
                } else if (shape[axis] != 1 && shape[axis] != result[axis]) {
                    return {};
                }
            }
        }
        return result;
    }

private:
    constexpr std::size_t product(std::size_t axis, std::size_t last) const {
        Index total = 1;
        for (; axis < last; ++axis) {
            total = detail::saturating_product(total, detail::saturating_index((*this)[axis]));
        }
        return static_cast<std::size_t>(total);
    }

    constexpr void trim() {
        while (num_dimensions() > 1 && (*this)[num_dimensions() - 1] == 1) {
            Dimensions::set_num_dimensions(num_dimensions() - 1);
        }
    }

    static constexpr std::size_t scalar_rank = SIZE_MAX;

    std::size_t rank_ = 0;
};

} // namespace weft
