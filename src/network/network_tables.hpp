#pragma once

#include "../runtime/table.hpp"

#include <weft/engine/layer/library.hpp>
#include <weft/engine/map/plan.hpp>

namespace weft::detail {

/// In the order of their rules.
struct PoolingTable {
    std::array<PoolingLoops, 7> loops;
};
struct LineTable {
    std::array<LineLoops, 11> loops;
};

/// The element-wise steps around a layer's stage. Lists are for QASYMM8, QASYMM8_SIGNED and QSYMM16 in turn, and
/// letters are those of MapSettings.
struct StepTable {
    /// code - a, and the code nearest to x * a + b.
    std::array<RowLoop, 2> from_codes;
    std::array<RowLoop, 2> to_codes;
    /// x * gamma + beta.
    RowLoop affine;
    /// gamma / sqrt(variance + a), and (x - mean) * factor + beta.
    RowLoop batch_factor;
    RowLoop batch_normalized;
    /// Of x and its sums of squares. The coefficient is a, kappa b, and beta c.
    RowLoop locally_normalized;
    /// Of sums, a bias, multipliers and shifts. The bounds are a and b, and the offset the first.
    std::array<RowLoop, 3> fixed_point;
    /// Of sums and a bias. The same, with the multiplier in c and the shift in `shift`.
    std::array<RowLoop, 2> quantize_down;
    QlstmLoop qlstm;
};

extern const PerIsa<ProductLoops> float_product_table, byte_product_table;
extern const PerIsa<DepthwiseLoops> float_depthwise_table, byte_depthwise_table;
extern const PerIsa<PoolingTable> pooling_table;
extern const PerIsa<LineTable> line_table;
extern const PerIsa<StepTable> step_table;

} // namespace weft::detail
