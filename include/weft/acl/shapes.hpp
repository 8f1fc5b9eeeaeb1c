#pragma once

#include <weft/acl/helpers.hpp>

// The shapes of ACL's outputs. Each function throws Error for arguments that give no shape.
namespace weft::detail::acl {

/// What the kernel makes of an output that has no shape. `configure` passes it the arguments.
template <class Kernel>
TensorShape inferred_shape(const auto& configure) {
    Kernel kernel;
    TensorInfo output;
    configure(kernel, &output);
    return output.tensor_shape();
}

/// Of a type that every kernel of data movement takes.
inline TensorInfo floats_of(const TensorShape& shape, DataLayout layout = DataLayout::NCHW) {
    return {shape, 1, DataType::F32, layout};
}

/// For `configure(input, output, options...)`.
template <class Kernel>
TensorShape shape_after(const ITensorInfo* input, const auto&... options) {
    return inferred_shape<Kernel>(
        [&](Kernel& kernel, ITensorInfo* output) { kernel.configure(input, output, options...); });
}

template <class Kernel>
TensorShape shape_after(const TensorShape& shape, const auto&... options) {
    const TensorInfo input = floats_of(shape);
    return shape_after<Kernel>(&input, options...);
}

/// How many places a window of `size` takes along an axis whose length includes its padding.
inline unsigned places_of(Index length, Index size, Index dilation, Index stride, DimensionRoundingType rounding) {
    const Index room = length - (size - 1) * dilation - 1 + (rounding == DimensionRoundingType::CEIL ? stride - 1 : 0);
    if (std::min({size, dilation, stride}) < 1 || room < 0) {
        refuse("scaled_dimensions: the size is ", size, ", the dilation ", dilation, " and the stride ", stride,
               "; wanted each above 0, and a window within the padded length of ", length);
    }
    return static_cast<unsigned>(room / stride + 1);
}

inline TensorShape with_image_sizes(const ITensorInfo& input, std::pair<std::size_t, std::size_t> sizes,
                                    std::size_t channels) {
    const auto axis = [&](DataLayoutDimension which) {
        return get_data_layout_dimension_index(input.data_layout(), which);
    };
    using enum DataLayoutDimension;
    return TensorShape(input.tensor_shape())
        .set(axis(WIDTH), sizes.first)
        .set(axis(HEIGHT), sizes.second)
        .set(axis(CHANNEL), channels);
}

inline Size2D plane_of(const TensorShape& shape, DataLayout layout) {
    const std::size_t x = get_data_layout_dimension_index(layout, DataLayoutDimension::WIDTH);
    return {shape[x], shape[x + 1]};
}

} // namespace weft::detail::acl

namespace arm_compute {

/// The width and height after a convolution or a pooling.
inline std::pair<unsigned, unsigned> scaled_dimensions(weft::Index width, weft::Index height, weft::Index kernel_width,
                                                       weft::Index kernel_height, const PadStrideInfo& info,
                                                       const Size2D& dilation = {1, 1}) {
    using weft::detail::saturating_index;
    using weft::detail::acl::places_of;
    return {places_of(width + info.pad_left() + info.pad_right(), kernel_width, saturating_index(dilation.x()),
                      info.stride().first, info.round()),
            places_of(height + info.pad_top() + info.pad_bottom(), kernel_height, saturating_index(dilation.y()),
                      info.stride().second, info.round())};
}

inline std::pair<unsigned, unsigned> deconvolution_output_dimensions(unsigned width, unsigned height,
                                                                     unsigned kernel_width, unsigned kernel_height,
                                                                     const PadStrideInfo& info) {
    const auto length = [](weft::Index input, weft::Index size, weft::Index stride, weft::Index padding) {
        const weft::Index result = (input - 1) * stride + size - padding;
        if (std::min({input, size, stride, result}) < 1) {
            weft::detail::refuse("deconvolution_output_dimensions: a length of ", input, " gives ", result,
                                 "; wanted sizes, strides and a result above 0");
        }
        return static_cast<unsigned>(result);
    };
    return {length(width, kernel_width, info.stride().first, info.pad_left() + info.pad_right()),
            length(height, kernel_height, info.stride().second, info.pad_top() + info.pad_bottom())};
}

/// TensorFlow's SAME, for the strides of `info`. The far sides take an odd element.
inline PadStrideInfo calculate_same_pad(const TensorShape& input, const TensorShape& weights, const PadStrideInfo& info,
                                        DataLayout layout = DataLayout::NCHW, const Size2D& dilation = {1, 1},
                                        DimensionRoundingType rounding = DimensionRoundingType::FLOOR) {
    const auto padding = [&](std::size_t length, std::size_t size, std::size_t spacing, std::size_t stride) {
        const std::size_t last = rounding == DimensionRoundingType::CEIL ? ceil_to_multiple(length - 1, stride)
                                                                         : floor_to_multiple(length - 1, stride);
        return static_cast<unsigned>(std::max(last + (size - 1) * spacing + 1, length) - length);
    };
    if (input.total_size() == 0 || weights.total_size() == 0) {
        weft::detail::refuse("calculate_same_pad: the shapes are ", input, " and ", weights,
                             "; wanted two with elements");
    }
    const auto [width, height] = weft::detail::acl::plane_of(input, layout);
    const Size2D size = weft::detail::acl::plane_of(weights, layout);
    const auto [stride_x, stride_y] = info.stride();
    const unsigned x = padding(width, size.x(), dilation.x(), stride_x);
    const unsigned y = padding(height, size.y(), dilation.y(), stride_y);
    return {stride_x, stride_y, x / 2, x - x / 2, y / 2, y - y / 2, rounding};
}

} // namespace arm_compute

namespace weft::detail::acl {

inline TensorShape slid_shape(const ITensorInfo& input, Size2D size, const PadStrideInfo& info, Size2D dilation,
                              std::size_t channels) {
    const auto [width, height] = plane_of(input.tensor_shape(), input.data_layout());
    return with_image_sizes(input,
                            arm_compute::scaled_dimensions(saturating_index(width), saturating_index(height),
                                                           saturating_index(size.x()), saturating_index(size.y()), info,
                                                           dilation),
                            channels);
}

inline const TensorShape& shape_in(const TensorShape* shape) { return *shape; }
inline const TensorShape& shape_in(const ITensorInfo* info) { return info->tensor_shape(); }
inline const TensorShape& shape_in(const ITensor* tensor) { return tensor->info()->tensor_shape(); }

} // namespace weft::detail::acl

namespace arm_compute::misc::shape_calculator {

/// Of a shape, an info or a tensor.
inline TensorShape extract_shape(const auto* described) {
    if (described == nullptr) {
        throw weft::Error("shape_calculator: the input is null; wanted one with a shape");
    }
    return weft::detail::acl::shape_in(described);
}

inline TensorShape compute_deep_convolution_shape(const ITensorInfo& input, const ITensorInfo& weights,
                                                  const PadStrideInfo& info) {
    return weft::detail::acl::slid_shape(input,
                                         weft::detail::acl::plane_of(weights.tensor_shape(), input.data_layout()), info,
                                         {1, 1}, weights.dimension(3));
}

inline TensorShape compute_depthwise_convolution_shape(const ITensorInfo& input, const ITensorInfo& weights,
                                                       const PadStrideInfo& info, unsigned multiplier,
                                                       const Size2D& dilation = {1, 1}) {
    return weft::detail::acl::slid_shape(input,
                                         weft::detail::acl::plane_of(weights.tensor_shape(), weights.data_layout()),
                                         info, dilation, input.dimension(DataLayoutDimension::CHANNEL) * multiplier);
}

inline TensorShape compute_deconvolution_output_shape(const std::pair<unsigned, unsigned>& sizes,
                                                      const ITensorInfo& input, const ITensorInfo& weights) {
    return weft::detail::acl::with_image_sizes(input, sizes, weights.dimension(3));
}

inline TensorShape compute_pool_shape(const ITensorInfo& input, const PoolingLayerInfo& info) {
    const TensorInfo floats = weft::detail::acl::floats_of(input.tensor_shape(), input.data_layout());
    return weft::detail::acl::shape_after<weft::PoolingKernel>(&floats, info);
}

inline TensorShape compute_roi_align_shape(const ITensorInfo& input, const ITensorInfo& regions,
                                           const weft::ROIPoolingLayerInfo& info) {
    return weft::detail::acl::with_image_sizes(input, {info.pooled_width(), info.pooled_height()},
                                               input.dimension(DataLayoutDimension::CHANNEL))
        .set(3, regions.dimension(1));
}

inline TensorShape compute_upsample_shape(const ITensorInfo& input, const Size2D& factors) {
    const auto [width, height] = weft::detail::acl::plane_of(input.tensor_shape(), input.data_layout());
    return weft::detail::acl::with_image_sizes(input, {width * factors.x(), height * factors.y()},
                                               input.dimension(DataLayoutDimension::CHANNEL));
}

inline TensorShape compute_flatten_shape(const ITensorInfo* input) {
    TensorShape shape = extract_shape(input);
    shape.collapse(3);
    return shape;
}

inline TensorShape compute_rnn_shape(const ITensorInfo* input, unsigned batch) {
    return extract_shape(input).set(1, batch);
}

inline TensorShape calculate_unstack_shape(TensorShape shape, unsigned axis) {
    shape.remove_dimension(axis);
    return shape;
}

inline TensorShape compute_reduced_shape(TensorShape shape, unsigned axis, bool keeps_axis = true) {
    const TensorShape without = calculate_unstack_shape(shape, axis);
    return keeps_axis ? shape.set(axis, 1) : without;
}

/// It takes an info or a tensor.
inline TensorShape calculate_reduce_mean_shape(const auto* input, const Coordinates& axes, bool keeps_axes) {
    const TensorInfo floats = weft::detail::acl::floats_of(extract_shape(input));
    return weft::detail::acl::inferred_shape<weft::ReduceMeanKernel>(
        [&](auto& kernel, ITensorInfo* output) { kernel.configure(&floats, axes, keeps_axes, output); });
}

/// A shape that is not set, if the axis does not divide.
inline TensorShape compute_split_shape(const ITensorInfo* input, unsigned axis, unsigned parts) {
    TensorShape shape = extract_shape(input);
    return axis >= MAX_DIMS || parts == 0 || shape[axis] % parts != 0 ? TensorShape()
                                                                      : shape.set(axis, shape[axis] / parts);
}

template <class Described>
TensorShape calculate_concatenate_shape(const std::vector<Described*>& inputs, std::size_t axis) {
    TensorShape joined = extract_shape(inputs.empty() ? nullptr : inputs[0]);
    for (std::size_t k = 1; k < inputs.size(); ++k) {
        const TensorShape next = extract_shape(inputs[k]);
        if (TensorShape(joined).set(axis, next[axis]) != next) {
            weft::detail::refuse("calculate_concatenate_shape: input ", k, " has shape ", next,
                                 "; wanted the first's sizes, apart from axis ", axis);
        }
        joined.set(axis, joined[axis] + next[axis]);
    }
    return joined;
}

inline TensorShape compute_stack_shape(const ITensorInfo& input, unsigned axis, unsigned count) {
    const TensorInfo floats = weft::detail::acl::floats_of(input.tensor_shape());
    return weft::detail::acl::inferred_shape<weft::StackKernel>([&](auto& kernel, ITensorInfo* output) {
        kernel.configure(std::vector<const ITensorInfo*>(count, &floats), static_cast<int>(axis), output);
    });
}

inline TensorShape compute_gather_shape(const TensorShape& input, const TensorShape& indices, std::uint32_t axis) {
    const TensorInfo floats = weft::detail::acl::floats_of(input);
    const TensorInfo integers(indices, 1, DataType::S32);
    return weft::detail::acl::inferred_shape<weft::GatherKernel>([&](auto& kernel, ITensorInfo* output) {
        kernel.configure(&floats, &integers, output, static_cast<int>(axis));
    });
}

inline TensorShape compute_batch_to_space_shape(const ITensorInfo* input, int block_x, int block_y) {
    return weft::detail::acl::inferred_shape<weft::BatchToSpaceKernel>(
        [&](auto& kernel, ITensorInfo* output) { kernel.configure(input, block_x, block_y, output); });
}

inline TensorShape compute_space_to_batch_shape(const ITensorInfo* input, int block_x, int block_y,
                                                const Size2D& before, const Size2D& after) {
    return weft::detail::acl::inferred_shape<weft::SpaceToBatchKernel>(
        [&](auto& kernel, ITensorInfo* output) { kernel.configure(input, block_x, block_y, before, after, output); });
}

inline TensorShape compute_depth_to_space_shape(const ITensorInfo* input, int block) {
    return weft::detail::acl::shape_after<weft::DepthToSpaceKernel>(input, block);
}

inline TensorShape compute_space_to_depth_shape(const ITensorInfo* input, int block) {
    return weft::detail::acl::shape_after<weft::SpaceToDepthKernel>(input, block);
}

inline TensorShape compute_reorg_output_shape(const ITensorInfo& input, int stride) {
    return compute_space_to_depth_shape(&input, stride);
}

inline TensorShape compute_permutation_output_shape(const ITensorInfo& input, const PermutationVector& order) {
    return weft::detail::acl::shape_after<weft::PermuteKernel>(input.tensor_shape(), order);
}

inline TensorShape compute_transposed_shape(const ITensorInfo& input) {
    return compute_permutation_output_shape(input, PermutationVector(1, 0));
}

inline TensorShape compute_padded_shape(const TensorShape& input, const PaddingList& padding) {
    return weft::detail::acl::shape_after<weft::PadKernel>(input, padding);
}

inline TensorShape compute_tiled_shape(const TensorShape& input, const Multiples& multiples) {
    return weft::detail::acl::shape_after<weft::TileKernel>(input, multiples);
}

inline TensorShape compute_slice_shape(const TensorShape& input, const Coordinates& starts, const Coordinates& ends) {
    return weft::detail::acl::shape_after<weft::SliceKernel>(input, starts, ends);
}

inline TensorShape compute_strided_slice_shape(const ITensorInfo& input, const Coordinates& starts,
                                               const Coordinates& ends, const Coordinates& strides,
                                               std::int32_t begin_mask, std::int32_t end_mask,
                                               std::int32_t shrink_axis_mask) {
    return weft::detail::acl::shape_after<weft::StridedSliceKernel>(input.tensor_shape(), starts, ends, strides,
                                                                    begin_mask, end_mask, shrink_axis_mask);
}

} // namespace arm_compute::misc::shape_calculator
