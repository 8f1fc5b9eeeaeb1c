#pragma once

#include <weft/core/data_type.hpp>
#include <weft/engine/stencil/call.hpp>
#include <weft/engine/stencil/pass.hpp>

// What the strip engine and its loops agree on. Each loop works on rows of `count` contiguous elements, and may
// prefetch the next, which is `ahead` bytes on.
namespace weft::detail {

/// No row is shorter. An image's that would be is staged.
inline constexpr Index least_row = 64;

/// Converts.
using RowLoad = void (*)(std::byte* to, const std::byte* from, Index count, Index ahead);
/// Divides, rounds and saturates.
using RowFinish = void (*)(std::byte* to, const std::byte* from, Index count, double divisor, double bias, Index ahead);

/// A term is a weight times the sum of two taps, their difference, or the first alone. In twins, which are two terms,
/// the second's first tap lies a fixed way after the first's, and its second tap as far before. They share loads.
enum class TermKind { twin_sums, sums, differences, twin_singles, singles };
inline constexpr std::size_t term_kinds = 5;

/// Counted from the mask's top left.
struct TapPlace {
    std::int32_t column;
    std::int32_t row;
};

/// A loop across a mask writes one row. One down a column writes two, and its twins are a row apart.
struct TapCall {
    std::array<std::byte*, 2> to;
    /// Sums to add to these, or null.
    std::array<std::byte*, 2> carried;
    /// Across: the two taps of each term. Down: the rows from the mask's top on.
    const std::byte* const* rows;
    /// Down: two for each term.
    const TapPlace* places;
    /// The bits of floats, or for sums in integers of as many of those as fit.
    const std::uint32_t* weights;
    /// Where the terms of each kind end.
    std::array<Index, term_kinds> ends;
    /// Across: how far apart twins are.
    Index twin_bytes;
    Index count;
    /// Across: a row of floats to prefetch.
    const std::byte* wanted_soon;
};

using TapLoop = void (*)(const TapCall& call);

/// For weighted sums that are added up in type `work`.
struct WeightedLoops {
    DataType input;
    DataType work;
    DataType output;
    RowLoad load;
    TapLoop down;
    TapLoop across;
    /// Null where the sums are always the result.
    RowFinish finish;
};

/// A Gaussian of bytes is added up in 16 bits. A byte has 7 bits of fraction there, and counts from the middle of its
/// range, so that the sum of two fits.
constexpr std::int16_t fixed_point_of(int byte) { return static_cast<std::int16_t>(128 * byte - 64 * 255); }

/// Up to this area, the sum of a box of bytes is below 2^21.
inline constexpr Index largest_small_box = 8192;

/// Running sums of integers, modulo 2^32.
struct RunningLoops {
    /// sums += entering - leaving.
    void (*slide)(std::byte* sums, const std::byte* entering, const std::byte* leaving, Index count, Index ahead);
    /// Each plus all before it in its channel. Seven pixels of 0 precede `from`.
    void (*accumulate)(std::byte* to, const std::byte* from, Index count, Index channels);
    /// (high - low) / area, with `bias` added to the magnitude.
    void (*divide)(std::byte* to, const std::byte* high, const std::byte* low, Index count, Index area, Index bias);
    /// Only for bytes: entering - leaving, in 16 bits.
    void (*subtract)(std::byte* to, const std::byte* entering, const std::byte* leaving, Index count,
                     Index ahead) = nullptr;
    /// Adds to the sum of each box of one channel those changes that it covers, and divides as above.
    void (*slide_boxes)(std::byte* to, std::byte* sums, std::byte* changes, Index count, MaskSize mask,
                        Index bias) = nullptr;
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
    /// If set, `join` takes keys of the same size, which these make and turn back.
    std::array<RowLoad, 2> to_keys{};
    std::array<RowLoad, 2> from_keys{};
};

} // namespace weft::detail
