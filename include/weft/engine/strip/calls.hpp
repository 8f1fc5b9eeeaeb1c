#pragma once

#include <weft/core/data_type.hpp>
#include <weft/engine/stencil/call.hpp>

// What the strip engine and its loops agree on. Each loop works on rows of `count` contiguous elements, and may
// prefetch the next, which is `ahead` bytes on.
namespace weft::detail {

/// No row is shorter. An image's that would be is staged.
inline constexpr Index least_row = 64;

/// Converts.
using RowLoad = void (*)(std::byte* to, const std::byte* from, Index count, Index ahead);
/// Divides, rounds and saturates.
using RowFinish = void (*)(std::byte* to, const std::byte* from, Index count, double divisor, double bias, Index ahead);

/// The rows that a weighted sum writes at once. Each register that it loads serves several.
inline constexpr std::size_t summed_rows = 4;

/// For output row j it lies at rows[j] + offset.
struct Tap {
    const std::byte* const* rows;
    Index offset;
};

/// A term is a weight times the sum of two taps, their difference, or the first alone. In twins, which are two terms,
/// the second's first tap lies one row further than the first's, and its second tap one row less far.
enum class TermKind { twin_sums, sums, differences, twin_singles, singles };
inline constexpr std::size_t term_kinds = 5;

struct TapCall {
    std::array<std::byte*, summed_rows> to;
    /// Sums to add to these, or all null.
    std::array<std::byte*, summed_rows> carried;
    /// Two for each term.
    const Tap* taps;
    const float* weights;
    /// For bytes: the same in 15 bits. Their terms are all sums.
    const std::int16_t* fixed_weights;
    /// Where the terms of each kind end.
    std::array<Index, term_kinds> ends;
    Index count;
    /// If set, there is one row, whose registers take turns as the summed_rows. The `rows` of a tap are a register
    /// apart.
    bool is_one_row;
};

using TapLoop = void (*)(const TapCall& call);

/// For weighted sums that are added up in type `work`.
struct WeightedLoops {
    DataType input;
    DataType work;
    DataType output;
    /// Null where `down` reads the input's own type.
    RowLoad load;
    TapLoop down;
    TapLoop across;
    /// Null where `across` writes the output's own type, and nothing is ever divided.
    RowFinish finish;
    Index register_bytes;
};

/// Running sums of integers, modulo 2^32.
struct RunningLoops {
    /// sums += entering - leaving.
    void (*slide)(std::byte* sums, const std::byte* entering, const std::byte* leaving, Index count, Index ahead);
    /// Each plus all before it in its channel. Seven pixels of 0 precede `from`.
    void (*accumulate)(std::byte* to, const std::byte* from, Index count, Index channels);
    /// (high - low) / area, with `bias` added to the magnitude.
    void (*divide)(std::byte* to, const std::byte* high, const std::byte* low, Index count, Index area, Index bias);
};

/// to = sums + row, in doubles. `to` may be `sums`.
using RowSum = void (*)(std::byte* to, const std::byte* sums, const std::byte* row, Index count, Index ahead);

/// The pixels in a group of WindowSums.
inline constexpr Index group_pixels = 4;

/// The sums of `width` neighbouring pixels of doubles, from each pixel of some groups on.
struct WindowSums {
    std::byte* to;
    const std::byte* from;
    /// A row to work in.
    std::byte* spare;
    Index channels;
    Index width;
    /// The first group's number in the image, which fixes the order of the additions.
    Index first_group;
    Index groups;
};

struct BoxLoops {
    DataType type;
    /// For bytes, else null.
    const StencilLoop* three_by_three;
    /// For integers, else null.
    const RunningLoops* running;
    RowSum add_row;
    RowSum add_doubles;
    void (*sum_windows)(const WindowSums& call);
    RowFinish finish;
};

inline constexpr Index most_joined = 5;
/// The extreme of 1 to most_joined taps, one of which may be `to`.
using JoinLoop = void (*)(std::byte* to, const std::byte* const* taps, Index tap_count, Index count);

/// The loops for the maximum, then those for the minimum. Those of squares may be null.
struct MorphologyLoops {
    DataType type;
    std::array<const StencilLoop*, 2> three_by_three;
    std::array<const StencilLoop*, 2> five_by_five;
    std::array<JoinLoop, 2> join;
};

constexpr Index size_of(DataType type) { return static_cast<Index>(data_size_from_type(type)); }

} // namespace weft::detail
