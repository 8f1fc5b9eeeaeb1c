#pragma once

#include <weft/engine/copy/runs.hpp>
#include <weft/engine/resize/picks.hpp>

// A pyramid's step down for one channel of bytes, exact in 16 bits. Each input row is weighed across once, and added to
// what is kept of the two output rows that it is still part of.
namespace weft::detail::inline WEFT_ISA {

/// The bytes of a bordered row, and of each row of sums.
constexpr Index halving_line(const ResizePlan& plan) { return 2 * round_up(plan.x.outputs, 64) + 64; }

template <class = void>
class Halving {
public:
    Halving(const ResizePlan& plan, const ResizeRows& job)
        : plan_(plan), job_(job), first_tap_(plan.x.taps(0).start), line_(halving_line(plan)) {
        // weigh_alternate reads 4 bytes more than it needs.
        middle_.end = std::max<Index>(plan.x.inputs - first_tap_ - 4, 0) / (2 * pick_bytes) * pick_bytes;
        middle_.start = std::min(middle_.end, pick_bytes);
        for (std::size_t k = 0; k < 2; ++k) {
            beside_[k] = plan.x.pixel_of(static_cast<Index>(k) - 2);
            beside_[2 + k] = plan.x.pixel_of(plan.x.inputs + static_cast<Index>(k));
        }
    }

    /// The first two turns write nothing, and leave the sums as the rows above would have.
    [[gnu::flatten]] void run() const {
        std::memset(job_.scratch + 2 * line_, 0, static_cast<std::size_t>(2 * line_));
        std::byte* const spare = job_.scratch + 4 * line_;
        const Index top = plan_.y.taps(job_.rows.start).start;
        for (Index turn = 0; turn < job_.rows.size() + 2; ++turn) {
            const Row last = bordered(top + 2 * turn, 0);
            const Row before = turn == 0 ? last : bordered(top + 2 * turn - 1, 1);
            std::byte* const to = turn < 2 ? spare : job_.output + (job_.rows.start + turn - 2) * job_.output_pitch;
            add_rows(to, before.middle, last.middle, middle_);
            add_rows(to, before.ends, last.ends, {0, middle_.start});
            add_rows(spare, before.ends, last.ends, {middle_.end, plan_.x.outputs});
            std::memmove(to + middle_.end, spare + middle_.end,
                         static_cast<std::size_t>(plan_.x.outputs - middle_.end));
        }
    }

private:
    /// Where the first output's first tap is, for the middle of a row and for its ends.
    struct Row {
        const std::byte* middle;
        const std::byte* ends;
    };

    /// Copies a row's ends to a line, with their border.
    Row bordered(Index tap, Index line) const {
        std::byte* const to = job_.scratch + line * line_ + pick_bytes;
        const auto constant = static_cast<std::byte>(static_cast<int>(plan_.constant));
        const Index width = plan_.x.inputs;
        const Index row = plan_.y.pixel_of(tap);
        if (row < 0) {
            std::memset(to - 2, std::to_integer<int>(constant), static_cast<std::size_t>(width + 4));
            return {to + first_tap_, to + first_tap_};
        }
        const std::byte* const from = job_.input_at(row);
        if (constexpr Index end = 3 * pick_bytes; width < end) {
            std::memcpy(to, from, static_cast<std::size_t>(width));
        } else {
            move_bytes<end>(to, from);
            move_bytes<end>(to + width - end, from + width - end);
        }
        repeat<4>([&](std::size_t k) {
            (k < 2 ? to - 2 : to + width - 2)[k] = beside_[k] < 0 ? constant : from[beside_[k]];
        });
        return {from + first_tap_, to + first_tap_};
    }

    WEFT_IN_LOOP void add_rows(std::byte* to, const std::byte* before, const std::byte* last, Interval columns) const {
        std::byte* const nearly_done = job_.scratch + 2 * line_;
        std::byte* const begun = nearly_done + line_;
        const simd::Halves rounding(static_cast<std::uint16_t>(plan_.bias * 256));
        for (Index x = columns.start; x < columns.end; x += pick_bytes) {
            auto odd = simd::weigh_alternate(before + 2 * x);
            auto even = simd::weigh_alternate(last + 2 * x);
            auto done = generate<2>([&](std::size_t half) WEFT_IN_LOOP {
                const Index at = 2 * x + static_cast<Index>(half) * pick_bytes;
                simd::Halves shared = simd::shift_left(odd[half], 2);
                simd::Halves sum = simd::load<std::uint16_t>(nearly_done + at) + shared + even[half];
                simd::store(nearly_done + at, simd::load<std::uint16_t>(begun + at) + shared +
                                                  simd::multiply_wrapping(even[half], simd::Halves(6)));
                simd::store(begun + at, even[half] + rounding);
                return simd::as<std::uint8_t>(sum);
            });
            simd::store(to + x, simd::in_register_order(simd::unzip<1, 1>(done[0], done[1])));
        }
    }

    const ResizePlan& plan_;
    const ResizeRows& job_;
    Index first_tap_;
    Index line_;
    /// The outputs whose taps are read where they lie.
    Interval middle_;
    /// The pixels that stand two before a row and two after it.
    std::array<Index, 4> beside_{};
};

template <class = void>
inline constexpr ResizeMethod halving_method{
    [](ResizePlan& plan, Arena& /*arena*/) { return 5 * halving_line(plan); },
    [](const ResizePlan& plan, const ResizeRows& job) { Halving<>(plan, job).run(); }};

} // namespace weft::detail::inline WEFT_ISA
