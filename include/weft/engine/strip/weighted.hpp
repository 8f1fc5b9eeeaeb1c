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
    /// There is one output for each of `sums`. `divisor` and `bias` are for `finish`.
    WeightedPass(const WeightedLoops& loops, MaskSize sides, std::span<const WeightedSums> sums, double divisor,
                 double bias, const Outside& border)
        : StripPass({sides, border, size_of(loops.input), size_of(loops.output), sums.size()},
                    needs_of(loops, sides, sums[0].down.has_value())),
          loops_(loops), divisor_(divisor), bias_(bias) {
        std::copy(sums.begin(), sums.end(), sums_.begin());
        if (loops.work == loops.output && divisor == 1) {
            loops_.finish = nullptr;
        }
    }

    void run_strip(FilterStrip& strip) const override {
        std::array<TermSum, 2> down;
        std::array<TermSum, 2> across;
        const std::array spare{strip.line(2), strip.line(3)};
        const bool is_separable = sums_[0].down.has_value();
        for (std::size_t k = 0; k < outputs; ++k) {
            if (const std::optional<Terms>& terms = sums_[k].down) {
                down[k].start(*terms, loops_.add_up, strip.inner_count, 0, 0, spare);
            }
            across[k].start(sums_[k].across, loops_.add_up, strip.count, strip.lead_bytes(needs.line_size),
                            strip.channels * needs.line_size, spare);
        }
        std::byte* const line = strip.line(0);
        for (Index y = strip.box.top; y < strip.box.bottom; ++y) {
            const std::byte* const* const rows = strip.rows(y);
            // Each direction fetches what the other is about to wait for.
            const std::byte* const next_input = rows[mask.height - 1] + strip.bytes_ahead(y);
            for (std::size_t k = 0; k < outputs; ++k) {
                strip.write_row(k, y, [&](std::byte* to, Index ahead) {
                    std::byte* const sums = loops_.finish == nullptr ? to : strip.line(1);
                    if (is_separable) {
                        down[k].write(line, rows, true, sums);
                        strip.pad(line, sums_[k].constant.data());
                        across[k].write(sums, &line, false, next_input);
                    } else {
                        across[k].write(sums, rows, true, sums == to ? to + ahead : sums);
                    }
                    if (sums != to) {
                        loops_.finish(to, sums, strip.count, divisor_, bias_, ahead);
                    }
                });
            }
        }
    }

private:
    static StripNeeds needs_of(const WeightedLoops& loops, MaskSize sides, bool is_separable) {
        // The caller's rows may share cache sets, which only a few can.
        const bool is_held = loops.input != loops.work || !is_separable || sides.height > WEFT_TUNE("H", 7);
        const Index size = size_of(loops.work);
        const Index cached_bytes = WEFT_TUNE("W", 26624);
        return {.elements = std::max<Index>(cached_bytes / ((sides.height + 3) * size) / 64 * 64, WEFT_TUNE("E", 256)),
                .lines = 4,
                .line_size = size,
                .load = is_held ? loops.load : nullptr,
                .padded_levels = is_separable ? 0 : 1};
    }

    WeightedLoops loops_;
    std::array<WeightedSums, 2> sums_;
    double divisor_;
    double bias_;
};

} // namespace weft::detail
