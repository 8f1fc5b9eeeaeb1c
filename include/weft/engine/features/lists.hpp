#pragma once

#include <weft/core/reduced.hpp>
#include <weft/engine/features/peaks.hpp>
#include <weft/engine/graph/driver.hpp>

// Runs a graph that ends in scores, and lists points of those.
namespace weft::detail {

/// A caller's list of any type of point. Nothing is put there unless the call succeeds.
struct PointList {
    std::size_t capacity;
    FunctionRef<void(std::size_t place, const FeaturePoint& point)> put;
};

/// Adds stages, and returns their scores: bytes or floats, in rows without gaps.
using BuildScores = FunctionRef<TensorNode*(TensorGraph& graph)>;

struct PeakSearch {
    const char* name;
    PeakRule rule;
    const PeakLoops& loops;
    const Placement& placement;
};

/// Row by row.
template <class = void>
Reduced<Listed> list_in_order(const PeakSearch& search, BuildScores scores, const PointList& list) {
    Peaks peaks;
    Reduced<Listed> result;
    const auto build = [&](TensorGraph& graph) {
        peaks.add_to(graph, scores(graph), search.rule, search.loops,
                     saturating_sum(saturating_index(list.capacity), 1), search.placement.threads);
    };
    const auto finish = [&] {
        const std::span<const FeaturePoint> found = peaks.join();
        result.value = {std::min(found.size(), list.capacity), found.size() > list.capacity};
        for (std::size_t k = 0; k < result.value.count; ++k) {
            list.put(k, found[k]);
        }
    };
    result.status = run_graph<engine_rank>(search.name, {}, search.placement, build, finish);
    return result;
}

/// The pixels that are too near to a point that has been listed. Those points lie apart, so all their discs together
/// cover the image only a few times.
class Crowding {
public:
    Crowding() = default;
    Crowding(Arena& arena, ImageSize size, double distance)
        : size_(size), pitch_(divide_rounding_up(size.width, 64)), square_(distance * distance),
          words_(distance > 1 ? arena.make<std::uint64_t>(static_cast<std::size_t>(pitch_ * size.height)).data()
                              : nullptr) {}

    bool covers(Index x, Index y) const {
        return words_ != nullptr && has_bit(words_[y * pitch_ + x / 64], static_cast<std::size_t>(x % 64));
    }

    void add_disc(Index x, Index y) const {
        Index reach = static_cast<Index>(std::min(std::sqrt(square_), static_cast<double>(size_.width)));
        for (Index dy = 0; words_ != nullptr && dy < size_.height && static_cast<double>(dy * dy) < square_; ++dy) {
            while (static_cast<double>(reach * reach + dy * dy) >= square_) {
                --reach;
            }
            for (const Index row : {y - dy, y + dy}) {
                if (row >= 0 && row < size_.height) {
                    cover(words_ + row * pitch_, std::max<Index>(x - reach, 0), std::min(x + reach, size_.width - 1));
                }
            }
        }
    }

private:
    static void cover(std::uint64_t* row, Index first, Index last) {
        constexpr std::uint64_t all = ~std::uint64_t{0};
        for (Index word = first / 64; word <= last / 64; ++word) {
            row[word] |=
                (all << std::max<Index>(first - 64 * word, 0)) & (all >> std::max<Index>(64 * word + 63 - last, 0));
        }
    }

    ImageSize size_;
    Index pitch_ = 0;
    double square_ = 0;
    /// Null if no two pixels are too near.
    std::uint64_t* words_ = nullptr;
};

constexpr Fault check_selection(const PeakSelection& selection) {
    if (!lies_within(selection.quality, 0, 1)) {
        return {"the quality is {real}; wanted a share from 0 to 1", {real(selection.quality)}};
    }
    if (!lies_within(selection.min_distance, 0)) {
        return {"the least distance is {real}; wanted a finite one, of 0 or more", {real(selection.min_distance)}};
    }
    return lies_within(selection.threshold, 0)
               ? Fault{}
               : Fault{"the threshold is {real}; wanted a finite one, of 0 or more", {real(selection.threshold)}};
}

/// The strongest first, and equals row by row. It sorts no more of them than it looks at.
template <class = void>
Reduced<Listed> list_strongest(const PeakSearch& search, double min_distance, BuildScores scores,
                               const PointList& list) {
    Peaks peaks;
    Crowding crowding;
    Reduced<Listed> result;
    const auto build = [&](TensorGraph& graph) {
        TensorNode* const input = scores(graph);
        graph.refuse(check_selection({search.rule.quality, min_distance, search.rule.threshold}));
        if (const Status fit = check_mask(search.rule.mask, size_of(input->array)); !fit) {
            graph.refuse(fit);
        }
        peaks.add_to(graph, input, search.rule, search.loops, too_large, search.placement.threads);
        crowding = graph.status ? Crowding(graph.arena, size_of(input->array), min_distance) : crowding;
    };
    const auto finish = [&] {
        // An infinite peak is above any share of itself.
        constexpr double most = std::numeric_limits<float>::max();
        const double least = search.rule.quality > 0 ? std::min(search.rule.quality * peaks.best(), most) : 0;
        const auto comes_later = [](const FeaturePoint& a, const FeaturePoint& b) {
            return std::tie(a.score, b.y, b.x) < std::tie(b.score, a.y, a.x);
        };
        const std::span<FeaturePoint> found = peaks.join();
        auto end =
            std::remove_if(found.begin(), found.end(), [&](const FeaturePoint& point) { return point.score <= least; });
        std::make_heap(found.begin(), end, comes_later);
        for (Listed& listed = result.value; end != found.begin() && !listed.has_more;) {
            std::pop_heap(found.begin(), end--, comes_later);
            const auto [x, y] = std::pair(static_cast<Index>(end->x), static_cast<Index>(end->y));
            if (crowding.covers(x, y)) {
                continue;
            }
            if (listed.has_more = listed.count == list.capacity; !listed.has_more) {
                list.put(listed.count++, *end);
                crowding.add_disc(x, y);
            }
        }
    };
    result.status = run_graph<engine_rank>(search.name, {}, search.placement, build, finish);
    return result;
}

/// For `list_strongest`.
constexpr PeakRule rule_for(const PeakSelection& selection) {
    return {.threshold = selection.threshold,
            .quality = selection.quality,
            .suppresses = true,
            .may_tie = {true, true},
            .margin = 1,
            .mask = selection.mask};
}

#ifdef WEFT_LINKED_FEATURES
extern template Reduced<Listed> list_in_order(const PeakSearch&, BuildScores, const PointList&);
extern template Reduced<Listed> list_strongest(const PeakSearch&, double, BuildScores, const PointList&);
#endif

} // namespace weft::detail
