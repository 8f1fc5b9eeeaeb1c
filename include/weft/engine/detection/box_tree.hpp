#pragma once

#include <weft/engine/detection/overlaps.hpp>
#include <weft/engine/detection/selector.hpp>

// Candidates in a tree of groups, sorted by their corners. A kept box visits only the groups whose hull it overlaps
// enough, and each node knows its best candidate, so suppression takes about n log n steps however many boxes survive.
namespace weft::detail {

class BoxTree {
public:
    struct Entry {
        AreaBox box;
        Ranked rank;
    };

    BoxTree(const OverlapLoops& loops, Arena& arena, Index most)
        : loops_(loops), entries_(take_room<Entry>(arena, most)),
          nodes_(take_room<Branch>(arena, most / (fan - 1) + most_levels)) {}

    /// It then holds only these. box_of(index) gives an AreaBox.
    template <class BoxOf>
    void fill(std::span<const Ranked> candidates, const BoxOf& box_of) {
        std::ranges::transform(candidates, entries_, [&](Ranked one) { return Entry{box_of(one.index), one}; });
        arrange({entries_, candidates.size()});
        levels_[top_ = 0] = nodes_;
        Index count = fill_level(std::ssize(candidates),
                                 [&](Index k) { return std::pair(entries_[k].box, priority_of(entries_[k].rank)); });
        while (count > 1) {
            Branch* const children = levels_[top_];
            levels_[++top_] = children + count;
            count = fill_level(count, [&](Index k) { return std::pair(children[k].boxes.hull(), children[k].best); });
        }
    }

    bool empty() const { return levels_[top_]->best == 0; }

    /// Removes it. Of equal keys it is the lowest index.
    Entry take_best() { return take(top_, 0); }

    /// Drops the candidates that a box overlaps, or with softening lowers their scores and drops those under `least`.
    void suppress(const AreaBox& box, const OverlapRule& rule, float least) { lower(top_, 0, box, rule, least); }

private:
    static constexpr Index fan = BoxGroup::size;
    static constexpr Index most_levels = 8;

    /// Higher for a better candidate, and 0 for none.
    using Priority = std::uint64_t;

    struct Branch {
        void refresh() {
            best = 0;
            alive = 0;
            for (std::size_t slot = 0; slot < priorities.size(); ++slot) {
                best = std::max(best, priorities[slot]);
                alive |= (priorities[slot] == 0 ? 0U : 1U) << slot;
            }
        }

        BoxGroup boxes;
        std::array<Priority, fan> priorities;
        Priority best;
        std::uint32_t alive;
    };

    static Priority priority_of(Ranked rank) {
        return Priority{static_cast<std::uint32_t>(rank.key ^ lowest_key)} << 32U |
               static_cast<std::uint32_t>(~rank.index);
    }

    static Ranked rank_of(Priority priority) {
        return {static_cast<Key>(priority >> 32U) ^ lowest_key, ~static_cast<std::int32_t>(priority)};
    }

    /// Halves them by the corner that varies most for their sides, between whole subtrees, down to single groups.
    static void arrange(std::span<Entry> entries) {
        if (std::ssize(entries) <= fan) {
            return;
        }
        BoxNumbers low = entries[0].box.corners;
        BoxNumbers high = low;
        BoxNumbers sides{};
        for (const Entry& entry : entries) {
            repeat<4>([&](std::size_t k) {
                low[k] = std::min(low[k], entry.box.corners[k]);
                high[k] = std::max(high[k], entry.box.corners[k]);
                sides[k] += std::max(entry.box.corners[k % 2 + 2] - entry.box.corners[k % 2], 0.0F);
            });
        }
        repeat<4>([&](std::size_t k) { high[k] = (high[k] - low[k]) / std::max(sides[k], 0x1p-126F); });
        const auto widest = static_cast<std::size_t>(std::ranges::max_element(high) - high.begin());
        Index subtree = fan;
        while (subtree * fan < std::ssize(entries)) {
            subtree *= fan;
        }
        const Index half = divide_rounding_up(std::ssize(entries), subtree) / 2 * subtree;
        std::ranges::nth_element(entries, entries.begin() + half, {},
                                 [widest](const Entry& entry) { return entry.box.corners[widest]; });
        arrange(entries.first(static_cast<std::size_t>(half)));
        arrange(entries.subspan(static_cast<std::size_t>(half)));
    }

    /// Puts `count` pairs of a box and a priority into the top level, and returns how many nodes that has.
    template <class PairOf>
    Index fill_level(Index count, const PairOf& pair_of) {
        const Index nodes = std::max<Index>(divide_rounding_up(count, fan), 1);
        for (Index k = 0; Branch & node : std::span(levels_[top_], static_cast<std::size_t>(nodes))) {
            for (std::size_t slot = 0; slot < BoxGroup::size; ++slot, ++k) {
                const auto [box, priority] = k < count ? pair_of(k) : std::pair(AreaBox(), Priority{0});
                node.boxes.set(slot, box);
                node.priorities[slot] = priority;
            }
            node.refresh();
        }
        return nodes;
    }

    Entry take(std::size_t level, std::size_t number) {
        Branch& node = levels_[level][number];
        const auto slot =
            static_cast<std::size_t>(std::ranges::find(node.priorities, node.best) - node.priorities.begin());
        const std::size_t child = number * BoxGroup::size + slot;
        const Entry taken = level == 0 ? Entry{node.boxes.get(slot), rank_of(node.best)} : take(level - 1, child);
        node.priorities[slot] = level == 0 ? 0 : levels_[level - 1][child].best;
        node.refresh();
        return taken;
    }

    /// Returns the node's best.
    Priority lower(std::size_t level, std::size_t number, const AreaBox& box, const OverlapRule& rule, float least) {
        Branch& node = levels_[level][number];
        std::array<float, fan> weights;
        const std::uint32_t found =
            node.alive &
            loops_.find_overlaps(node.boxes, box, level == 0 ? rule : OverlapRule{rule.threshold}, weights.data());
        for (std::uint32_t bits = found; bits != 0; bits &= bits - 1) {
            const auto slot = static_cast<std::size_t>(std::countr_zero(bits));
            Priority& priority = node.priorities[slot];
            if (level > 0) {
                priority = lower(level - 1, number * BoxGroup::size + slot, box, rule, least);
            } else if (rule.softening == Softening::none) {
                priority = 0;
            } else {
                const Ranked before = rank_of(priority);
                const float score = score_of_key(before.key) * weights[slot];
                priority = score >= least ? priority_of({key_of_score(score), before.index}) : 0;
            }
        }
        if (found != 0) {
            node.refresh();
        }
        return node.best;
    }

    const OverlapLoops& loops_;
    Entry* entries_;
    Branch* nodes_;
    /// From the leaves up.
    std::array<Branch*, most_levels> levels_{};
    std::size_t top_ = 0;
};

} // namespace weft::detail
