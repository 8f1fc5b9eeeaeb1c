#pragma once

#include <weft/engine/layer/layer.hpp>

#include <bit>

// Scores of every type are selected as *keys*: integers in the same order. This is what that asks of its loops.
namespace weft::detail {

using Key = std::int32_t;

inline constexpr Key lowest_key = INT32_MIN;
/// Loops take keys in whole blocks, so a line has room to the end of its last.
inline constexpr Index key_block = 16;
/// The longest line, whose room still counts in 31 bits.
inline constexpr Index most_keys = INT32_MAX - 2 * key_block;

/// For any float but NaN. Both zeros have one key.
constexpr Key key_of_score(float score) {
    const Key bits = std::bit_cast<Key>(score);
    return bits < 0 ? -(bits & INT32_MAX) : bits;
}

constexpr float score_of_key(Key key) { return key < 0 ? -std::bit_cast<float>(-key) : std::bit_cast<float>(key); }

struct KeyOrder {
    /// With -1, keys run the other way.
    Key flip = 0;
    Key of_nan = lowest_key;
};

/// Fills the last block with `lowest_key`.
using KeyLoop = void (*)(const std::byte* from, Index count, Key* keys, KeyOrder order);

struct Ranked {
    Key key;
    std::int32_t index;
};

struct SelectionLoops {
    /// Raises each of `groups` maxima, which are whole blocks, to every so-manieth key.
    void (*raise_maxima)(const Key* keys, Index count, Key* maxima, Index groups);
    /// Lists the keys from `least` up in order, and returns how many. Once it has `enough` it may leave out the equals
    /// of `least`.
    Index (*collect)(const Key* keys, Index count, Key least, Index enough, Ranked* found);
    Index (*count_above)(const Key* keys, Index count, Key bound);
    /// For each key, how many are greater, or equal and earlier. It takes quadratic time.
    void (*rank)(const Key* keys, Index count, std::int32_t* ranks);
};

constexpr Fault check_key_count(Index count) {
    return count > most_keys ? Fault{"there are {} scores to choose from; wanted at most {}", {count, most_keys}}
                             : Fault{};
}

} // namespace weft::detail
