#pragma once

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
        for (std::size_t k = 0; k < 2; ++k) {
            beside_[k] = plan.x.pixel_of(static_cast<Index>(k) - 2);
            beside_[2 + k] = plan.x.pixel_of(plan.x.inputs + static_cast<Index>(k));
        }
    }

    /// The first two turns write nothing, and leave the sums as the rows above would have.
    void run() const {
        std::memset(job_.scratch + 2 * line_, 0, static_cast<std::size_t>(2 * line_));
        const Index top = plan_.y.taps(job_.rows.start).start;
        for (Index turn = 0; turn < job_.rows.size() + 2; ++turn) {
            const std::byte* const last = bordered(top + 2 * turn, 0);
            const std::byte* const before = turn == 0 ? last : bordered(top + 2 * turn - 1, 1);
            std::byte* const to = job_.output + (job_.rows.start + std::max<Index>(turn - 2, 0)) * job_.output_pitch;
            const Index whole = turn < 2 ? 0 : plan_.x.outputs / pick_bytes * pick_bytes;
            add_rows(to, before, last, {0, whole});
            std::byte* const rest = job_.scratch + 4 * line_;
            add_rows(rest, before, last, {whole, plan_.x.outputs});
            if (turn >= 2) {
                std::memcpy(to + whole, rest + whole, static_cast<std::size_t>(plan_.x.outputs - whole));
            }
        }
    }

private:
    /// Copies a row to a line, with its border. Returns the first output's first tap.
    const std::byte* bordered(Index tap, Index line) const {
        std::byte* const to = job_.scratch + line * line_ + pick_bytes;
        const auto constant = static_cast<std::byte>(static_cast<int>(plan_.constant));
        const Index width = plan_.x.inputs;
        if (const Index row = plan_.y.pixel_of(tap); row < 0) {
            std::memset(to - 2, std::to_integer<int>(constant), static_cast<std::size_t>(width + 4));
        } else {
            const std::byte* const from = job_.input_at(row);
            for (Index k = 0; const Index pixel : beside_) {
                to[k < 2 ? k - 2 : width + k - 2] = pixel < 0 ? constant : from[pixel];
                ++k;
            }
            std::memcpy(to, from, static_cast<std::size_t>(width));
        }
        return to + first_tap_;
    }

    [[gnu::flatten, gnu::noinline]] void add_rows(std::byte* to, const std::byte* before, const std::byte* last,
                                                  Interval columns) const {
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
    /// The pixels that stand two before a row and two after it.
    std::array<Index, 4> beside_{};
};

template <class = void>
inline constexpr ResizeMethod halving_method{
    [](ResizePlan& plan, Arena& /*arena*/) { return 5 * halving_line(plan); },
    [](const ResizePlan& plan, const ResizeRows& job) { Halving<>(plan, job).run(); }};

} // namespace weft::detail::inline WEFT_ISA
