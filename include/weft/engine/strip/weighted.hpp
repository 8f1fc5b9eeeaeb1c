#pragma once

#include <weft/engine/strip/terms.hpp>

#include <optional>

// The pass of any weighted sum.
namespace weft::detail {

/// A separable mask goes down its columns into a line, and then across that. Any other goes across padded rows.
struct WeightedSums {
    std::optional<Terms> down;
    Terms across;
    /// What `down` makes of the border's constant, as an element of the line.
    std::array<std::byte, 8> constant{};
};

class WeightedPass final : public StripPass {
public:
    /// There is one output for each of `sums`.
    WeightedPass(const WeightedLoops& loops, MaskSize sides, std::span<const WeightedSums> sums, double divisor,
                 const Outside& border)
        : StripPass({sides, border, size_of(loops.input), size_of(loops.output), sums.size()},
                    needs_of(loops, sides, sums[0].down.has_value())),
          loops_(loops), divisor_(divisor) {
        std::copy(sums.begin(), sums.end(), sums_.begin());
        if (loops.work == loops.output && divisor == 1) {
            loops_.finish = nullptr;
        }
    }

    void run_strip(FilterStrip& strip) const override {
        for (Index y = strip.box.top; y < strip.box.bottom; ++y) {
            const std::byte* const* const rows = strip.rows(y);
            for (std::size_t k = 0; k < outputs; ++k) {
                strip.write_row(k, y, [&](std::byte* to, Index ahead) { add_up(strip, sums_[k], rows, to, ahead); });
            }
        }
    }

private:
    static StripNeeds needs_of(const WeightedLoops& loops, MaskSize sides, bool is_separable) {
        // The caller's rows may share cache sets, which only a few can.
        const bool is_converted = loops.input != loops.work && loops.load != nullptr;
        const bool is_held = is_converted || !is_separable || sides.height > 7;
        const Index size = size_of(loops.work);
        const Index held_size = loops.load == nullptr ? size_of(loops.input) : size;
        constexpr Index cached_bytes = 24576;
        return {.elements = std::max<Index>(cached_bytes / ((sides.height + 1) * held_size + 2 * size), 256),
                .lines = 4,
                .line_size = size,
                .load = is_held ? loops.load : nullptr,
                .padded_levels = is_separable ? 0 : 1};
    }

    void add_up(const FilterStrip& strip, const WeightedSums& sums, const std::byte* const* rows, std::byte* to,
                Index ahead) const {
        const std::array spare{strip.line(2), strip.line(3)};
        const std::byte* const line = strip.line(0);
        if (sums.down) {
            sums.down->add_up(loops_.down, strip.line(0), strip.inner_count, rows, 0, 0, spare);
            strip.pad(strip.line(0), sums.constant.data());
            rows = &line;
        }
        sums.across.add_up(loops_.across, loops_.finish == nullptr ? to : strip.line(1), strip.count, rows,
                           strip.lead_bytes(needs.line_size), strip.channels * needs.line_size, spare);
        if (loops_.finish != nullptr) {
            loops_.finish(to, strip.line(1), strip.count, divisor_, 0, ahead);
        }
    }

    WeightedLoops loops_;
    std::array<WeightedSums, 2> sums_;
    double divisor_;
};

} // namespace weft::detail
