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
        std::ranges::copy(sums, sums_.begin());
        if (loops.work == loops.output && divisor == 1) {
            loops_.finish = nullptr;
        }
    }

    void run_strip(FilterStrip& strip) const override {
        std::array<TermSum, 2> down;
        std::array<TermSum, 2> across;
        const std::array spare{TermSum::Rows{strip.line(3), strip.line(4)},
                               TermSum::Rows{strip.line(5), strip.line(6)}};
        for (std::size_t k = 0; k < outputs; ++k) {
            if (const std::optional<Terms>& terms = sums_[k].down) {
                down[k].start(*terms, loops_.down, strip.inner_count, 0, 0, spare);
            }
            across[k].start(sums_[k].across, loops_.across, strip.count, strip.lead_bytes(needs.line_size),
                            strip.channels * needs.line_size, spare);
        }
        for (Index y = strip.box.top; y < strip.box.bottom && !sums_[0].down; ++y) {
            write_across(strip, 0, y, across[0], strip.rows(y), nullptr);
        }
        for (Index y = strip.box.top; y < strip.box.bottom && sums_[0].down; y += 2) {
            const std::byte* const* const rows = strip.rows(y + 1) - 1;
            for (std::size_t k = 0; k < outputs; ++k) {
                down[k].write({strip.line(0), strip.line(1)}, rows);
                for (Index j = 0; j < std::min<Index>(2, strip.box.bottom - y); ++j) {
                    const std::byte* const line = strip.line(j);
                    strip.pad(strip.line(j), sums_[k].constant.data());
                    const std::byte* const next_input = rows[mask.height] + (j + 1) * strip.bytes_ahead(y + 1);
                    write_across(strip, k, y + j, across[k], &line, next_input);
                }
            }
        }
    }

private:
    static StripNeeds needs_of(const WeightedLoops& loops, MaskSize sides, bool is_separable) {
        const Index size = size_of(loops.work);
        // The rows of a whole mask are read many times, so they stay in the first-level cache, and the others in the
        // second.
        const Index cached_bytes = is_separable ? 196608 : 26624;
        return {.elements = std::clamp<Index>(cached_bytes / ((sides.height + 3) * size) / 64 * 64, 256, 8192 / size),
                .lines = 7,
                .line_size = size,
                .load = loops.input != loops.work || !is_separable ? loops.load : nullptr,
                .padded_levels = is_separable ? 0 : 1};
    }

    void write_across(const FilterStrip& strip, std::size_t k, Index y, TermSum& sum, const std::byte* const* rows,
                      const std::byte* next_input) const {
        strip.write_row(k, y, [&](std::byte* to, Index ahead) {
            std::byte* const sums = loops_.finish == nullptr ? to : strip.line(2);
            const std::byte* const next_output = sums == to ? to + ahead : sums;
            sum.write({sums}, rows, next_input != nullptr ? next_input : next_output);
            if (sums != to) {
                loops_.finish(to, sums, strip.count, divisor_, bias_, ahead);
            }
        });
    }

    WeightedLoops loops_;
    std::array<WeightedSums, 2> sums_;
    double divisor_;
    double bias_;
};

} // namespace weft::detail
