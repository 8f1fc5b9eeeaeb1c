#pragma once

#include <weft/core/feature_options.hpp>
#include <weft/engine/stencil/call.hpp>

// What the engines of features ask of their loops. A loop rounds its count up to whole registers, so its rows have
// `row_slack` bytes to spare.
namespace weft::detail {

inline constexpr Index row_slack = 256;

/// By size, and then along x and y.
using SobelLoops = std::array<std::array<StencilLoop, 2>, 3>;

/// 64 pixels of a row, the first in bit 0.
struct EdgeWord {
    std::uint64_t weak;
    std::uint64_t strong;
};

/// Magnitudes of a row and of those around it, with a 0 before and after each.
struct EdgeRow {
    EdgeWord* to;
    std::array<const std::byte*, 3> magnitudes;
    /// Its gx and gy.
    std::array<const std::byte*, 2> gradients;
    Index words;
    std::int32_t low;
    std::int32_t high;
    /// Whether a pixel may equal its later neighbour on a diagonal, as it may along an axis.
    bool keeps_diagonal_ties;
};

/// For one type of gradients, and one kind of magnitude.
struct EdgeMeasure {
    /// Of a magnitude.
    Index size;
    void (*measure)(std::byte* magnitudes, std::array<const std::byte*, 2> gradients, Index count);
    void (*mark)(const EdgeRow& row);
};

struct EdgeLoops {
    SobelLoops edge_gradients;
    /// By whether gradients have 32 bits.
    std::array<EdgeMeasure, 2> sums;
    std::array<EdgeMeasure, 2> roots;
    EdgeMeasure squares;
};

/// Three rows, `pitch` floats apart: of gx², gx gy and gy².
struct ProductRows {
    float* first;
    Index pitch;
};

struct CornerLoops {
    SobelLoops corner_gradients;
    /// By whether gradients have 32 bits. It adds the products of some rows, each given as its gx and its gy.
    std::array<void (*)(ProductRows to, std::span<const std::array<const std::byte*, 2>> rows, Index count), 2>
        sum_down;
    /// Score x is of the block of sums from x on.
    void (*score)(float* to, ProductRows sums, const CornerScoring& scoring, Index count);
};

/// Scores of a row and of those around it, with a 0 before and after each.
struct PeakRow {
    FeaturePoint* to;
    std::array<const std::byte*, 3> scores;
    Index count;
    float y;
    /// A peak is above it.
    float threshold;
    /// If not, the neighbours play no part.
    bool suppresses;
    /// Whether a peak may equal the four neighbours before it, and the four after it.
    std::array<bool, 2> may_tie;
};

/// Returns how many it has listed, of which some may lie past the row's end.
using PeakLoop = Index (*)(const PeakRow& row);

struct PeakLoops {
    PeakLoop byte_peaks;
    PeakLoop float_peaks;
};

struct FastLoops {
    /// Gives the least difference on the best arc, or 0 unless that is above the byte that its parameters point to.
    StencilLoop ring;
};

/// For each pixel, a place among the slots of a histogram, and the shares of that slot and of the next.
struct VoteRows {
    std::int32_t* slots;
    std::array<float*, 2> shares;
};

struct HogLoops {
    void (*levels)(float* to, const std::byte* pixels, Index count, bool takes_roots);
    /// By Convention. The rows are those around the pixels, and have a level before and after them.
    std::array<void (*)(const VoteRows& to, std::array<const float*, 3> rows, const HogOptions& options, Index count),
               2>
        vote;
    /// Each pixel has a histogram of `pitch` floats, with four in a slot: a vote goes to each, times its weight.
    void (*cast_votes)(float* histograms, Index pitch, const VoteRows& votes, const float* weights, Index count);
    /// The weighted sum of some such histograms. The pitch is a multiple of 16.
    void (*sum_histograms)(float* to, const float* histograms, Index pitch, std::span<const float> weights);
    /// In place, on a block that has zeros up to a multiple of 4.
    void (*normalize)(float* block, const HogOptions& options);
};

/// Windows side by side, each some rows of `length` floats.
struct WindowRow {
    float* to;
    const std::byte* first;
    /// In bytes.
    Index step;
    Index pitch;
    Index count;
    const float* weights;
    Index length;
    Index rows;
    float bias;
};

struct WindowLoops {
    void (*score_windows)(const WindowRow& row);
};

/// In 2^-14: of a pixel, the next, and the two below those.
using BilinearWeights = std::array<std::int16_t, 4>;

/// What a tracker holds of a point. Each array is rows of `pitch` samples, and the loops take it as one run of `count`.
struct FlowWindow {
    Index pitch;
    Index count;
    /// All ones for the samples that are in the window.
    std::int16_t* mask;
    /// Pixels of either image, and the gradients of the first from the second pixel of their second row on.
    std::int16_t* patch;
    std::array<std::int16_t*, 2> patch_gradients;
    /// Of the first image, between pixels: 32 times its levels, and its gradients.
    std::int16_t* levels;
    std::array<std::int16_t*, 2> gradients;
};

struct FlowLoops {
    /// It reads each row up to a multiple of 16 pixels.
    void (*load_patch)(const FlowWindow& window, const std::byte* pixels, Index pitch, Index rows);
    void (*scharr)(const FlowWindow& window);
    /// Returns the sums of gx², gx gy and gy².
    std::array<std::int64_t, 3> (*sample)(const FlowWindow& window, BilinearWeights weights);
    /// For the differences e between the patch and the levels: the sums of e gx and e gy, and that of |e|.
    std::array<std::int64_t, 2> (*mismatch)(const FlowWindow& window, BilinearWeights weights);
    std::int64_t (*distance)(const FlowWindow& window, BilinearWeights weights);
};

struct FeatureLoops : EdgeLoops, CornerLoops, PeakLoops, FastLoops, HogLoops, WindowLoops, FlowLoops {};

/// The library's, for the best instruction set that the processor has.
const FeatureLoops& library_feature_loops();

} // namespace weft::detail
