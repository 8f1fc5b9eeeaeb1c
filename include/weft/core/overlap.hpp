#pragma once

#include <weft/core/array.hpp>

#include <numeric>

namespace weft::detail {

/// Decides whether a sum of strides, each taken a bounded number of times, can land in a range. Two arrays share a
/// byte exactly when such a sum bridges the distance between them.
class StrideSums {
public:
    template <std::size_t Rank>
    constexpr void add_axes_of(const Array<Rank>& array) {
        for (std::size_t axis = 0; axis < array.rank; ++axis) {
            if (array.extents[axis] > 1 && array.strides[axis] != 0) {
                add({magnitude_of(array.strides[axis]), array.extents[axis] - 1});
            }
        }
    }

    /// False is certain. True may also mean that the search was too long.
    constexpr bool may_reach(Index low, Index high) {
        merge_multiples();
        return search(count_, low, high);
    }

private:
    struct Term {
        Index stride = 0;
        Index most = 0;
    };

    /// Keeps the terms in rising order.
    constexpr void add(Term term) {
        for (std::size_t i = 0; i < count_; ++i) {
            if (terms_[i].stride > term.stride) {
                std::swap(terms_[i], term);
            }
        }
        terms_[count_++] = term;
    }

    /// A stride joins a smaller one that divides it and bridges the gaps between its steps. Parts of one image then
    /// have one term for each of its axes, and are quick to tell apart.
    constexpr void merge_multiples() {
        std::size_t kept = 0;
        for (const Term term : std::span(terms_).first(count_)) {
            const auto bridges = [&](const Term& smaller) {
                return term.stride % smaller.stride == 0 && smaller.most >= term.stride / smaller.stride - 1;
            };
            const std::span<Term> earlier = std::span(terms_).first(kept);
            if (const auto smaller = std::ranges::find_if(earlier, bridges); smaller != earlier.end()) {
                smaller->most += term.stride / smaller->stride * term.most;
            } else {
                terms_[kept++] = term;
            }
        }
        count_ = kept;
    }

    constexpr bool search(std::size_t count, Index low, Index high) {
        if (count == 0) {
            return low <= 0 && 0 <= high;
        }
        const Term largest = terms_[count - 1];
        Index reach_of_rest = 0;
        for (std::size_t i = 0; i + 1 < count; ++i) {
            reach_of_rest += terms_[i].stride * terms_[i].most;
        }
        // The larger terms land on multiples of their common divisor, and the smaller must bridge what is left.
        Index divisor = 0;
        for (Index smaller = reach_of_rest, i = static_cast<Index>(count) - 1; i >= 0; --i) {
            const Term term = terms_[static_cast<std::size_t>(i)];
            smaller -= divisor == 0 ? 0 : term.stride * term.most;
            divisor = std::gcd(divisor, term.stride);
            if (high < 0 || high / divisor * divisor < low - smaller) {
                return false;
            }
        }
        const Index last = std::min(largest.most, high / largest.stride);
        const Index first = divide_rounding_up(std::max<Index>(low - reach_of_rest, 0), largest.stride);
        for (Index times = first; times <= last; ++times) {
            if (--budget_ < 0 || search(count - 1, low - times * largest.stride, high - times * largest.stride)) {
                return true;
            }
        }
        return false;
    }

    // An array within largest_array has at most 60 axes longer than 1.
    std::array<Term, 120> terms_{};
    std::size_t count_ = 0;
    Index budget_ = Index{1} << 16;
};

/// Whether two valid, non-empty arrays may share a byte.
template <std::size_t Rank>
bool may_overlap(const Array<Rank>& a, const Array<Rank>& b) {
    const ByteRange in_a = byte_range(a);
    const ByteRange in_b = byte_range(b);
    const auto a_begin = a.address() + static_cast<std::uintptr_t>(in_a.begin);
    const auto b_end = b.address() + static_cast<std::uintptr_t>(in_b.end);
    const auto distance = static_cast<Index>(b_end - a_begin);
    if (distance <= 0 || distance >= (in_a.end - in_a.begin) + (in_b.end - in_b.begin)) {
        return false;
    }
    // Walk up from a's lowest element and down from b's highest, so that every stride counts as positive.
    StrideSums sums;
    sums.add_axes_of(a);
    sums.add_axes_of(b);
    return sums.may_reach(distance - a.element_size - b.element_size + 1, distance - 1);
}

/// Whether two elements of a valid array may share a byte: false if each stride clears all the smaller ones.
template <std::size_t Rank>
bool may_overlap_itself(const Array<Rank>& array) {
    for (std::size_t axis = 0; axis < array.rank; ++axis) {
        const Index stride = magnitude_of(array.strides[axis]);
        Index inner_bytes = array.element_size;
        for (std::size_t other = 0; other < array.rank; ++other) {
            if (other != axis && magnitude_of(array.strides[other]) <= stride) {
                inner_bytes += magnitude_of(array.strides[other]) * (array.extents[other] - 1);
            }
        }
        if (array.extents[axis] > 1 && stride < inner_bytes) {
            return true;
        }
    }
    return false;
}

/// Whether every coordinate names the same bytes in both, which makes working in place safe.
template <std::size_t Rank>
bool is_same_view(const Array<Rank>& a, const Array<Rank>& b) {
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        if (a.extents[axis] != b.extents[axis] || (a.extents[axis] > 1 && a.strides[axis] != b.strides[axis])) {
            return false;
        }
    }
    return a.address() == b.address() && a.element_size == b.element_size;
}

/// The one rule of overlap: an output shares no byte with another valid array, unless that `may_be_same` view.
template <std::size_t Rank>
bool clash(const Array<Rank>& output, const Array<Rank>& other, bool may_be_same) {
    return !output.empty() && !other.empty() && !(may_be_same && is_same_view(output, other)) &&
           may_overlap(output, other);
}

/// Checks an output's own strides. The message continues a sentence that starts with its name.
template <std::size_t Rank>
Status check_no_self_overlap(const Array<Rank>& output) {
    if (may_overlap_itself(output)) {
        return failure("overlaps itself, with shape ", output.stated_extents(), " and byte strides ",
                       output.stated_strides(), "; wanted separate bytes for every element");
    }
    return {};
}

} // namespace weft::detail
