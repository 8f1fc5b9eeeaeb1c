#pragma once

#include <weft/engine/reduce/components.hpp>

namespace weft::detail {

/// Lists the coordinates of the elements that are not 0, from their runs in order, and counts them.
template <std::size_t Rank>
class NonZeroLister {
public:
    /// `list` is {axes, capacity}, of 4 or 8 bytes.
    NonZeroLister(const Array<Rank>& list, const Shape<Rank>& extents, Index element_size, ComponentFinder::Pack pack)
        : list_(list), extents_(extents), element_size_(static_cast<std::size_t>(element_size)), pack_(pack) {}

    static Fault check(const Array<Rank>& list, const Shape<Rank>& extents, std::size_t rank) {
        if (std::cmp_not_equal(list.extents[0], rank)) {
            return {"a row of the list has {} elements; wanted one for each of {} axes",
                    {list.extents[0], static_cast<Index>(rank)}};
        }
        const Index longest = std::ranges::max(extents);
        return list.element_size == 4 && longest > INT32_MAX
                   ? Fault{"an axis has {} elements; wanted under 2^31, or indices of 64 bits", {longest}}
                   : Fault{};
    }

    void add(Run run) {
        std::array<std::uint32_t, 128> words;
        for (std::size_t count = 0; !run.empty(); run = run.subspan(count * element_size_)) {
            count = std::min(run.size() / element_size_, 32 * words.size());
            pack_(run.first(count * element_size_), words.data());
            for (std::size_t k = 0; 32 * k < count; ++k) {
                std::uint32_t bits = words[k];
                for (; bits != 0 && found < list_.extents[1]; bits &= bits - 1) {
                    write(seen_ + static_cast<Index>(32 * k) + std::countr_zero(bits));
                }
                found += bits == 0 ? 0 : std::popcount(bits);
            }
            seen_ += static_cast<Index>(count);
        }
    }

    Index found = 0;

private:
    void write(Index number) {
        at_[0] += number - std::exchange(last_, number);
        for (std::size_t axis = 0; axis + 1 < Rank && at_[axis] >= extents_[axis]; ++axis) {
            at_[axis + 1] += at_[axis] / extents_[axis];
            at_[axis] %= extents_[axis];
        }
        std::byte* to = list_.first + found++ * list_.strides[1];
        for (const Index place : std::span(at_).first(static_cast<std::size_t>(list_.extents[0]))) {
            const auto narrow = static_cast<std::int32_t>(place);
            list_.element_size == 4 ? std::memcpy(to, &narrow, 4) : std::memcpy(to, &place, 8);
            to += list_.strides[0];
        }
    }

    Array<Rank> list_;
    Shape<Rank> extents_;
    std::size_t element_size_;
    ComponentFinder::Pack pack_;
    /// The elements so far, and the number and the coordinates of the last that was listed.
    Index seen_ = 0;
    Index last_ = 0;
    Shape<Rank> at_{};
};

} // namespace weft::detail
