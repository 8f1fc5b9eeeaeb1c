#pragma once

#include <weft/engine/graph/stage.hpp>

// The bookkeeping of a walk through bands: which box of each value a band needs, and how much of that is there from
// the band before. Planning walks without running anything, and so learns exactly what a run will hold and compute.
namespace weft::detail {

/// How one run holds a value.
template <std::size_t Rank>
struct Holding {
    const Node<Rank>* node = nullptr;
    /// Of memory, or of a whole value.
    Array<Rank> array;
    /// All that the run reads of it.
    Box<Rank> total;
    /// How many inputs of stages it is, and how many of those are in the phase that is being planned.
    std::size_t readers = 0;
    std::size_t phase_readers = 0;
    /// The last of those stages, and which of its inputs this is.
    const Holding* reader = nullptr;
    std::size_t port = 0;
    /// Computed once, in a phase of its own. Any other result slides with the bands of its readers' phase.
    bool is_whole = false;
    /// Whether it depends on an input that is also the output.
    bool reads_output = false;
    /// So many axes, from 0, must be one run, for its stage or a reader.
    std::size_t row_axes = 0;
    /// The bytes after it that a reader may touch.
    Index slack = 0;
    /// What its stage takes for itself while it runs.
    Index scratch_bytes = 0;

    /// For a value that is written straight into its one reader's result.
    std::optional<Shape<Rank>> place;
    /// Set once that place has proved not to suit its stage.
    bool needs_buffer = false;
    /// For one with a buffer: its extents, the axis along which it keeps rows, and where it lies in a worker's scratch.
    Shape<Rank> capacity{};
    std::size_t slide_axis = no_axis;
    Index offset = 0;
    /// The elements that its stage writes in all the bands.
    Index computed = 0;

    const Stage<Rank>& stage() const { return *node->stage; }
    bool slides() const { return node->stage != nullptr && !is_whole; }
    /// Whether its one reader passes over rows of it.
    bool is_skimmed() const { return readers == 1 && port == 0 && reader->stage().traits.skipping_axis != no_axis; }
    /// Whether its one reader can turn it into the result where it lies. Skimming may run a row twice.
    bool may_be_written_over() const {
        return readers == 1 && reader->stage().traits.works_in_place && !(reader->slides() && reader->is_skimmed());
    }

    /// What a run on `work` reads of input k, with all that the stage of that input makes together.
    Box<Rank> needs(std::size_t k, const Box<Rank>& work) const {
        Box<Rank> read = stage().needs(k, work, node->inputs);
        const Node<Rank>& input = *node->inputs[k];
        if (input.stage == nullptr || read.empty()) {
            return read;
        }
        const StageTraits& traits = input.stage->traits;
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            if (traits.is_whole_on(axis)) {
                read = read.with(axis, 0, input.array.extents[axis]);
            } else if (const Index side = axis < 2 ? traits.block[axis] : 1; side > 1) {
                read = read.with(axis, read.start[axis] / side * side,
                                 std::min(round_up(read.end[axis], side), input.array.extents[axis]));
            }
        }
        return read;
    }
};

/// A value in the present band.
template <std::size_t Rank>
struct Band {
    Box<Rank> needed;
    /// The parts of that which are there already, and which its stage must write.
    Box<Rank> kept;
    Box<Rank> fresh;
    /// What the stage is run on; empty if it rests.
    Box<Rank> work;
    /// What the buffer holds after the band.
    Box<Rank> held;
    /// The coordinate of the buffer's first row.
    Index base = 0;
    Array<Rank> array;
};

/// A stage whose result is whole, and the stages that slide with its bands.
template <std::size_t Rank>
struct Phase {
    /// That root first, and each value after its readers.
    std::span<Holding<Rank>*> members;
    Box<Rank> work;
    /// A band's extents, and the axis along which bands follow each other first.
    Shape<Rank> band{};
    std::size_t walk_axis = 0;
    /// Along axes 0 and 1, bands meet at multiples of these, so that they cut no stage's blocks.
    Shape<2> grid{1, 1};
    std::size_t split_axis = 0;
    std::size_t parts = 1;
    std::size_t workers = 1;
    /// The scratch of each worker, which starts with the root's state, and then what any stage takes while it runs.
    Index bytes = 0;
    Index state_bytes = 0;
    bool streaming = false;

    Holding<Rank>& root() const { return *members[0]; }
};

/// Rows are kept by moving them, so the buffer has their axis outermost. That must not scatter short runs.
template <std::size_t Rank>
bool can_slide(const Box<Rank>& box, std::size_t axis) {
    const Shape<Rank> extents = box.extents();
    Index below = 1;
    Index above = 1;
    for (std::size_t other = 0; other < Rank; ++other) {
        (other < axis ? below : above) *= other == axis ? 1 : extents[other];
    }
    return below >= 64 || above == 1;
}

/// Whether so many rows are kept that they had better stay where they are, in a buffer with room to spare.
template <std::size_t Rank>
bool is_worth_leaving(const Band<Rank>& band, std::size_t axis) {
    return 2 * band.kept.extent(axis) > band.fresh.extent(axis);
}

/// Splits what is needed of a value into what is kept and what is fresh.
template <std::size_t Rank>
void find_fresh(Holding<Rank>& value, Band<Rank>& band) {
    const Box<Rank>& needed = band.needed;
    const Box<Rank> overlap = needed & band.held;
    band.kept = {};
    band.fresh = needed;
    if (!overlap.empty() && overlap == needed) {
        band.fresh = {};
        return;
    }
    for (std::size_t axis = 0; axis < Rank && !overlap.empty(); ++axis) {
        const bool moves_on = overlap.start[axis] == needed.start[axis];
        if (band.held.with(axis, needed.start[axis], needed.end[axis]) == needed &&
            (moves_on || overlap.end[axis] == needed.end[axis]) &&
            (value.slide_axis == axis || value.slide_axis == no_axis) && axis >= value.row_axes &&
            can_slide(needed, axis)) {
            // Only planning finds the axis, so the workers write nothing here.
            if (value.slide_axis != axis) {
                value.slide_axis = axis;
            }
            band.kept = overlap;
            band.fresh = moves_on ? needed.with(axis, overlap.end[axis], needed.end[axis])
                                  : needed.with(axis, needed.start[axis], overlap.start[axis]);
        }
    }
    band.held = value.place ? Box<Rank>() : needed;
}

/// Works out a band from the root back to the inputs. `bands` and `values` are by the nodes' numbers.
template <std::size_t Rank>
void enter_band(const Phase<Rank>& phase, std::span<Holding<Rank>> values, std::span<Band<Rank>> bands,
                const Box<Rank>& box) {
    for (Holding<Rank>* const value : phase.members) {
        Band<Rank>& band = bands[value->node->number];
        band.work = band.fresh = value->is_whole ? box : Box<Rank>();
        if (!value->is_whole && !band.needed.empty()) {
            find_fresh(*value, band);
            band.work = band.fresh.empty() ? band.fresh : value->stage().work_for(band.fresh);
            if (value->is_skimmed() && !band.fresh.empty()) {
                const Box<Rank>& read = bands[value->reader->node->number].work;
                const std::size_t axis = value->reader->stage().traits.skipping_axis;
                band.held = value->reader->needs(0, read.with(axis, read.end[axis] - 1, read.end[axis]));
            }
        }
        band.needed = {};
        for (std::size_t k = 0; k < value->node->inputs.size() && !band.work.empty(); ++k) {
            if (const std::size_t input = value->node->inputs[k]->number; values[input].slides()) {
                bands[input].needed = bands[input].needed | value->needs(k, band.work);
            }
        }
    }
}

/// Calls body(box) for each band of one of the phase's parts, having entered it.
template <std::size_t Rank, class Body>
void for_each_band(const Phase<Rank>& phase, std::size_t part, std::span<Holding<Rank>> values,
                   std::span<Band<Rank>> bands, const Body& body) {
    for (const Holding<Rank>* const value : phase.members) {
        bands[value->node->number].held = {};
        // A reader whose band lies wholly in its padding sees this before the value has any rows.
        bands[value->node->number].array = value->array;
    }
    const Box<Rank> own = phase.work.part(phase.split_axis, part, phase.parts);
    Box<Rank> on_grid = own;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        on_grid.start[axis] -= phase.band[axis] < own.extent(axis) ? own.start[axis] % phase.grid[axis] : 0;
    }
    const auto enter = [&](const Box<Rank>& box) {
        enter_band(phase, values, bands, box & own);
        body();
    };
    for_each_part(on_grid, phase.band, enter, phase.walk_axis);
}

} // namespace weft::detail
