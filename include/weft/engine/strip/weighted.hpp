#pragma once

#include <weft/core/unroll.hpp>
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
                    needs_of(loops, sums[0].down.has_value())),
          loops_(loops), divisor_(divisor) {
        std::copy(sums.begin(), sums.end(), sums_.begin());
        if (loops.work == loops.output && divisor == 1) {
            loops_.finish = nullptr;
        }
    }

    void run_strip(FilterStrip& strip) const override {
        const std::array spare{lines_from(strip, summed_rows), lines_from(strip, 2 * summed_rows)};
        for (Index y = strip.box.top; y < strip.box.bottom; y += Index{summed_rows}) {
            const std::byte* const* const rows = strip.rows(y);
            for (std::size_t k = 0; k < outputs; ++k) {
                sums_[k].down ? add_separably(strip, k, y, rows, spare) : add_whole_mask(strip, y, rows, spare);
            }
        }
    }

private:
    using Spare = std::array<SummedRows, 2>;

    static StripNeeds needs_of(const WeightedLoops& loops, bool is_separable) {
        const bool is_held = loops.input != loops.work || !is_separable;
        return {.elements = WEFT_TUNE("W", 4096) / size_of(loops.work),
                .lines = 3 * summed_rows + 1,
                .line_size = size_of(loops.work),
                .rows_at_once = summed_rows,
                .load = is_held ? loops.load : nullptr,
                .padded_levels = is_separable ? 0 : 1};
    }

    static SummedRows lines_from(const FilterStrip& strip, Index first) {
        return generate<summed_rows>([&](std::size_t j) { return strip.line(first + static_cast<Index>(j)); });
    }

    void add_separably(const FilterStrip& strip, std::size_t k, Index top, const std::byte* const* rows,
                       const Spare& spare) const {
        const SummedRows lines = lines_from(strip, 0);
        sums_[k].down->add_up(loops_.down, loops_.register_bytes, lines, strip.inner_count, {rows, 0, 0}, spare);
        for (Index y = top; y < std::min(top + Index{summed_rows}, strip.box.bottom); ++y) {
            const std::byte* const first =
                strip.pad(lines[static_cast<std::size_t>(y - top)], sums_[k].constant.data());
            std::byte* const sums = place_for(strip, k, y, strip.line(3 * summed_rows));
            sums_[k].across.add_up(loops_.across, loops_.register_bytes, {sums}, strip.count,
                                   {&first, 0, strip.channels * needs.line_size}, spare);
            finish(strip, k, y, sums);
        }
    }

    void add_whole_mask(const FilterStrip& strip, Index top, const std::byte* const* rows, const Spare& spare) const {
        SummedRows sums = lines_from(strip, 0);
        const auto count = static_cast<std::size_t>(std::min(Index{summed_rows}, strip.box.bottom - top));
        for (std::size_t j = 0; j < count; ++j) {
            sums[j] = place_for(strip, 0, top + static_cast<Index>(j), sums[j]);
        }
        sums_[0].across.add_up(loops_.across, loops_.register_bytes, sums, strip.count,
                               {rows, strip.lead_bytes(needs.line_size), strip.channels * needs.line_size}, spare);
        for (std::size_t j = 0; j < count; ++j) {
            finish(strip, 0, top + static_cast<Index>(j), sums[j]);
        }
    }

    /// Sums that are the result go straight to the output, if they can.
    std::byte* place_for(const FilterStrip& strip, std::size_t k, Index y, std::byte* line) const {
        std::byte* const output = loops_.finish == nullptr ? strip.writable_row(k, y) : nullptr;
        return output == nullptr ? line : output;
    }

    void finish(const FilterStrip& strip, std::size_t k, Index y, const std::byte* sums) const {
        strip.write_row(k, y, [&](std::byte* to, Index ahead) {
            if (loops_.finish != nullptr) {
                loops_.finish(to, sums, strip.count, divisor_, 0, ahead);
            } else if (to != sums) {
                std::memcpy(to, sums, static_cast<std::size_t>(strip.count * output_size));
            }
        });
    }

    WeightedLoops loops_;
    std::array<WeightedSums, 2> sums_;
    double divisor_;
};

} // namespace weft::detail
