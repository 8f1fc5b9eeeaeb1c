#pragma once

#include <weft/core/cache.hpp>
#include <weft/engine/graph/bands.hpp>
#include <weft/engine/graph/graph.hpp>

// Plans one run of a graph: its phases, their bands, and the memory of every value.
namespace weft::detail {

/// What the values of one band should take together, to stay in the second-level cache.
inline constexpr Index band_bytes = Index{192} * 1024;
/// Results that take no more than this together are all held whole, since planning bands would cost more than it saves.
inline constexpr Index small_graph_bytes = Index{64} * 1024;

/// Chooses the extents of a phase's bands, of about `wanted` elements. `order` lists the axes, innermost first.
template <std::size_t Rank>
void choose_bands(Phase<Rank>& phase, const std::array<std::size_t, Rank>& order, Index wanted, Index wanted_rows) {
    constexpr Index longest_row = 65536;
    const StageTraits& traits = phase.root().stage().traits;
    const Shape<Rank> extents = phase.work.extents();
    Shape<Rank>& band = phase.band;
    const auto step_on = [&](std::size_t axis) {
        const Index side = axis < 2 ? phase.grid[axis] : 1;
        return axis == traits.folded_axis ? traits.fold_step : side;
    };
    // A few channels or planes stay together, since the stages before them make them together.
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        const bool is_whole = traits.is_whole_on(axis) || has_bit(traits.spanned_axes, axis) ||
                              (extents[axis] <= 4 && !traits.is_ordered);
        band[axis] = is_whole ? extents[axis] : std::min(step_on(axis), extents[axis]);
    }
    phase.walk_axis = 0;
    for (bool is_row = true; const std::size_t axis : order) {
        const Index others = element_count(band) / band[axis];
        const Index step = step_on(axis);
        const bool has_rows = wanted_rows > 1 && is_row && others * extents[axis] < element_count(extents);
        if (others * extents[axis] <= wanted || band[axis] == extents[axis] ||
            (has_rows && extents[axis] <= longest_row)) {
            is_row = is_row && extents[axis] <= 4;
            band[axis] = extents[axis];
        } else if (has_rows && !traits.is_ordered) {
            is_row = false;
            band[axis] = round_up(longest_row / 8, step);
        } else {
            const Index rows = std::clamp<Index>(8 * longest_row / others, 1, wanted_rows);
            const Index granule = is_row && others <= 4 && wanted >= 1024 ? 64 : rows;
            band[axis] = round_up(std::max<Index>(wanted / others / granule, 1) * granule, step);
            phase.walk_axis = axis;
            break;
        }
    }
    if (traits.folded_axis != no_axis && band[traits.folded_axis] < extents[traits.folded_axis]) {
        phase.walk_axis = traits.folded_axis;
    }
}

template <std::size_t Rank>
class Schedule {
public:
    /// Check the arena afterwards. The graph's last value is the result.
    Schedule(const Graph<Rank>& graph, Arena& arena)
        : values(arena.make<Holding<Rank>>(graph.size())), fastest_axis(graph.fastest_axis), arena_(arena) {
        for (const Node<Rank>* node = graph.last; node != nullptr && !values.empty(); node = node->previous) {
            values[node->number].node = node;
            values[node->number].array = node->array;
            values[node->number].row_axes = node->stage == nullptr ? 0 : node->stage->traits.row_axes;
        }
    }

    /// Finds all that the run reads of each value, for a non-empty box of the result.
    void find_totals(const Box<Rank>& box) {
        values.back().total = box;
        values.back().is_whole = true;
        for (std::size_t number = values.size(); number-- > 0;) {
            const Holding<Rank>& value = values[number];
            for (std::size_t k = 0; k < value.node->inputs.size() && !value.total.empty(); ++k) {
                Holding<Rank>& input = values[value.node->inputs[k]->number];
                input.total = input.total | value.needs(k, value.stage().work_for(value.total));
                ++input.readers;
                input.row_axes = std::max(input.row_axes, value.stage().traits.input_row_axes);
                input.slack = std::max(input.slack, value.stage().traits.input_slack);
                if (input.node->stage != nullptr) {
                    input.is_whole |= k == value.stage().traits.whole_input || input.stage().traits.is_ordered;
                }
            }
            most_inputs = std::max(most_inputs, value.node->inputs.size());
        }
    }

    /// Plans the phases from the last back, and returns the bytes that their values and workers take.
    Index plan(std::size_t threads) {
        const std::span<Phase<Rank>> room = arena_.make<Phase<Rank>>(count_stages());
        std::span<Holding<Rank>*> free_members = arena_.make<Holding<Rank>*>(room.size());
        const bool is_small = threads <= 1 && has_small_results();
        bands_ = arena_.make<Band<Rank>>(room.size() > 1 && !is_small ? values.size() : 0);
        for (Holding<Rank>& value : values) {
            if (value.node->stage != nullptr && !value.total.empty() && !arena_.is_full()) {
                value.is_whole |= is_small;
                value.scratch_bytes = round_up(std::min(value.stage().prepare(arena_, value.total), largest_array), 64);
            }
        }
        Index whole_bytes = 0;
        Index worker_bytes = 0;
        for (std::size_t number = values.size(); number-- > 0 && !arena_.is_full();) {
            Holding<Rank>& root = values[number];
            if (!root.is_whole || root.total.empty()) {
                continue;
            }
            if (number + 1 < values.size()) {
                root.total = root.stage().traits.is_ordered ? root.stage().work_for(root.total) : root.total;
                root.offset = whole_bytes;
                whole_bytes = std::min(whole_bytes + hold_whole(root), largest_array);
            }
            phases = room.first(phases.size() + 1);
            Phase<Rank>& phase = phases.back();
            do {
                phase.members = gather_members(root, free_members);
                phase.work = root.stage().work_for(root.total);
                if (!is_small) {
                    divide(phase, threads);
                }
            } while (!try_sliding(phase));
            free_members = free_members.subspan(phase.members.size());
            worker_bytes = std::max(worker_bytes, saturating_product(phase.bytes, static_cast<Index>(phase.workers)));
        }
        workers_offset = whole_bytes;
        return saturating_sum(whole_bytes, worker_bytes);
    }

    /// By the nodes' numbers.
    std::span<Holding<Rank>> values;
    /// The last to run comes first.
    std::span<Phase<Rank>> phases;
    std::size_t fastest_axis;
    std::size_t most_inputs = 0;
    /// Where the workers' scratch starts, after the whole values.
    Index workers_offset = 0;

private:
    std::size_t count_stages() const {
        return static_cast<std::size_t>(std::count_if(values.begin(), values.end(),
                                                      [](const auto& value) { return value.node->stage != nullptr; }));
    }

    bool has_small_results() const {
        Index bytes = 0;
        for (const Holding<Rank>& value : values) {
            if (value.node->stage != nullptr) {
                const bool has_parts = value.stage().traits.fixed_parts > 1;
                bytes = saturating_sum(
                    bytes, has_parts ? too_large : saturating_product(value.total.count(), value.array.element_size));
            }
        }
        return bytes <= small_graph_bytes;
    }

    /// Returns the scratch that it takes, which is none if the last stage can find it in the output.
    Index hold_whole(Holding<Rank>& value) const {
        const Holding<Rank>& result = values.back();
        if (value.reader == &result && value.may_be_written_over() && value.total == result.total &&
            value.stage().traits.folded_axis == no_axis && has_dense_rows(result.array, placed_row_axes(value))) {
            value.array = result.array;
            value.place = Shape<Rank>{};
            return 0;
        }
        return round_up(lay_out(value.array, value.total.extents(), fastest_axis) + value.slack, 64);
    }

    /// A value that is read again had better lie in a buffer than be scattered.
    static std::size_t placed_row_axes(const Holding<Rank>& value) {
        return std::max<std::size_t>(value.row_axes, value.may_be_written_over() ? 1 : 0);
    }

    /// Where a sliding value can go in its reader's result.
    static std::optional<Shape<Rank>> place_for(const Holding<Rank>& value) {
        if (value.readers != 1 || value.needs_buffer) {
            return std::nullopt;
        }
        return value.may_be_written_over() ? Shape<Rank>{}
                                           : value.reader->stage().place_of(value.port, value.reader->node->inputs);
    }

    /// The root, and the values that only it and other members read. One that another phase reads too becomes whole.
    std::span<Holding<Rank>*> gather_members(Holding<Rank>& root, std::span<Holding<Rank>*> room) {
        std::size_t count = 0;
        for (std::size_t number = root.node->number + 1; number-- > 0;) {
            Holding<Rank>& value = values[number];
            const std::size_t readers = std::exchange(value.phase_readers, 0);
            value.is_whole |= value.slides() && readers > 0 && readers < value.readers;
            if (&value != &root && (readers == 0 || !value.slides() || value.total.empty())) {
                continue;
            }
            room[count++] = &value;
            for (std::size_t k = 0; k < value.node->inputs.size(); ++k) {
                Holding<Rank>& input = values[value.node->inputs[k]->number];
                ++input.phase_readers;
                input.reader = &value;
                input.port = k;
            }
        }
        return room.first(count);
    }

    /// Those that the run reads or writes.
    static Index bytes_of(const Holding<Rank>& value) {
        Index count = value.total.count();
        if (value.slides() && value.is_skimmed()) {
            const Box<Rank>& read = value.reader->total;
            const std::size_t axis = value.reader->stage().traits.skipping_axis;
            const Box<Rank> row = value.reader->needs(0, read.with(axis, read.start[axis], read.start[axis] + 1));
            count = std::min(count, saturating_product(row.count(), read.extent(axis)));
        }
        return std::min(saturating_product(count, value.array.element_size), largest_array >> 20);
    }

    /// Skipped rows take no room in the cache, but they do in a buffer, which must stay a few bands' worth.
    static Index held_bytes_of(const Holding<Rank>& value) {
        const Index spanned = saturating_product(value.total.count(), value.array.element_size);
        return std::max(bytes_of(value), std::min(spanned / 3, largest_array >> 20));
    }

    /// The bytes of the whole values that a phase reads and writes, each once however many stages read it.
    Index footprint_of(const Phase<Rank>& phase) const {
        Index bytes = bytes_of(phase.root());
        for (const Holding<Rank>* const value : phase.members) {
            for (std::size_t k = 0; k < value->node->inputs.size(); ++k) {
                const Holding<Rank>& input = values[value->node->inputs[k]->number];
                bytes += !input.slides() && input.reader == value && input.port == k ? bytes_of(input) : 0;
            }
        }
        return bytes;
    }

    /// Skipping reaches only one stage back. Behind that, the gaps must fall between bands, which are then one row of
    /// the reader: this many elements, or 0 if there is no need.
    Index skimmed_row(const Phase<Rank>& phase) const {
        for (const Holding<Rank>* const value : phase.members.subspan(1)) {
            const auto slides = [&](const Node<Rank>* input) { return values[input->number].slides(); };
            if (value->is_skimmed() && std::ranges::any_of(value->node->inputs, slides)) {
                const Box<Rank>& read = value->reader->total;
                Index row = 1;
                for (std::size_t axis = 0; axis < value->reader->stage().traits.skipping_axis; ++axis) {
                    row *= read.extent(axis);
                }
                return row * value->array.element_size >= 512 ? row : 0;
            }
        }
        return 0;
    }

    /// `effort` is the bytes of a copy that would take as long as the phase.
    static void share_out(Phase<Rank>& phase, Index effort, std::size_t threads) {
        const StageTraits& traits = phase.root().stage().traits;
        Shape<Rank> shared = phase.work.extents();
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            const bool is_short = shared[axis] <= 4 && phase.members.size() > 1 && traits.fixed_parts == 0;
            const bool is_undivided = traits.is_whole_on(axis) || has_bit(traits.undivided_axes, axis);
            shared[axis] = is_short || is_undivided ? 1 : shared[axis];
        }
        const std::size_t worth = std::clamp<std::size_t>(static_cast<std::size_t>(effort / bytes_worth_a_thread), 1,
                                                          std::max<std::size_t>(threads, 1));
        phase.parts = traits.fixed_parts == 0 ? worth : traits.fixed_parts;
        phase.split_axis = axis_to_split(shared, phase.parts);
        phase.parts = std::min(phase.parts, static_cast<std::size_t>(shared[phase.split_axis]));
        phase.workers = std::min(phase.parts, worth);
    }

    /// Cuts a phase into parts for the threads, and those into bands.
    void divide(Phase<Rank>& phase, std::size_t threads) const {
        const Holding<Rank>& root = phase.root();
        const StageTraits& traits = root.stage().traits;
        Index held = 0;
        Index effort = 0;
        Index wanted_rows = 1;
        // Other roots decide where they are cut.
        const bool is_free = !traits.is_ordered && traits.folded_axis == no_axis && traits.fixed_parts == 0;
        phase.grid = {1, 1};
        for (Holding<Rank>* const value : phase.members) {
            if (value != &root) {
                value->place = place_for(*value);
            }
            Index traffic = bytes_of(*value);
            for (const Node<Rank>* const input : value->node->inputs) {
                traffic += bytes_of(values[input->number]);
            }
            held += value != &root && value->place ? 0 : held_bytes_of(*value);
            effort += traffic * value->stage().traits.effort;
            wanted_rows = std::max(wanted_rows, value->stage().traits.wanted_rows);
            phase.grid = is_free ? std::max(phase.grid, value->stage().traits.block) : phase.grid;
        }
        phase.streaming = should_stream(footprint_of(phase));
        share_out(phase, effort, threads);

        phase.band = phase.work.extents();
        phase.state_bytes = 0;
        if (phase.members.size() > 1) {
            const bool follows_memory = !traits.is_ordered && traits.folded_axis == no_axis;
            const auto order = order_by<Rank>(Rank, [&](std::size_t axis) {
                return follows_memory ? magnitude_of(root.array.strides[axis])
                                      : static_cast<Index>((axis + Rank - fastest_axis) % Rank);
            });
            if (const Index row = skimmed_row(phase); row > 0) {
                choose_bands(phase, order, row, 1);
            } else if (held > band_bytes) {
                choose_bands(phase, order,
                             std::max<Index>(phase.work.count() / divide_rounding_up(held, band_bytes), 1),
                             wanted_rows);
            }
            phase.state_bytes = round_up(root.stage().state_bytes(phase.band), 64);
        }
    }

    /// Walks the bands to size the buffers. If a value had better be held otherwise, it says so of the last, and fails.
    bool try_sliding(Phase<Rank>& phase) {
        const auto sliding = phase.members.subspan(1);
        for (Holding<Rank>* const value : sliding) {
            value->capacity = {};
            value->slide_axis = no_axis;
            value->computed = 0;
        }
        for (std::size_t part = 0; part < phase.parts && !sliding.empty(); ++part) {
            for_each_band(phase, part, values, bands_, [&] {
                for (Holding<Rank>* const value : sliding) {
                    note_band(*value, bands_[value->node->number]);
                }
            });
        }
        phase.bytes =
            phase.state_bytes + std::ranges::max(phase.members, {}, &Holding<Rank>::scratch_bytes)->scratch_bytes;
        for (Holding<Rank>* const value : sliding) {
            if (value->place && !suits_its_place(*value)) {
                value->needs_buffer = true;
                return false;
            }
            if (!slides_well(*value)) {
                value->is_whole = true;
                value->place.reset();
                return false;
            }
            value->offset = phase.bytes;
            const Index bytes =
                value->place ? 0 : lay_out(value->array, value->capacity, fastest_axis, value->slide_axis);
            phase.bytes = std::min(phase.bytes + round_up(bytes + value->slack, 64), largest_array);
        }
        return true;
    }

    /// Gives a placed value the strides of its reader, which has its own by now.
    static bool suits_its_place(Holding<Rank>& value) {
        value.array.strides = value.reader->array.strides;
        return !value.needs_buffer && has_dense_rows(value.array, placed_row_axes(value));
    }

    void note_band(Holding<Rank>& value, const Band<Rank>& band) const {
        if (band.work.empty()) {
            return;
        }
        for (std::size_t axis = 0; value.place && axis < Rank; ++axis) {
            const Box<Rank>& host = bands_[value.reader->node->number].work;
            const Index start = (*value.place)[axis];
            value.needs_buffer |= value.stage().traits.is_whole_on(axis) &&
                                  (start < host.start[axis] || start + value.array.extents[axis] > host.end[axis]);
        }
        Shape<Rank> extents = (band.kept | band.fresh).extents();
        if (const std::size_t axis = value.slide_axis; !band.kept.empty() && is_worth_leaving(band, axis)) {
            extents[axis] += 2 * band.kept.extent(axis);
        }
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            value.capacity[axis] = std::max(value.capacity[axis], extents[axis]);
        }
        value.computed = saturating_sum(value.computed, band.fresh.count());
    }

    bool slides_well(const Holding<Rank>& value) const {
        const Index needed = value.total.count();
        if (value.computed - needed > needed / 16) {
            return false;
        }
        // A buffer that outgrows the cache and holds most of the value saves nothing, yet its kept rows must be moved.
        const Index buffered = element_count(value.capacity);
        if (value.slide_axis != no_axis && buffered > needed / 2 &&
            buffered > 8 * band_bytes / value.array.element_size) {
            return false;
        }
        // Whole, it can lie in the output.
        if (value.may_be_written_over() && !value.place && buffered >= needed) {
            return false;
        }
        // A reduction that is the root takes its input band by band too.
        const Index work = value.stage().work_for({{}, value.capacity}).count();
        if (value.stage().traits.folded_axis != no_axis && values[value.node->inputs[0]->number].slides() &&
            work > 2 * band_bytes) {
            return false;
        }
        // Bands that cut across the rows, as those of a transpose do, would leave runs too short for any loop.
        Index run = 1;
        for (std::size_t turn = 0; turn < Rank && run * value.array.element_size < 512; ++turn) {
            const std::size_t axis = (fastest_axis + turn) % Rank;
            run *= value.capacity[axis];
            if (value.capacity[axis] < value.total.extent(axis)) {
                return run * value.array.element_size >= 512 || element_count(value.capacity) <= 4 * run;
            }
        }
        return true;
    }

    Arena& arena_;
    std::span<Band<Rank>> bands_;
};

} // namespace weft::detail
