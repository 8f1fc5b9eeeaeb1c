#pragma once

#include <weft/runtime/tensor_view.hpp>

#include <opencv2/core.hpp>

// Shares memory with cv::Mat, regions included, and reverses its axes: rows by columns is {columns, rows}. Nothing is
// copied. Only `tensor_of` needs the library.
namespace weft {
namespace detail {

struct OpencvType {
    int depth;
    DataType type;
};

/// A new matrix takes the first that fits.
inline constexpr std::array opencv_types{
    OpencvType{CV_8U, DataType::U8},         OpencvType{CV_8S, DataType::S8},   OpencvType{CV_16U, DataType::U16},
    OpencvType{CV_16S, DataType::S16},       OpencvType{CV_32S, DataType::S32}, OpencvType{CV_32F, DataType::F32},
    OpencvType{CV_64F, DataType::F64},       OpencvType{CV_16F, DataType::F16},
#if CV_VERSION_MAJOR >= 5
    OpencvType{CV_16BF, DataType::BFLOAT16}, OpencvType{CV_Bool, DataType::U8}, OpencvType{CV_32U, DataType::U32},
    OpencvType{CV_64U, DataType::U64},       OpencvType{CV_64S, DataType::S64},
#endif
};

template <class T>
inline constexpr const OpencvType* opencv_type_of =
    std::ranges::find(opencv_types, data_type_of<std::remove_const_t<T>>, &OpencvType::type);

inline ForeignArray array_of(const cv::Mat& mat, bool has_channel_axis) {
    // This is what a failed cv::imread gives. OpenCV 5's scalars have no axes either, but an element.
    if (mat.dims == 0 && mat.empty()) {
        return Fault{"the matrix is empty and has no shape; wanted one that has been created"};
    }
    const auto* const known = std::ranges::find(opencv_types, mat.depth(), &OpencvType::depth);
    if (known == opencv_types.end()) {
        return Fault{"the matrix has depth {}; wanted one of OpenCV 5.0's", {mat.depth()}};
    }
    ForeignArray array{mat.data, known->type, has_channel_axis ? 1 : static_cast<std::size_t>(mat.channels())};
    if (has_channel_axis) {
        array.add_axis(mat.channels(), static_cast<Index>(mat.elemSize1()));
    }
    for (int axis = mat.dims - 1; axis >= 0; --axis) {
        array.add_axis(mat.size[axis], static_cast<Index>(mat.step[axis]));
    }
    return array;
}

inline Tensor borrow(const cv::Mat& mat, ArrayMeaning meaning) {
    const bool is_interleaved = mat.channels() > 1;
    if (is_interleaved && !meaning.layout) {
        meaning.layout = DataLayout::NHWC;
    }
    return borrow(array_of(mat, is_interleaved), meaning, std::make_shared<cv::Mat>(mat));
}

template <class Mat>
concept Matrix = std::derived_from<std::remove_cvref_t<Mat>, cv::Mat>;

} // namespace detail

/// An image as {channels, width, height} of numbers, or at rank 2 as {width, height} of whole pixels, such as Rgb888.
/// A matrix of more axes works alike, and one of fewer is a single row. If it has no shape or T is not its type, the
/// view holds nothing and its status() says why.
///
/// The pixels must outlive the view. A temporary that is their only owner is refused, but a region of a temporary
/// cannot be told from a region of a variable.
template <detail::Typed T, std::size_t Rank = detail::channels_of<T> == 1 ? 3 : 2, detail::Matrix Mat>
View<T, Rank> view_of(Mat&& mat) {
    if (!std::is_reference_v<Mat> && mat.u != nullptr && mat.u->refcount == 1) {
        return View<T, Rank>(detail::Fault{"the matrix is a temporary that owns its pixels; wanted one in a variable"});
    }
    const bool has_channel_axis = std::cmp_greater(Rank, std::max(mat.dims, 2)) && detail::channels_of<T> == 1;
    const detail::ForeignArray array = detail::array_of(mat, has_channel_axis);
    return array.view<T, Rank>();
}

/// A matrix of one channel as (width, height), with the layout that a view would get, and any other as (channels,
/// width, height) in the NHWC layout. The tensor shares the pixels as another cv::Mat would, so it may outlive `mat`.
/// Throws Error if that has no shape or too many axes.
template <detail::Matrix Mat>
Tensor tensor_of(const Mat& mat, std::optional<DataLayout> layout = {}) {
    return detail::borrow(mat, {layout});
}

/// The same for codes. `type` is a quantised one of their size and signedness.
template <detail::Matrix Mat>
Tensor tensor_of(const Mat& mat, DataType type, const QuantizationInfo& quantization,
                 std::optional<DataLayout> layout = {}) {
    return detail::borrow(mat, {layout, type, quantization});
}

/// The reverse of `view_of`; from a read-only view, use it as an input only. Throws Error unless the view's rows are
/// contiguous, in order and apart, as OpenCV needs them.
template <detail::Typed T, std::size_t Rank>
    requires(Rank == 2 || (Rank == 3 && detail::channels_of<T> == 1)) &&
            (detail::opencv_type_of<T> != detail::opencv_types.end())
cv::Mat mat_of(const View<T, Rank>& view) {
    const Index width = view.extent(Rank - 2);
    const Index height = view.extent(Rank - 1);
    const Index channels = Rank == 3 ? view.extent(0) : Index{detail::channels_of<T>};
    bool fits = view.data() != nullptr && std::min({channels, width, height}) > 0 && channels <= CV_CN_MAX &&
                std::max(width, height) <= INT32_MAX;
    Index row_bytes = sizeof(T);
    for (std::size_t axis = 0; fits && axis + 1 < Rank; ++axis) {
        fits = view.extent(axis) == 1 || view.byte_strides()[axis] == row_bytes;
        row_bytes *= view.extent(axis);
    }
    const Index pitch = height == 1 ? row_bytes : view.byte_strides()[Rank - 1];
    if (!fits || pitch < row_bytes || pitch % Index{alignof(T)} != 0) {
        detail::refuse("mat_of: the view is ", view, "; wanted an image with contiguous rows that follow one another");
    }
    return {static_cast<int>(height), static_cast<int>(width),
            CV_MAKETYPE(detail::opencv_type_of<T>->depth, static_cast<int>(channels)),
            const_cast<std::remove_const_t<T>*>(view.data()), static_cast<std::size_t>(pitch)};
}

} // namespace weft
