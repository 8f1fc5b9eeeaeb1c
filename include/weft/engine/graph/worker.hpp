#pragma once

#include <weft/engine/graph/bands.hpp>

#include <cstring>

namespace weft::detail {

/// Runs parts of a phase on one thread: each stage once for each band, on the rows that are new.
template <std::size_t Rank>
struct Worker {
    const Phase<Rank>& phase;
    /// By the nodes' numbers.
    std::span<Holding<Rank>> values;
    std::span<Band<Rank>> bands;
    /// Room for any stage's inputs.
    std::span<Array<Rank>> inputs;
    std::span<const Array<Rank>> outputs;
    std::byte* scratch;

    void run(std::size_t part) const {
        if (phase.members.size() == 1) {
            run_stage(phase.root(), phase.work.part(phase.split_axis, part, phase.parts), part);
            return;
        }
        for_each_band(phase, part, values, bands, [&] {
            for (const Holding<Rank>* const value : phase.members.subspan(1)) {
                make_room(*value, band_of(*value));
            }
            for (std::size_t k = phase.members.size(); k-- > 0;) {
                const Holding<Rank>& value = *phase.members[k];
                if (const Box<Rank>& work = band_of(value).work; !work.empty()) {
                    k > 0 && value.is_skimmed() ? run_rows_that_are_read(value) : run_stage(value, work, part);
                }
            }
        });
    }

private:
    Band<Rank>& band_of(const Holding<Rank>& value) const { return bands[value.node->number]; }

    std::span<const Array<Rank>> results_of(const Holding<Rank>& value) const {
        return value.is_whole ? outputs : std::span<const Array<Rank>>(&band_of(value).array, 1);
    }

    /// Gives a value the address at which its fresh rows continue those that it keeps.
    void make_room(const Holding<Rank>& value, Band<Rank>& band) const {
        if (band.work.empty()) {
            return;
        }
        if (value.place) {
            const Array<Rank>& host = results_of(*value.reader)[0];
            band.array = value.array;
            band.array.first = host.at(*value.place);
            band.array.strides = host.strides;
            return;
        }
        std::byte* const buffer = scratch + value.offset;
        const Box<Rank> needed = band.kept | band.fresh;
        Shape<Rank> corner = needed.start;
        if (const std::size_t axis = value.slide_axis; axis != no_axis) {
            const Index rows = value.capacity[axis];
            const Index pitch = value.array.strides[axis];
            if (!band.kept.empty()) {
                const bool fits = needed.start[axis] >= band.base && needed.end[axis] <= band.base + rows;
                const Index moved =
                    band.kept.start[axis] == needed.start[axis] ? corner[axis] : needed.end[axis] - rows;
                corner[axis] = fits && is_worth_leaving(band, axis) ? band.base : moved;
                if (corner[axis] != band.base) {
                    std::memmove(buffer + (band.kept.start[axis] - corner[axis]) * pitch,
                                 buffer + (band.kept.start[axis] - band.base) * pitch,
                                 static_cast<std::size_t>(band.kept.extent(axis) * pitch));
                }
            }
            band.base = corner[axis];
        }
        band.array = value.array;
        band.array.first = buffer - offset_at(corner, value.array.strides);
    }

    void run_stage(const Holding<Rank>& value, const Box<Rank>& work, std::size_t part = 0) const {
        const std::span<Array<Rank>> own = inputs.first(value.node->inputs.size());
        for (std::size_t k = 0; k < own.size(); ++k) {
            const Holding<Rank>& input = values[value.node->inputs[k]->number];
            own[k] = input.slides() && !input.total.empty() ? band_of(input).array : input.array;
        }
        const Holding<Rank>* writer = &value;
        while (writer->slides() && writer->place && !writer->may_be_written_over()) {
            writer = writer->reader;
        }
        value.stage().run({results_of(value), own, work, writer->is_whole && phase.streaming,
                           value.is_whole && phase.state_bytes > 0 ? scratch : nullptr, part,
                           scratch + phase.state_bytes});
    }

    /// Joins what the reader needs for each of its rows into runs without a gap.
    void run_rows_that_are_read(const Holding<Rank>& value) const {
        const Box<Rank>& read = band_of(*value.reader).work;
        const std::size_t axis = value.reader->stage().traits.skipping_axis;
        Box<Rank> pending;
        const auto flush = [&] {
            if (!pending.empty()) {
                run_stage(value, value.stage().work_for(pending));
            }
        };
        for (Index row = read.start[axis]; row < read.end[axis]; ++row) {
            const Box<Rank> next = value.reader->needs(0, read.with(axis, row, row + 1)) & band_of(value).fresh;
            if (pending.touches(next)) {
                pending = pending | next;
            } else if (!next.empty()) {
                flush();
                pending = next;
            }
        }
        flush();
    }
};

} // namespace weft::detail
