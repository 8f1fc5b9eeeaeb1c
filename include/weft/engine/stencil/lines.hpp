#pragma once

#include <weft/engine/stencil/masks.hpp>
#include <weft/engine/stencil/neighbourhood.hpp>

// The loop for a Line of bytes, whose taps the filter's join(a, b) may take in any order and more than once, as a
// maximum does. Neighbouring outputs then share most of their work.
namespace weft::detail::inline WEFT_ISA {

template <class Filter>
concept Joining = requires(Batch<std::uint8_t, 64> taps) { Filter::join(taps, taps); };

template <Joining Filter>
class LineLoop {
public:
    static constexpr std::size_t lanes = 64;

    [[gnu::flatten]] static void run(const void* parameters, const StencilCall& given) {
        const StencilCall call = given;
        const auto [length, is_vertical] = *static_cast<const Line*>(parameters);
        if (!is_vertical) {
            join_across(call, length);
        } else if (std::min(length, call.height) >= 4) {
            join_down<4>(call, length);
        } else {
            join_down<1>(call, length);
        }
    }

private:
    using Bytes = Batch<std::uint8_t, lanes>;

    /// Writes `Rows` at a time, from the taps that they all have and the few above and below those.
    template <std::size_t Rows>
    static void join_down(const StencilCall& call, Index length) {
        cover(call.height, Rows, [&](Index y) {
            cover(call.width, lanes, [&](Index x) {
                const Neighbourhood<std::uint8_t, lanes> around{call.rows + y, call.offset + x, 0};
                Bytes shared = around(0, Rows - 1);
#pragma GCC unroll 2
                for (Index row = Rows; row < length; ++row) {
                    shared = Filter::join(shared, around(0, row));
                }
                std::array<Bytes, Rows> upper;
                upper.back() = shared;
                repeat<Rows - 1>([&](std::size_t k) {
                    upper[Rows - 2 - k] =
                        Filter::join(upper[Rows - 1 - k], around(0, static_cast<Index>(Rows - 2 - k)));
                });
                std::byte* to = call.outputs[0].first + y * call.outputs[0].pitch + x;
                store_batch(to, upper[0]);
                repeat<Rows - 1>([&](std::size_t k) {
                    shared = Filter::join(shared, around(0, length + static_cast<Index>(k)));
                    store_batch(to += call.outputs[0].pitch, Filter::join(upper[k + 1], shared));
                });
            });
        });
    }

    /// Joins the taps from 0 to `last` bytes along, which are at most `spacing` apart.
    [[gnu::noinline]] static void join_spaced(std::byte* to, const std::byte* from, Index width, Index spacing,
                                              Index last) {
        cover(width, lanes, [&](Index x) {
            Bytes joined = load_batch<std::uint8_t, lanes>(from + x + last);
            for (Index place = 0; place < last; place += spacing) {
                joined = Filter::join(joined, load_batch<std::uint8_t, lanes>(from + x + place));
            }
            store_batch(to + x, joined);
        });
    }

    /// A long line is a few groups, each of about the root of its length.
    static void join_across(const StencilCall& call, Index length) {
        constexpr Index longest = 2048;
        alignas(64) std::array<std::byte, longest + 4 * longest_mask> groups;
        Index group = 1;
        while (length > 7 && group * group < length) {
            ++group;
        }
        const Index last = (length - group) * call.step;
        for (Index y = 0; y < call.height; ++y) {
            for (Index next = 0; next < call.width; next += longest) {
                const Index x = std::min(next, call.width - Index{lanes});
                const Index width = std::min(longest, call.width - x);
                const std::byte* from = call.rows[y] + (call.offset + x - length / 2 * call.step);
                if (group > 1) {
                    join_spaced(groups.data(), from, width + last, call.step, (group - 1) * call.step);
                    from = groups.data();
                }
                join_spaced(call.outputs[0].first + y * call.outputs[0].pitch + x, from, width, group * call.step,
                            last);
            }
        }
    }
};

} // namespace weft::detail::inline WEFT_ISA
