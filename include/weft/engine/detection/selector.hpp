#pragma once

#include <weft/core/unroll.hpp>
#include <weft/engine/detection/keys.hpp>

// Finds the best keys of a line in linear time. The k-th best of the maxima of 2 k groups leaves few more than k keys
// to be sorted.
namespace weft::detail {

/// Room that is never cleared, or null if the arena is full.
template <class T>
T* take_room(Arena& arena, Index count) {
    return reinterpret_cast<T*>(arena.take(saturating_product(count, sizeof(T))));
}

class Selector {
public:
    /// For lines of up to `length` keys.
    Selector(const SelectionLoops& loops, Arena& arena, Index length)
        : keys(take_room<Key>(arena, round_up(length, key_block))), loops_(loops),
          maxima_(take_room<Key>(arena, length / 2)), found_(take_room<Ranked>(arena, length)),
          spare_(take_room<Ranked>(arena, length)) {}

    /// Up to `wanted` of the first `count` keys, none below `least`, in the order of `sorted`. They last until the next
    /// call.
    std::span<Ranked> best(Index count, Index wanted, Key least = lowest_key) {
        wanted = std::min(wanted, count);
        if (wanted == 0) {
            return {};
        }
        if (const Index groups = round_up(2 * wanted, key_block); count >= 2 * groups) {
            std::fill_n(maxima_, groups, lowest_key);
            loops_.raise_maxima(keys, count, maxima_, groups);
            std::transform(maxima_, maxima_ + groups, found_, [](Key key) { return Ranked{key, 0}; });
            least = std::max(least, sorted(groups)[static_cast<std::size_t>(wanted - 1)].key);
        }
        const Index length = loops_.collect(keys, count, least, wanted, found_);
        return sorted(length).first(static_cast<std::size_t>(std::min(length, wanted)));
    }

    /// Sorts the first `count` of the last result by falling key, and equals in their order.
    std::span<Ranked> sorted(Index count) {
        const std::span<Ranked> items(found_, static_cast<std::size_t>(count));
        count <= few ? sort_by_rank(items) : sort_by_digits(items);
        return {found_, items.size()};
    }

    Key* keys;

private:
    /// Up to here, comparing every pair takes less than the tables of a radix sort.
    static constexpr Index few = 128;

    void sort_by_rank(std::span<const Ranked> items) {
        std::array<Key, few> own;
        std::array<std::int32_t, few> ranks;
        std::fill_n(own.begin() + std::max<Index>(std::ssize(items) - 1, 0) / key_block * key_block, key_block, 0);
        std::ranges::transform(items, own.begin(), &Ranked::key);
        loops_.rank(own.data(), std::ssize(items), ranks.data());
        for (std::size_t k = 0; k < items.size(); ++k) {
            spare_[ranks[k]] = items[k];
        }
        std::swap(found_, spare_);
    }

    void sort_by_digits(std::span<const Ranked> items) {
        const auto digit = [](Key key, std::size_t place) {
            return static_cast<std::uint32_t>(key ^ INT32_MAX) >> (8 * place) & 255U;
        };
        std::array<std::array<std::uint32_t, 256>, 4> counts{};
        for (const Ranked item : items) {
            repeat<4>([&](std::size_t place) { ++counts[place][digit(item.key, place)]; });
        }
        for (std::size_t place = 0; place < counts.size(); ++place) {
            std::array<std::uint32_t, 256>& next = counts[place];
            if (next[digit(found_->key, place)] < items.size()) {
                for (std::uint32_t total = 0; std::uint32_t& count : next) {
                    total += std::exchange(count, total);
                }
                for (const Ranked item : std::span(found_, items.size())) {
                    spare_[next[digit(item.key, place)]++] = item;
                }
                std::swap(found_, spare_);
            }
        }
    }

    const SelectionLoops& loops_;
    Key* maxima_;
    Ranked* found_;
    Ranked* spare_;
};

/// Gives the lines along axis 0 of an array without gaps: where they lie, or else copied a few at a time.
class LineReader {
public:
    /// For up to `lines` of them.
    LineReader(const TensorCopies& copies, Arena& arena, Index length, Index lines, Index element_size)
        : copies_(copies),
          capacity_(length * std::min(lines, std::max(64 / element_size, 4096 / std::max<Index>(length, 1)))),
          tile_(arena.take(saturating_product(capacity_, element_size))) {}

    /// Calls body(first element, its coordinates) for the lines of a box, which spans them and is not empty.
    template <class Body>
    void for_each(const TensorArray& array, const TensorBox& box, const Body& body) const {
        const bool is_direct = has_dense_rows(array, 1);
        for_each_part(box, is_direct ? box.extents() : tile_for(box.extents(), capacity_), [&](const TensorBox& part) {
            TensorArray lines = array;
            if (!is_direct) {
                lay_out(lines, part.extents());
                lines.first = tile_ - offset_at(part.start, lines.strides);
                lines.rank = engine_rank;
                copy_box(copies_, lines, array, part, false);
            }
            for_each_part(part, {too_large, 1, 1, 1, 1, 1, 1},
                          [&](const TensorBox& line) { body(lines.at(line.start), line.start); });
        });
    }

private:
    const TensorCopies& copies_;
    Index capacity_;
    std::byte* tile_;
};

} // namespace weft::detail
