#pragma once

#include <weft/core/function_ref.hpp>
#include <weft/engine/detection/box_tree.hpp>
#include <weft/engine/detection/candidates.hpp>

#include <tuple>

// Non-maximum suppression, image by image and class by class. A candidate is compared with a list of the kept boxes
// while that is short, and after that, or with softening, goes into a tree.
namespace weft::detail {

struct SuppressionLoops {
    const SelectionLoops* selection;
    const OverlapLoops* overlaps;
    /// For floats.
    KeyLoop make_keys;
    const TensorCopies* copies;
};

class Suppressor {
public:
    /// For up to so many boxes in so many classes. Most of its scratch is there for the worst case, and never touched.
    Suppressor(const SuppressionLoops& loops, const SuppressionOptions& options, Index count, Index classes,
               bool has_labels, Arena& arena)
        : loops_(loops), options_(options), limit_(std::min({options.most_per_class, options.most_per_image, count})),
          selector_(*loops.selection, arena, std::max(count, classes)),
          reader_(*loops.copies, arena, count, classes, 4),
          tree_(*loops.overlaps, arena, is_soft() || limit_ > longest_list ? count : 0),
          list_(take_room<BoxGroup>(arena, std::min(count, 2 * longest_list) / key_block + 1)),
          spare_keys_(take_room<Key>(arena, round_up(std::max(count, classes), key_block))),
          survivors_(take_room<Ranked>(arena, limit_)),
          found_(
              take_room<Detection>(arena, has_labels ? count : saturating_product(limit_, listed_classes(classes)))) {}

    /// Calls list(detections) for each image, after reading all of it.
    void run(const Candidates& given, FunctionRef<void(std::span<const Detection>)> list) {
        given_ = {broadcasting(given.boxes), given.scores, given.labels};
        for (image_ = 0; image_ < given.scores.extents[2] && !given.scores.empty(); ++image_) {
            found_count_ = 0;
            if (options_.classes_per_box > 0) {
                suppress_together();
            } else {
                for_each_class(selector_.keys, [&](Index label) {
                    given.labels.first == nullptr ? suppress_class(label) : suppress_by_labels();
                });
            }
            list(in_order({found_, found_count_}));
        }
    }

    /// Lists as many as fit, and returns how many there are.
    std::size_t run_into(const Candidates& given, std::span<Detection> kept) {
        std::size_t total = 0;
        run(given, [&](std::span<const Detection> found) {
            const std::span rest = kept.subspan(std::min(total, kept.size()));
            std::copy_n(found.begin(), std::min(found.size(), rest.size()), rest.begin());
            total += found.size();
        });
        return total;
    }

private:
    /// Comparing a candidate with so many takes about as long as its place in the tree.
    static constexpr Index longest_list = 1024;

    bool is_soft() const { return options_.softening != Softening::none; }

    Index listed_classes(Index classes) const {
        return options_.classes_per_box == 0 ? classes : std::min(classes, options_.classes_per_box);
    }

    Key least_key() const {
        return (options_.score_threshold ? key_of_score(*options_.score_threshold) : lowest_key) + 1;
    }

    /// Calls body(label) with each class's scores in `keys`.
    template <class Body>
    void for_each_class(Key* keys, const Body& body) {
        const TensorArray& scores = given_.scores;
        reader_.for_each(scores, scores.box().with(2, image_, image_ + 1),
                         [&](const std::byte* line, const TensorExtents& at) {
                             loops_.make_keys(line, scores.extents[0], keys, {});
                             body(at[1]);
                         });
    }

    BoxNumbers box_at(Index index, Index column) const {
        const std::byte* const first = given_.boxes.at({0, index, column, image_});
        return generate<4>([&](std::size_t k) {
            return *reinterpret_cast<const float*>(first + static_cast<Index>(k) * given_.boxes.strides[0]);
        });
    }

    void add(Ranked one, Index label, Index column) {
        const float score = is_soft() ? score_of_key(one.key)
                                      : *reinterpret_cast<const float*>(given_.scores.at({one.index, column, image_}));
        found_[found_count_++] = {static_cast<std::int32_t>(image_), static_cast<std::int32_t>(label), one.index, score,
                                  box_at(one.index, column)};
    }

    /// `candidates` are sorted, and `column` picks their boxes.
    std::span<const Ranked> survivors_of(std::span<const Ranked> candidates, Index column) {
        const auto box_of = [&](Index index) { return AreaBox::of(box_at(index, column), options_.format); };
        const auto most = static_cast<std::size_t>(limit_);
        constexpr std::size_t size = BoxGroup::size;
        std::size_t count = 0;
        for (; !is_soft() && count < most && !candidates.empty() && std::min(count, candidates.size()) < longest_list;
             candidates = candidates.subspan(1)) {
            const AreaBox box = box_of(candidates[0].index);
            if (!loops_.overlaps->has_overlap({list_, (count + size - 1) / size}, box, options_.iou_threshold)) {
                if (count % size == 0) {
                    list_[count / size].clear();
                }
                list_[count / size].set(count % size, box);
                survivors_[count++] = candidates[0];
            }
        }
        if (count == most || candidates.empty()) {
            return {survivors_, count};
        }
        const OverlapRule rule{options_.softening == Softening::gaussian ? 0 : options_.iou_threshold,
                               options_.softening, options_.sigma};
        tree_.fill(is_soft() ? without_the_faint(candidates) : candidates, box_of);
        for (std::size_t k = 0; k < count; ++k) {
            tree_.suppress(list_[k / size].get(k % size), rule, 0);
        }
        while (count < most && !tree_.empty()) {
            const BoxTree::Entry best = tree_.take_best();
            survivors_[count++] = best.rank;
            tree_.suppress(best.box, rule, options_.least_soft_score);
        }
        return {survivors_, count};
    }

    /// The best is kept before any score is looked at.
    std::span<const Ranked> without_the_faint(std::span<const Ranked> candidates) const {
        const auto is_strong = [least = key_of_score(options_.least_soft_score)](Ranked one) {
            return one.key >= least;
        };
        return {candidates.begin(), std::ranges::partition_point(candidates.subspan(1), is_strong)};
    }

    /// Of the selector's keys. Under a low limit it first tries the best few, which spares sorting the rest.
    std::span<const Ranked> survivors_of_keys(Index column) {
        const Index count = given_.scores.extents[0];
        if (const Index few = 8 * limit_; !is_soft() && 8 * few <= count) {
            const std::span best = selector_.best(count, few, least_key());
            if (const std::span kept = survivors_of(best, column);
                std::ssize(kept) == limit_ || std::ssize(best) < few) {
                return kept;
            }
        }
        return survivors_of(selector_.best(count, count, least_key()), column);
    }

    void suppress_class(Index label) {
        for (const Ranked one : survivors_of_keys(label)) {
            add(one, label, label);
        }
    }

    void suppress_by_labels() {
        const Index count = given_.scores.extents[0];
        const auto label_of = [&](Ranked one) {
            return *reinterpret_cast<const std::int32_t*>(given_.labels.at({one.index, 0, image_}));
        };
        std::span candidates = selector_.best(count, count, least_key());
        std::ranges::for_each(candidates, [&](Ranked& one) { one.key = ~label_of(one); });
        candidates = selector_.sorted(std::ssize(candidates));
        for (std::size_t length = 0; !candidates.empty(); candidates = candidates.subspan(length)) {
            const std::int32_t label = ~candidates[0].key;
            for (length = 0; length < candidates.size() && candidates[length].key == ~label; ++length) {
                candidates[length].key = selector_.keys[candidates[length].index];
            }
            for (const Ranked one : survivors_of(candidates.first(length), 0)) {
                add(one, label, 0);
            }
        }
    }

    void suppress_together() {
        const TensorArray& scores = given_.scores;
        const Index classes = scores.extents[1];
        const Index room = round_up(scores.extents[0], key_block);
        std::fill_n(selector_.keys, room, lowest_key);
        for_each_class(spare_keys_, [&](Index /*label*/) {
            loops_.selection->raise_maxima(spare_keys_, room, selector_.keys, room);
        });
        for (const Ranked one : survivors_of_keys(0)) {
            auto* const own = reinterpret_cast<std::byte*>(spare_keys_);
            loops_.copies->block_copy(4)(
                {{own, 4}, {scores.at({one.index, 0, image_}), scores.strides[1]}, 4, classes});
            loops_.make_keys(own, classes, selector_.keys, {});
            for (const Ranked label : selector_.best(classes, options_.classes_per_box, lowest_key + 1)) {
                add(one, label.index, label.index);
            }
        }
    }

    /// They come class by class, or with classes per box as they are to stay.
    std::span<const Detection> in_order(std::span<Detection> found) const {
        const auto by_score = [](const Detection& one) { return std::tuple(-one.score, one.index, one.label); };
        const auto by_class = [](const Detection& one) { return std::tuple(one.label, -one.score, one.index); };
        const std::span kept = found.first(std::min(found.size(), static_cast<std::size_t>(options_.most_per_image)));
        const bool is_sorted =
            found.empty() || options_.classes_per_box > 0 || found.front().label == found.back().label;
        if (!is_sorted && kept.size() < found.size()) {
            std::ranges::nth_element(found, kept.end(), {}, by_score);
        }
        if (options_.order == DetectionOrder::by_class && !std::ranges::is_sorted(kept, {}, by_class)) {
            std::ranges::sort(kept, {}, by_class);
        } else if (options_.order == DetectionOrder::by_score && !is_sorted) {
            std::ranges::sort(kept, {}, by_score);
        }
        return kept;
    }

    SuppressionLoops loops_;
    const SuppressionOptions& options_;
    /// Of one class.
    Index limit_;
    Selector selector_;
    LineReader reader_;
    BoxTree tree_;
    BoxGroup* list_;
    Key* spare_keys_;
    Ranked* survivors_;
    Detection* found_;

    Candidates given_;
    Index image_ = 0;
    std::size_t found_count_ = 0;
};

} // namespace weft::detail
