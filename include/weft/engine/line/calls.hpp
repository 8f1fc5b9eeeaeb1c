#pragma once

#include <weft/engine/layer/layer.hpp>

// What the line engine asks of its loops. It takes the layers that need totals of a whole *line* of floats, which runs
// along one axis or several: softmax, normalisations and global pooling.
namespace weft::detail {

/// The loops take rows of so many floats, on every instruction set: partial totals of one line, or so many lines.
inline constexpr Index line_lanes = 32;

struct LineCall {
    /// For lines that lie along memory, a row is a line. For others it has one element of each, side by side.
    PitchedRows to;
    PitchedRows from;
    Index length;
    /// A multiple of line_lanes, unless they lie along memory.
    Index count;
    /// Softmax's beta, or a normalisation's epsilon.
    float parameter;
    /// A normalisation's scale and shift for each element of a line, or null.
    const std::byte* gamma = nullptr;
    const std::byte* beta = nullptr;
};

enum class LineRule {
    softmax,
    log_softmax,
    // These two have the same bits on SSE2 too, for results that become codes.
    unfused_softmax,
    unfused_log_softmax,
    standardize,
    rms_norm,
    l2_norm,
    // These give one value for each line.
    mean,
    root_mean_square,
    greatest,
    least,
};

struct LineLoops {
    void (*along)(const LineCall&);
    void (*across)(const LineCall&);
    bool reduces;
};

/// The rows of QLSTM's layer normalisation: s16 codes, s16 weights and an s32 bias.
using QlstmLoop = void (*)(std::byte* to, const std::byte* from, const std::byte* weights, const std::byte* bias,
                           Index length, FixedPointScale scale);

} // namespace weft::detail
