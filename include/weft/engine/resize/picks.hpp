#pragma once

#include <weft/engine/resize/plan.hpp>
#include <weft/simd/resampling.hpp>

// Fills registers with any bytes of a row, by lookups in a few windows of it. Resizing picks the same from every row.
namespace weft::detail::inline WEFT_ISA {

inline constexpr Index pick_bytes = simd::register_bytes;

class Picks {
public:
    using Places = std::array<Index, simd::register_bytes>;

    /// One lookup for every register. A register is the union of those of all the layers.
    struct Layer {
        std::byte* indices;
        Index* starts;

        WEFT_IN_LOOP simd::Bytes pick(const std::byte* row, Index number) const {
            return simd::pick_bytes(row, starts + number * Index{simd::windows},
                                    simd::load(indices + number * pick_bytes));
        }
    };

    Picks(Index registers, Index row_bytes)
        : registers_(registers), last_start_(std::max<Index>(row_bytes - simd::window_bytes, 0)) {}

    /// Says where in the row each byte of a register lies. False if the arena is full.
    bool set(Index number, Places places, Arena& arena) {
        for (std::size_t window = 0; window < simd::windows; ++window) {
            Index* const own = &places[window * window_lanes];
            for (std::size_t layer = 0, left = window_lanes; left > 0; ++layer) {
                if (layer == count_ && !add_layer(arena)) {
                    return false;
                }
                const Index start = std::min(*std::min_element(own, own + window_lanes), last_start_);
                layers_[layer].starts[number * Index{simd::windows} + static_cast<Index>(window)] = start;
                std::byte* const indices = layers_[layer].indices + number * pick_bytes + window * window_lanes;
                for (std::size_t lane = 0; lane < window_lanes; ++lane) {
                    const bool is_inside = own[lane] - start < simd::window_bytes;
                    indices[lane] = static_cast<std::byte>(is_inside ? own[lane] - start : simd::no_byte);
                    own[lane] = is_inside ? too_large : own[lane];
                    left -= is_inside ? 1 : 0;
                }
            }
        }
        return true;
    }

    /// Calls body(pick), where pick(row, number) gives a register. Few layers are unrolled.
    template <class Body>
    WEFT_IN_LOOP void with_picker(const Body& body) const {
        if (count_ == 1 || !simd::has_byte_lookup) {
            body([first = layers_[0]](const std::byte* row, Index number)
                     WEFT_IN_LOOP { return first.pick(row, number); });
        } else if (count_ == 2) {
            body([first = layers_[0], second = layers_[1]](const std::byte* row, Index number)
                     WEFT_IN_LOOP { return first.pick(row, number) | second.pick(row, number); });
        } else {
            body([all = std::span(layers_).first(count_)](const std::byte* row, Index number) WEFT_IN_LOOP {
                simd::Bytes picked(std::uint8_t{0});
                for (const Layer& layer : all) {
                    picked |= layer.pick(row, number);
                }
                return picked;
            });
        }
    }

private:
    static constexpr std::size_t window_lanes = simd::register_bytes / simd::windows;

    bool add_layer(Arena& arena) {
        const auto count = static_cast<std::size_t>(registers_);
        std::byte* const indices = arena.take(registers_ * pick_bytes);
        layers_[count_++] = {indices, arena.make<Index>(count * simd::windows).data()};
        if (!arena.is_full()) {
            std::memset(indices, simd::no_byte, count * simd::register_bytes);
        }
        return !arena.is_full();
    }

    Index registers_;
    Index last_start_;
    std::size_t count_ = 0;
    std::array<Layer, window_lanes> layers_{};
};

/// An output row is made a register at a time, and the last one overlaps the one before.
struct PickedRow {
    Index bytes;

    constexpr Index groups() const { return divide_rounding_up(bytes, pick_bytes); }
    constexpr Index last_start() const { return std::max<Index>(bytes - pick_bytes, 0); }

    /// Calls body(lane, pixel, offset in the pixel) for the bytes of a group. Lanes beyond a short row repeat its end.
    template <class Body>
    void for_each_lane(Index group, Index pixel_bytes, const Body& body) const {
        const Index first = std::min(group * pick_bytes, last_start());
        Index pixel = first / pixel_bytes;
        Index offset = first % pixel_bytes;
        for (std::size_t lane = 0; lane < simd::register_bytes; ++lane) {
            body(lane, pixel, offset);
            if (first + static_cast<Index>(lane) + 1 < bytes && ++offset == pixel_bytes) {
                offset = 0;
                ++pixel;
            }
        }
    }

    /// Calls body(address, group) for each group of a row of at least one register.
    template <class Body>
    WEFT_IN_LOOP void for_each_group(std::byte* to, const Body& body) const {
        std::byte* const last = to + last_start();
        Index group = 0;
        for (; to < last; to += pick_bytes) {
            body(to, group++);
        }
        body(last, group);
    }
};

/// Runs `loop`, which needs an input row of a window and an output row of a register, on shorter ones too, through the
/// stack. rows_of(y) gives the one or two input rows that an output row reads.
template <class RowsOf>
void run_with_room(void (*loop)(const ResizePlan&, const ResizeRows&), const ResizePlan& plan, const ResizeRows& job,
                   const RowsOf& rows_of) {
    const auto input_bytes = static_cast<std::size_t>(plan.input_bytes());
    const auto output_bytes = static_cast<std::size_t>(plan.output_length() * plan.input_size);
    if (input_bytes >= simd::window_bytes && output_bytes >= simd::register_bytes) {
        loop(plan, job);
        return;
    }
    std::array<std::byte, 2 * simd::window_bytes> inputs{};
    std::array<std::byte, simd::register_bytes> output{};
    for (Index y = job.rows.start; y < job.rows.end; ++y) {
        std::byte* const to = job.output + y * job.output_pitch;
        ResizeRows one{output_bytes < simd::register_bytes ? output.data() : to,
                       0,
                       job.input,
                       job.input_pitch,
                       {y, y + 1},
                       nullptr};
        if (input_bytes < simd::window_bytes) {
            const Interval read = rows_of(y);
            one.input_pitch = simd::window_bytes;
            one.input_row = read.start;
            one.input = inputs.data();
            for (Index row = read.start; row < read.end; ++row) {
                std::memcpy(inputs.data() + (row - read.start) * one.input_pitch, job.input + row * job.input_pitch,
                            input_bytes);
            }
        }
        loop(plan, one);
        if (output_bytes < simd::register_bytes) {
            std::memcpy(to, output.data(), output_bytes);
        }
    }
}

} // namespace weft::detail::inline WEFT_ISA
