#include "weighted_layer.hpp"

#include <weft/kernels/network/products.hpp>

namespace weft {

using namespace detail;

namespace {

void check_factor(const char* name, float factor) {
    if (!std::isfinite(factor)) {
        refuse(name, " is ", factor, "; wanted a finite number");
    }
}

/// As a bias where that is the same, since a layer's sums start from one at no cost.
void add_addend(WeightedLayer& layer, const ITensorInfo* c, const Arrangement& arrangement, float alpha, float beta) {
    check_factor("alpha", alpha);
    check_factor("beta", beta);
    layer.set_alpha(alpha);
    if (c != nullptr && alpha == 1 && beta == 1 &&
        shape_of(check_input("c", c)) == TensorExtents{layer.extents()[0], 1, 1, 1, 1, 1, 1}) {
        layer.set_bias("c", c, true);
    } else {
        layer.set_residual("c", ACL_SRC_2, c, arrangement, beta);
    }
}

/// Sees axis 1 as `width` by `height` rows. The last axis, which is lost, must be 1.
Arrangement splitting_rows(const char* name, const ITensorInfo& info, Index width, Index height) {
    if (info.dimension(MAX_DIMS - 1) != 1 || saturating_index(info.dimension(1)) != saturating_product(width, height)) {
        refuse(name, " has shape ", info.tensor_shape(), "; wanted at most 5 axes, with ", width, " by ", height,
               " rows on axis 1");
    }
    return {{0, 1, 1, 2, 3, 4, part_axis}, {0, width, height}, {1, 1, width, 1, 1, 1, 1}};
}

/// The operands of ACL's products, whose rows may lie along two axes.
class GemmOperands {
public:
    GemmOperands(const ITensorInfo* given_a, const ITensorInfo* given_b, const GEMMInfo& info)
        : a{WeightedLayer::input_of("a", given_a)}, b{WeightedLayer::weights_of("b", given_b, a.parameter)},
          joins_rows_(info.reinterpret_input_as_3d() && info.depth_output_gemm3d() == 0) {
        const Index depth = info.depth_output_gemm3d();
        if (info.is_a_reshaped() || info.is_b_reshaped()) {
            refuse("the info says that a matrix is reshaped; wanted plain ones");
        }
        if (depth < 0 || (depth > 0 && info.reinterpret_input_as_3d() && depth != a.extents()[2])) {
            refuse("the output's depth is ", depth, "; wanted 0, or one above that which is a's if it has one too");
        }
        if (depth > 0 && !info.reinterpret_input_as_3d()) {
            a.arrangement = splitting_rows("a", a.info(), a.extents()[1] / depth, depth);
        }
        if (b.info().num_dimensions() > 3) {
            refuse("b has shape ", b.info().tensor_shape(), "; wanted at most 3 axes");
        }
        const std::size_t first_batch = depth > 0 || info.reinterpret_input_as_3d() ? 3 : 2;
        const std::size_t paired = a.extents()[first_batch + 1] > 1 ? first_batch + 1 : first_batch;
        std::swap(b.arrangement.axes[2], b.arrangement.axes[paired]);
        b.parameter.info.set_are_values_constant(info.reshape_b_only_on_first_run() || given_b->are_values_constant());
    }

    TensorShape output_shape(TensorExtents extents) const {
        if (joins_rows_) {
            extents = {extents[0], saturating_product(extents[1], extents[2]), extents[3], extents[4], extents[5], 1,
                       1};
        }
        return shape_with({}, extents, 0);
    }

    /// For a tensor of that shape, or with one row.
    Arrangement arrangement_of(const char* name, const TensorShape& shape) const {
        if (!joins_rows_) {
            return {};
        }
        const TensorExtents rows = shape[1] == 1 ? filled<engine_rank>(1) : a.extents();
        return splitting_rows(name, TensorInfo(shape, 1, DataType::U8), rows[1], rows[2]);
    }

    LayerOperand a;
    LayerOperand b;

private:
    bool joins_rows_;
};

} // namespace

Prepared MatMulKernel::prepare(const ITensorInfo* a, const ITensorInfo* b, const ITensorInfo* c,
                               const ITensorInfo* output, const MatMulInfo& info) {
    const Parameter first = WeightedLayer::input_of("a", a);
    WeightedLayer layer(LayerKind::matrix, {first, swapping(info.transpose_a ? 1 : 0)},
                        {WeightedLayer::weights_of("b", b, first), swapping(info.transpose_b ? 1 : 0)});
    layer.set_output(output,
                     shape_with({}, layer.extents(), std::max(a->tensor_shape().rank(), b->tensor_shape().rank())), {});
    if (!layer.has_codes()) {
        add_addend(layer, c, {}, info.alpha, info.beta);
    } else if (info.alpha != 1 || info.beta != 1) {
        refuse("alpha is ", info.alpha, " and beta ", info.beta, "; wanted 1 for bytes");
    } else {
        layer.set_bias("c", c);
    }
    layer.set_activation(info.activation);
    return layer.make_job(1);
}

Prepared GEMMKernel::prepare(const ITensorInfo* a, const ITensorInfo* b, const ITensorInfo* c,
                             const ITensorInfo* output, float alpha, float beta, const GEMMInfo& info) {
    typed_input("a", ACL_SRC_0, a, real_types());
    const GemmOperands operands(a, b, info);
    WeightedLayer layer(LayerKind::matrix, operands.a, operands.b);
    const TensorShape shape = operands.output_shape(layer.extents());
    layer.set_output(output, shape, operands.arrangement_of("output", shape));
    const bool is_bias =
        c != nullptr && check_input("c", c).num_dimensions() <= 1 && info.reshape_b_only_on_first_run();
    add_addend(layer, c, c == nullptr ? Arrangement() : operands.arrangement_of("c", c->tensor_shape()), alpha,
               is_bias ? 1 : beta);
    layer.set_activation(info.activation_info());
    return layer.make_job(1);
}

Prepared GEMMLowpKernel::prepare(const ITensorInfo* a, const ITensorInfo* b, const ITensorInfo* bias,
                                 const ITensorInfo* output, const GEMMInfo& info) {
    using enum DataType;
    typed_input("a", ACL_SRC_0, a, {QASYMM8, QASYMM8_SIGNED, U8, S8});
    if (bias != nullptr && info.gemmlowp_output_stage().type == GEMMLowpOutputStageType::NONE) {
        refuse("there is a bias but no output stage; wanted both, or a MatMulKernel");
    }
    const GemmOperands operands(a, b, info);
    WeightedLayer layer(LayerKind::matrix, operands.a, operands.b, {}, -1);
    const TensorShape shape = operands.output_shape(layer.extents());
    layer.set_output(output, shape, operands.arrangement_of("output", shape), info.gemmlowp_output_stage());
    layer.set_bias("bias", bias);
    layer.set_activation(info.activation_info());
    return layer.make_job(1);
}

} // namespace weft
