#include "job.hpp"

namespace weft::detail {
namespace {

/// The part of an axis of `to` elements that comes from the valid part of one of `from`, which may be broadcast or
/// subsampled.
WindowDimension valid_range(const ValidRegion& valid, std::size_t axis, Index from, Index to) {
    const Index start = std::clamp<Index>(valid.start(axis), 0, from);
    const Index end = std::clamp(valid.end(axis), start, from);
    if (from <= to) {
        const Index factor = divide_rounding_up(to, from);
        return {std::min(start * factor, to), std::min(end * factor, to)};
    }
    const Index factor = divide_rounding_up(from, to);
    return {divide_rounding_up(start, factor), end == from ? to : end / factor};
}

} // namespace

ValidRegion Job::valid_in_inputs(std::size_t output, InfoAt info_at) const {
    const TensorShape& shape = parameters_[output].info.tensor_shape();
    ValidRegion common({}, shape);
    for (std::size_t axis = 0; axis < MAX_DIMS && shape.total_size() > 0; ++axis) {
        const auto size = static_cast<Index>(shape[axis]);
        Index start = 0;
        Index end = size;
        for (std::size_t k = outputs_; k < parameters_.size(); ++k) {
            if (!parameters_[k].limits_validity) {
                continue;
            }
            const std::size_t own = parameters_[k].axes[axis];
            const WindowDimension range =
                valid_range(info_at(k).valid_region(), own, static_cast<Index>(info_at(k).dimension(own)), size);
            start = std::max(start, range.start());
            end = std::min(end, range.end());
        }
        if (axis < shape.num_dimensions() || end - start != size) {
            common.set(axis, start, static_cast<std::size_t>(std::max<Index>(end - start, 0)));
        }
    }
    return common;
}

/// Gives the outputs their valid regions, which another kernel may have changed.
void Job::mark_valid(InfoAt info_at) const {
    const std::size_t count = traits_.validity == Validity::of_inputs ? parameters_.size() : outputs_;
    bool is_all_valid = true;
    for (std::size_t k = 0; k < count && traits_.validity != Validity::untouched; ++k) {
        is_all_valid = is_all_valid && info_at(k).is_wholly_valid() && parameters_[k].info.is_wholly_valid();
    }
    if (is_all_valid) {
        return;
    }
    const std::scoped_lock lock(valid_regions_);
    for (std::size_t k = 0; k < outputs_; ++k) {
        const ValidRegion valid =
            traits_.validity == Validity::of_inputs ? valid_in_inputs(k, info_at) : parameters_[k].info.valid_region();
        const ValidRegion& now = info_at(k).valid_region();
        if (!std::ranges::equal(now.anchor, valid.anchor) || !std::ranges::equal(now.shape, valid.shape)) {
            info_at(k).set_valid_region(valid);
        }
    }
}

} // namespace weft::detail
