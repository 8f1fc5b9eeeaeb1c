#pragma once

#include <weft/core/index.hpp>

// What the Fourier engine asks of its loops. The caller's memory holds *pairs*, as std::complex does. Scratch holds
// *groups*: a register of real parts and one of imaginary parts.
namespace weft::detail {

/// A length with a larger prime factor is made a convolution.
inline constexpr Index largest_radix = 61;
/// Stands for a radix that the loop learns when it runs.
inline constexpr Index any_odd_radix = 0;
inline constexpr std::array<Index, 7> compiled_radices{8, 4, 2, 3, 5, 7, any_odd_radix};
/// The one length whose passes are so short that their calls would cost as much.
inline constexpr Index square_length = 64;

/// Rows of pairs. Groups are taken from their start, and the last one overlaps, to end where they do.
struct PairRows {
    std::byte* first;
    Index pitch;
    /// No fewer than a group has.
    Index columns;
};

/// An inverse transform conjugates before and after a forward one.
struct FourierDirection {
    bool is_inverse = false;
    float scale = 1;

    bool operator==(const FourierDirection&) const = default;
};

/// What the passes of one transform share.
struct PassMemory {
    PairRows to;
    PairRows from;
    std::byte* scratch;
    FourierDirection direction;
};

struct FourierPass;
using PassLoop = void (*)(const FourierPass& pass, const PassMemory& memory);

/// One call of a loop. Most are a step of decimation in frequency, which cuts each of some `blocks` into `radix`
/// blocks of `span` groups.
struct FourierPass {
    PassLoop loop = nullptr;
    Index radix = 1;
    Index span = 1;
    Index blocks = 1;
    /// For each butterfly of a block, a factor for each of its results but the first.
    const std::byte* twiddles = nullptr;
    /// For any_odd_radix, its roots of unity as pairs.
    const std::byte* roots = nullptr;
    /// The bytes before what it works on: in the input's rows for a first pass, and otherwise in the scratch.
    Index offset = 0;
    /// The numbers that it takes of each row, and the bytes between columns of groups.
    Index columns = 0;
    Index pitch = 0;
    const Index* places = nullptr;
};

struct RadixLoops {
    /// Reads radix × span rows of the input, and writes their groups row by row to the start of the scratch.
    PassLoop first;
    /// The same, to columns of groups.
    PassLoop first_across;
    /// In place. Twiddles are groups for `first` and `along`, and for the others pairs that serve all lanes.
    PassLoop along;
    PassLoop across;
    /// The output's row k + blocks × j is result j of the block at `places[k]` of each column of groups.
    PassLoop last;
};

/// to = a × b, or to + a × b. `to` may be a.
struct PairProduct {
    std::byte* to;
    const std::byte* a;
    const std::byte* b;
    Index count;
    bool conjugates_a = false;
    /// Conjugates and scales a product that is not added, as it ends a transform.
    FourierDirection ending{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.
};

struct FourierLoops {
    Index lanes;
    /// Which of a group's numbers each lane holds.
    std::array<Index, 8> number_in_lane;
    std::array<RadixLoops, compiled_radices.size()> radices;
    /// Makes columns of groups out of `span` rows of the input, for a length that has a last pass only.
    PassLoop split;
    /// Makes `blocks` columns of groups out of the rows at the start of the scratch, which have `span` groups. Lane l
    /// of column c gets the row that starts at `places[c × lanes + l]` × span.
    PassLoop transpose;
    /// All the passes of a line of `square_length`, with the twiddles of the first.
    PassLoop square;
    void (*multiply)(const PairProduct& product);
    void (*multiply_add)(const PairProduct& product);
    /// Between the spectrum of 2 × `half` real numbers, and that of the same as `half` pairs. It writes bins 1 to
    /// half - 1, and has a twiddle for the first half / 2 of those.
    void (*untangle)(std::byte* to, const std::byte* from, const std::byte* twiddles, Index half,
                     FourierDirection direction);
    /// The same in place, down each column of rows.
    void (*untangle_columns)(const PairRows& rows, const std::byte* twiddles, Index half, FourierDirection direction);

    const RadixLoops& of(Index radix) const {
        const auto* const found = std::find(compiled_radices.begin(), compiled_radices.end() - 1, radix);
        return radices[static_cast<std::size_t>(found - compiled_radices.begin())];
    }
};

} // namespace weft::detail
