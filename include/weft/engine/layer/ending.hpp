#pragma once

#include <weft/engine/layer/layer.hpp>

// What happens to a layer's sums before they are stored, while they are in the first-level cache.
namespace weft::detail {

/// Loops read the lists of a Requantization this far past the last column.
inline constexpr std::size_t requantization_slack = 64;

/// clamp(scaled sum + scaled residual + the zero point).
struct Requantization {
    /// For each column.
    const std::int32_t* multipliers = nullptr;
    const std::int32_t* shifts = nullptr;
    /// Whether all shifts are above 0, and no multiplier is negative.
    bool shrinks = false;
    Codes output;
    /// Codes of the output.
    std::int32_t low = 0;
    std::int32_t high = 0;
    Codes residual;
    /// Its scale over the output's.
    float residual_factor = 0;

    /// To all the codes of `to`. The lists have their slack, and must outlive it.
    static Requantization with(std::span<const std::int32_t> multipliers, std::span<const std::int32_t> shifts,
                               Codes to) {
        std::int32_t signs = 0;
        for (std::size_t k = 0; k < shifts.size(); ++k) {
            signs |= multipliers[k] | (shifts[k] - 1);
        }
        return {multipliers.data(), shifts.data(), signs >= 0, to, -to.flip(), 255 - to.flip(), {}};
    }
};

/// Floats become clamp(alpha * sum + beta * residual). Sums of bytes stay as they are without multipliers.
struct Ending {
    float alpha = 1;
    float beta = 1;
    Clamp clamp;
    Requantization codes;

    bool requantizes() const { return codes.multipliers != nullptr; }
};

struct EndingRows {
    /// They may be read as far as a whole tile's width past their end.
    PitchedRows sums;
    PitchedRows to;
    /// Null for none.
    PitchedRows residual;
    /// The first one's number in the layer.
    Index column;
    Index width;
    Index height;
};

using EndingLoop = void (*)(const Ending& ending, const EndingRows& rows);

} // namespace weft::detail
