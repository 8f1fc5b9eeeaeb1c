#pragma once

#include <weft/core/image_options.hpp>
#include <weft/engine/stencil/plane.hpp>
#include <weft/engine/strip/blocks.hpp>
#include <weft/engine/strip/given_mask.hpp>

// The extreme under a mask of any size. Taps may be joined in any order and more than once, so neighbouring outputs
// share most of their work.
namespace weft::detail {

/// Joins tap_at(k) for k below `taps`. Over most_joined of them go through `spare`, which may be `to`.
template <class TapAt>
void join_taps(JoinLoop join, std::byte* to, std::byte* spare, Index count, Index taps, const TapAt& tap_at) {
    std::array<const std::byte*, most_joined> some{};
    for (Index next = 0; next < taps;) {
        std::size_t filled = next == 0 ? 0 : 1;
        for (some[0] = spare; filled < some.size() && next < taps; ++filled) {
            some[filled] = tap_at(next++);
        }
        join(next < taps ? spare : to, some.data(), static_cast<Index>(filled), count);
    }
}

/// The loops of one step.
struct Extreme {
    JoinLoop join;
    RowLoad to_keys;
    RowLoad from_keys;

    /// Has join_all(address) make row y of the output, which may go through `line`.
    template <class JoinAll>
    void write(const FilterStrip& strip, Index y, std::byte* line, const JoinAll& join_all) const {
        strip.write_row(0, y, [&](std::byte* to, Index ahead) {
            join_all(from_keys == nullptr ? to : line);
            if (from_keys != nullptr) {
                from_keys(to, line, strip.count, ahead);
            }
        });
    }
};

inline Extreme loops_of(const MorphologyLoops& loops, std::size_t kind) {
    return {loops.join[kind], loops.to_keys[kind], loops.from_keys[kind]};
}

/// Columns first. Along a row, each step makes the windows most_joined times as long.
class RectanglePass final : public StripPass {
public:
    RectanglePass(const PassTraits& traits, const Extreme& loops)
        : StripPass(traits, {.elements = (loops.to_keys == nullptr ? 8192 : 2048) / traits.input_size,
                             .lines = 4,
                             .line_size = traits.input_size,
                             .keeps_block = traits.mask.height > most_direct,
                             .load = loops.to_keys}),
          loops_(loops) {}

    void run_strip(FilterStrip& strip) const override {
        const auto join_two = [&](std::byte* to, const std::byte* maybe, const std::byte* row, Index /*ahead*/) {
            loops_.join(to, std::array{row, maybe}.data(), maybe == nullptr ? 1 : 2, strip.inner_count);
            return to;
        };
        if (needs.keeps_block) {
            join_in_blocks(strip, mask.height, strip.line(2), join_two,
                           [&](Index y, const std::byte* end, const std::byte* start) {
                               join_two(strip.line(0), start, end, 0);
                               join_across(strip, y);
                           });
            return;
        }
        for (Index y = strip.box.top; y < strip.box.bottom; ++y) {
            join_taps(loops_.join, strip.line(0), strip.line(0), strip.inner_count, mask.height,
                      [rows = strip.rows(y)](Index k) { return rows[k]; });
            join_across(strip, y);
        }
    }

private:
    /// Up to so many rows are joined one by one.
    static constexpr Index most_direct = 2 * most_joined - 1;

    void join_across(const FilterStrip& strip, Index y) const {
        const Index step = strip.channels * input_size;
        std::byte* from = strip.pad(strip.line(0), strip.held_constant());
        std::byte* other = strip.line(1) + strip.lead_bytes(input_size);
        Index window = 1;
        const auto join_windows = [&](std::byte* to, Index length) {
            join_taps(loops_.join, to, to, strip.count + (mask.width - length) * strip.channels,
                      divide_rounding_up(length, window),
                      [&](Index k) { return from + std::min(k * window, length - window) * step; });
        };
        for (; mask.width > most_joined * window; window *= most_joined) {
            join_windows(other, most_joined * window);
            std::swap(from, other);
        }
        loops_.write(strip, y, strip.line(3), [&](std::byte* to) { join_windows(to, mask.width); });
    }

    Extreme loops_;
};

/// Level k of a row holds the extreme of 3^k pixels from each on, so a run of the mask takes a few taps of one level.
class MaskPass final : public StripPass {
public:
    /// The memory that it takes depends on the sides alone.
    MaskPass(Arena& arena, const PassTraits& traits, const Extreme& loops, const View<const std::uint8_t, 2>& chosen)
        : StripPass(traits, {.elements = (loops.to_keys == nullptr ? 8192 : 2048) / traits.input_size,
                             .lines = 1,
                             .line_size = traits.input_size,
                             .load = loops.to_keys,
                             .holds_rows = true,
                             .padded_levels = level_for(traits.mask.width) + 1}),
          loops_(loops) {
        const std::span taps = arena.make<LevelTap>(static_cast<std::size_t>(mask.width * mask.height));
        // Making a level costs about as much as four taps.
        Index least_cost = too_large;
        for (Index top = 0; top < needs.padded_levels; ++top) {
            Index cost = 4 * top;
            for_each_tap(chosen, top, [&](LevelTap /*tap*/) { ++cost; });
            top_level_ = cost < least_cost ? top : top_level_;
            least_cost = std::min(cost, least_cost);
        }
        std::size_t count = 0;
        if (!taps.empty()) {
            for_each_tap(chosen, top_level_, [&](LevelTap tap) { taps[count++] = tap; });
        }
        taps_ = taps.first(count);
    }

    void derive_levels(const FilterStrip& strip, std::byte* row) const override {
        std::byte* from = row + strip.lead_bytes(input_size);
        for (Index level = 0; level < top_level_; ++level, from += strip.level_bytes()) {
            const Index spacing = window_of(level) * strip.channels;
            join_taps(loops_.join, from + strip.level_bytes(), nullptr,
                      strip.count + mask.width * strip.channels - 3 * spacing, 3,
                      [&](Index k) { return from + k * spacing * input_size; });
        }
    }

    void run_strip(FilterStrip& strip) const override {
        const Index step = strip.channels * input_size;
        for (Index y = strip.box.top; y < strip.box.bottom; ++y) {
            const auto tap_at = [&, rows = strip.rows(y)](Index k) {
                const LevelTap tap = taps_[static_cast<std::size_t>(k)];
                return rows[tap.row] +
                       (strip.lead_bytes(input_size) + tap.level * strip.level_bytes() + tap.column * step);
            };
            loops_.write(strip, y, strip.line(0), [&](std::byte* to) {
                join_taps(loops_.join, to, strip.line(0), strip.count, std::ssize(taps_), tap_at);
            });
        }
    }

private:
    struct LevelTap {
        std::int16_t column;
        std::int16_t row;
        std::int16_t level;
    };

    static Index window_of(Index level) {
        Index window = 1;
        for (; level > 0; --level) {
            window *= 3;
        }
        return window;
    }

    /// The highest whose window fits.
    static Index level_for(Index length) {
        Index level = 0;
        for (; length >= 3; length /= 3) {
            ++level;
        }
        return level;
    }

    template <class Visit>
    void for_each_tap(const View<const std::uint8_t, 2>& chosen, Index top_level, const Visit& visit) const {
        const auto is_chosen = [&](Index x, Index y) {
            return x < mask.width &&
                   (mask.is_turned ? chosen(mask.width - 1 - x, mask.height - 1 - y) : chosen(x, y)) != 0;
        };
        for (Index y = 0; y < mask.height; ++y) {
            for (Index start = 0, end = 0; end <= mask.width; ++end) {
                if (is_chosen(end, y)) {
                    continue;
                }
                const Index level = std::min(level_for(end - start), top_level);
                for (const Index window = window_of(level); start < end; start += window) {
                    visit(LevelTap{static_cast<std::int16_t>(std::min(start, end - window)),
                                   static_cast<std::int16_t>(y), static_cast<std::int16_t>(level)});
                }
                start = end + 1;
            }
        }
    }

    Extreme loops_;
    std::span<const LevelTap> taps_;
    Index top_level_ = 0;
};

/// Calls add(passes, traits, which of MorphologyLoops' two) for each step. The second turns the mask half round, so
/// that an opening or closing moves nothing.
template <class Add>
Passes morphology_steps(const MorphologyLoops& loops, Morphology operation, MaskSize sides, const Outside& outside,
                        const Add& add) {
    if (const Fault fault = check_choice(operation, Morphology::close, "the operation is {}; wanted a Morphology")) {
        return fault;
    }
    PassTraits traits{sides, outside, size_of(loops.type), size_of(loops.type)};
    const std::size_t kind = operation == Morphology::dilate || operation == Morphology::close ? 0 : 1;
    Passes chain;
    add(chain, traits, kind);
    if (operation == Morphology::open || operation == Morphology::close) {
        traits.mask.is_turned = true;
        add(chain, traits, 1 - kind);
    }
    return chain;
}

template <class = void>
Passes rectangle_passes(Arena& arena, const MorphologyLoops& loops, Morphology operation, MaskSize sides,
                        const Outside& outside) {
    const auto add = [&](Passes& chain, PassTraits traits, std::size_t kind) {
        // Reflecting the second step's input would reach a pixel too far.
        if (traits.mask.is_turned && outside.mode == BorderMode::REFLECT_101) {
            traits.outside.mode = BorderMode::REPLICATE;
        }
        const Index side = sides.width == sides.height ? sides.width : 0;
        const StencilLoop* const small = side == 3 ? loops.three_by_three[kind] : loops.five_by_five[kind];
        const StencilLoop* const square = side == 3 || side == 5 ? small : nullptr;
        square == nullptr ? chain.add(arena, RectanglePass(traits, loops_of(loops, kind)))
                          : chain.add(arena, StencilPass<>(*square, nullptr, sides, traits.outside));
    };
    return sides.fault() ? sides.fault() : morphology_steps(loops, operation, sides, outside, add);
}

/// The pixels that are not 0 in `chosen` take part.
template <class = void>
Passes chosen_passes(Arena& arena, const MorphologyLoops& loops, Morphology operation,
                     const View<const std::uint8_t, 2>& chosen, const Outside& outside) {
    if (const Fault fault = check_mask(chosen)) {
        return fault;
    }
    const MaskSize sides{chosen.extent(0), chosen.extent(1)};
    bool has_any = false;
    for (Index k = 0; k < sides.width * sides.height && !has_any; ++k) {
        has_any = chosen(k % sides.width, k / sides.width) != 0;
    }
    const auto add = [&](Passes& chain, const PassTraits& traits, std::size_t kind) {
        chain.add(arena, MaskPass(arena, traits, loops_of(loops, kind), chosen));
    };
    return has_any ? morphology_steps(loops, operation, sides, outside, add)
                   : Fault{"the mask is all 0; wanted at least one pixel"};
}

#ifdef WEFT_LINKED
extern template Passes rectangle_passes(Arena&, const MorphologyLoops&, Morphology, MaskSize, const Outside&);
extern template Passes chosen_passes(Arena&, const MorphologyLoops&, Morphology, const View<const std::uint8_t, 2>&,
                                     const Outside&);
#endif

} // namespace weft::detail
