#include "map_job.hpp"

#include <weft/kernels/elementwise/select.hpp>

#include <bit>

namespace weft {

using namespace detail;

namespace {

/// Lays a condition of rank 1 along x's highest axis.
Permutation<MAX_DIMS> condition_axes(const ITensorInfo& condition, const ITensorInfo& x) {
    const std::size_t highest = x.num_dimensions() - 1;
    const bool picks_slices = highest > 0 && condition.num_dimensions() == 1;
    if (picks_slices ? condition.dimension(0) != x.dimension(highest) : shape_of(condition) != shape_of(x)) {
        refuse("condition has shape ", condition.tensor_shape(), "; wanted x's ", x.tensor_shape(),
               highest > 0 ? concatenate_text(", or (", x.dimension(highest), ") to pick slices") : "");
    }
    if (picks_slices && condition.tensor_shape().rank() > 1 && condition.dimension(0) == x.dimension(0) &&
        x.dimension(0) > 1) {
        refuse("condition has shape ", condition.tensor_shape(), " at rank ", condition.tensor_shape().rank(),
               ", and could lie along x's first axis or its highest; wanted rank 1 to pick slices, or x's shape");
    }
    std::array<std::size_t, MAX_DIMS> axes{0, 1, 2, 3, 4, 5};
    std::swap(axes[0], axes[picks_slices ? highest : 0]);
    return Permutation<MAX_DIMS>::from(axes).value_or(Permutation<MAX_DIMS>());
}

} // namespace

Prepared SelectKernel::prepare(const ITensorInfo* condition, const ITensorInfo* x, const ITensorInfo* y,
                               const ITensorInfo* output) {
    check_element("condition", check_input("condition", condition), DataType::U8, 1);
    check_input("x", x);
    check_alike("y", check_input("y", y), *x);
    const Permutation<MAX_DIMS> axes = condition_axes(*condition, *x);
    // An element of any size moves as parts of the largest power of two that divides it.
    const std::span entries = select_table.active().entries;
    const auto entry = std::min(static_cast<std::size_t>(std::countr_zero(x->element_size())), entries.size() - 1);
    TensorShape shape = x->tensor_shape();
    for (const ITensorInfo* const other : {condition, y}) {
        shape = other->tensor_shape().rank() > shape.rank() ? shape.set_rank(other->tensor_shape().rank()) : shape;
    }
    MapSpecification map{{{"output", ACL_DST, resolve_output(output, shape, *x)},
                          {"condition", ACL_SRC_0, *condition, axes},
                          {"x", ACL_SRC_1, *x},
                          {"y", ACL_SRC_2, *y}},
                         &entries[entry]};
    for (Parameter& parameter : map.parameters) {
        parameter.parts = parameter.slot == ACL_SRC_0 ? 1 : static_cast<Index>(x->element_size() >> entry);
    }
    return make_map_job(std::move(map));
}

} // namespace weft
