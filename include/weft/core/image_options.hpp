#pragma once

// The choices that filters and reductions take, in both layers.
namespace weft {

enum class NonLinearFilterFunction {
    MEDIAN, ///< Of an even number of values, the upper one.
    MIN,
    MAX,
};

/// Which pixels of a square mask take part.
enum class MatrixPattern {
    BOX,
    CROSS, ///< The middle row and column.
    DISK,  ///< The box; at size 5, without its corners.
    OTHER, ///< Those that are 255 in a given mask.
};

enum class Morphology {
    dilate,
    erode,
    open,  ///< Erode, then dilate.
    close, ///< Dilate, then erode.
};

/// The ARG forms give the first of equals, as S32.
enum class ReductionOperation { ARG_IDX_MAX, ARG_IDX_MIN, MEAN_SUM, PROD, SUM_SQUARE, SUM, MIN, MAX };

} // namespace weft
