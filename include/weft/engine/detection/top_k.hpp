#pragma once

#include <weft/core/detection_options.hpp>
#include <weft/engine/detection/selector.hpp>

namespace weft::detail {

/// The loops for scores of one type.
struct ScoreLoops {
    const SelectionLoops* selection;
    const TensorCopies* copies;
    KeyLoop make_keys;
    Index element_size;
    bool has_nan;
};

constexpr Fault check_top(Index k, Index length, TopOrder order) {
    if (order != TopOrder::largest && order != TopOrder::smallest) {
        return {"the order is {}; wanted largest or smallest", {static_cast<Index>(order)}};
    }
    return k < 0 || k > length ? Fault{"k is {}; wanted 0 to the axis's {} elements", {k, length}}
                               : check_key_count(length);
}

/// Writes values, and their indices in 4 or 8 bytes. It writes all of its axis, whatever a box says there.
class TopKStage final : public TensorStage {
public:
    TopKStage(const ScoreLoops& loops, const TensorExtents& input, std::size_t axis, TopOrder order)
        : TensorStage(
              {.undivided_axes = std::uint64_t{1} << axis, .spanned_axes = std::uint64_t{1} << axis, .effort = 4}),
          loops_(loops), axis_(axis), length_(input[axis]), lines_(TensorBox{{}, input}.with(axis, 0, 1).count()),
          order_(order == TopOrder::largest ? KeyOrder{0, INT32_MAX} : KeyOrder{-1, lowest_key}) {}

    TensorBox needs(std::size_t /*k*/, TensorBox box, Inputs /*inputs*/) const override {
        return box.with(axis_, 0, length_);
    }

    Index prepare(Arena& /*arena*/, const TensorBox& /*total*/) const override {
        return bytes_taken_by([this](Arena& arena) { static_cast<void>(tools_in(arena)); });
    }

    void run(const TensorRun& run) const override {
        Arena arena = arena_over(run.scratch);
        Tools tools = tools_in(arena);
        const TensorArray values = along_lines(run.outputs[0]);
        const TensorArray indices = along_lines(run.outputs[1]);
        const std::array copiers{copy_best<1>, copy_best<2>, copy_best<4>};
        const auto copy = copiers[static_cast<std::size_t>(loops_.element_size / 2)];
        TensorBox box = run.box.with(axis_, run.box.start[0], run.box.end[0]).with(0, 0, length_);
        tools.reader.for_each(along_lines(run.inputs[0]), box, [&](const std::byte* line, const TensorExtents& at) {
            loops_.make_keys(line, length_, tools.selector.keys, order_);
            copy(tools.selector.best(length_, values.extents[0]), line, {values.at(at), values.strides[0]},
                 {indices.at(at), indices.strides[0]}, indices.element_size);
        });
    }

private:
    struct Tools {
        Selector selector;
        LineReader reader;
    };

    Tools tools_in(Arena& arena) const {
        return {{*loops_.selection, arena, length_}, {*loops_.copies, arena, length_, lines_, loops_.element_size}};
    }

    TensorArray along_lines(TensorArray array) const {
        std::swap(array.extents[0], array.extents[axis_]);
        std::swap(array.strides[0], array.strides[axis_]);
        return array;
    }

    template <Index Size>
    static void copy_best(std::span<const Ranked> best, const std::byte* line, PitchedRows values, PitchedRows indices,
                          Index index_size) {
        for (Index place = 0; const Ranked one : best) {
            const Index index = one.index;
            std::memcpy(values.at(place), line + index * Size, Size);
            index_size == 4 ? std::memcpy(indices.at(place), &one.index, 4) : std::memcpy(indices.at(place), &index, 8);
            ++place;
        }
    }

    ScoreLoops loops_;
    std::size_t axis_;
    Index length_;
    Index lines_;
    KeyOrder order_;
};

/// From scores {classes, rows} and 32-bit targets {rows} to a byte for each row.
class InTopKStage final : public TensorStage {
public:
    InTopKStage(const ScoreLoops& loops, const TensorExtents& scores, Index k, bool has_signed_targets)
        : TensorStage({.whole_input = 1}), loops_(loops), classes_(scores[0]), rows_(scores[1]), k_(k),
          has_signed_targets_(has_signed_targets) {}

    static constexpr Fault check_shapes(const TensorExtents& scores, const TensorExtents& targets, Index k) {
        if (k < 0) {
            return {"k is {}; wanted 0 or more", {k}};
        }
        return targets[0] != scores[1]
                   ? Fault{"there are {} targets; wanted one for each of {} rows", {targets[0], scores[1]}}
                   : check_key_count(scores[0]);
    }

    TensorBox needs(std::size_t k, TensorBox box, Inputs inputs) const override {
        return k == 1 ? inputs[1]->array.box() : lines_of(box);
    }

    Index prepare(Arena& /*arena*/, const TensorBox& /*total*/) const override {
        return bytes_taken_by([this](Arena& arena) { static_cast<void>(tools_in(arena)); });
    }

    Fault check(std::span<const TensorArray> inputs) const override {
        for (Index row = 0; row < rows_; ++row) {
            if (const Index target = target_of(inputs[1], row); target < 0 || target >= classes_) {
                return {"target {} is {}; wanted one of the {} classes, from 0", {row, target, classes_}};
            }
        }
        return {};
    }

    void run(const TensorRun& run) const override {
        Arena arena = arena_over(run.scratch);
        const Tools tools = tools_in(arena);
        tools.reader.for_each(run.inputs[0], lines_of(run.box), [&](const std::byte* line, const TensorExtents& at) {
            loops_.make_keys(line, classes_, tools.keys, {});
            const Key own = tools.keys[target_of(run.inputs[1], at[1])];
            const bool is_nan = loops_.has_nan && own == lowest_key;
            *run.outputs[0].at({at[1]}) =
                !is_nan && loops_.selection->count_above(tools.keys, classes_, own) < k_ ? std::byte{1} : std::byte{0};
        });
    }

private:
    struct Tools {
        Key* keys;
        LineReader reader;
    };

    Tools tools_in(Arena& arena) const {
        return {take_room<Key>(arena, round_up(classes_, key_block)),
                {*loops_.copies, arena, classes_, rows_, loops_.element_size}};
    }

    TensorBox lines_of(const TensorBox& box) const {
        return box.with(1, box.start[0], box.end[0]).with(0, 0, classes_);
    }

    Index target_of(const TensorArray& targets, Index row) const {
        const auto bits = *reinterpret_cast<const std::uint32_t*>(targets.at({row}));
        return has_signed_targets_ ? Index{static_cast<std::int32_t>(bits)} : Index{bits};
    }

    ScoreLoops loops_;
    Index classes_;
    Index rows_;
    Index k_;
    bool has_signed_targets_;
};

} // namespace weft::detail
