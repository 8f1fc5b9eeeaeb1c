#include "map_job.hpp"

#include <weft/kernels/select.hpp>

#include <bit>

namespace weft {

using namespace detail;

WEFT_DECLARE_TABLE(MapTable<4>, select_table);

namespace {

constexpr const char* kernel = "SelectKernel";

/// Lays a condition of rank 1 along x's highest axis.
Permutation<MAX_DIMS> condition_axes(const ITensorInfo& condition, const ITensorInfo& x) {
    const std::size_t highest = x.num_dimensions() - 1;
    const bool picks_slices = highest > 0 && condition.num_dimensions() == 1;
    if (picks_slices ? condition.dimension(0) != x.dimension(highest)
                     : Geometry(condition).extents() != Geometry(x).extents()) {
        refuse("condition has shape ", condition.tensor_shape(), "; wanted x's ", x.tensor_shape(),
               highest > 0 ? concatenate_text(", or (", x.dimension(highest), ") to pick slices") : "");
    }
    std::array<std::size_t, MAX_DIMS> axes{0, 1, 2, 3, 4, 5};
    std::swap(axes[0], axes[picks_slices ? highest : 0]);
    return Permutation<MAX_DIMS>::from(axes).value_or(Permutation<MAX_DIMS>());
}

MapSpecification<4> specify(const ITensorInfo* condition, const ITensorInfo* x, const ITensorInfo* y,
                            const ITensorInfo* output) {
    check_element("condition", check_input("condition", condition), DataType::U8, 1);
    check_input("x", x);
    check_alike("y", check_input("y", y), *x);
    const Permutation<MAX_DIMS> axes = condition_axes(*condition, *x);
    // An element of any size moves as parts of the largest power of two that divides it.
    const auto entry =
        std::min(static_cast<std::size_t>(std::countr_zero(x->element_size())), select_table.baseline.size() - 1);
    return {{{"output", ACL_DST, resolve_output(output, x->tensor_shape(), *x)},
             {"condition", ACL_SRC_0, *condition, axes},
             {"x", ACL_SRC_1, *x},
             {"y", ACL_SRC_2, *y}},
            select_table,
            entry,
            static_cast<Index>(x->element_size() >> entry)};
}

} // namespace

Status SelectKernel::validate(const ITensorInfo* condition, const ITensorInfo* x, const ITensorInfo* y,
                              const ITensorInfo* output) {
    return status_of(kernel, [&] { specify(condition, x, y, output); });
}

void SelectKernel::configure(const ITensorInfo* condition, const ITensorInfo* x, const ITensorInfo* y,
                             ITensorInfo* output) {
    validate(condition, x, y, output).throw_if_error();
    adopt(make_job(kernel, specify(condition, x, y, output)), output);
}

} // namespace weft
