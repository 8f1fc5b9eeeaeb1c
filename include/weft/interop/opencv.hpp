#pragma once

#include <weft/runtime/tensor_view.hpp>

#include <opencv2/core.hpp>

// Shares memory with cv::Mat, regions included, and reverses its axes: rows by columns is {columns, rows}. Nothing is
// copied or owned, so the memory must outlive what borrows it. Only `tensor_of` needs the library.
namespace weft {
namespace detail {

/// In the order of OpenCV's depths, from CV_8U.
inline constexpr std::array opencv_types{DataType::U8,  DataType::S8,  DataType::U16, DataType::S16,
                                         DataType::S32, DataType::F32, DataType::F64, DataType::F16};

template <class T>
inline constexpr auto opencv_depth = static_cast<std::size_t>(
    std::ranges::find(opencv_types, data_type_of<std::remove_const_t<T>>) - opencv_types.begin());

inline ForeignArray array_of(const cv::Mat& mat, bool has_channel_axis, bool is_temporary) {
    const auto depth = static_cast<std::size_t>(mat.depth());
    if (mat.empty()) {
        return {.fault = {"the matrix is empty; wanted one with elements"}};
    }
    // A region of another matrix is not the last owner of its pixels.
    if (is_temporary && mat.u != nullptr && mat.u->refcount == 1) {
        return {.fault = {"the matrix is a temporary that owns its pixels; wanted one in a variable"}};
    }
    if (depth >= opencv_types.size()) {
        return {.fault = {"the matrix has depth {}; wanted CV_8U to CV_16F", {mat.depth()}}};
    }
    ForeignArray array{mat.data, opencv_types[depth], has_channel_axis ? 1 : static_cast<std::size_t>(mat.channels())};
    if (has_channel_axis) {
        array.add_axis(mat.channels(), static_cast<Index>(mat.elemSize1()));
    }
    for (int axis = mat.dims - 1; axis >= 0; --axis) {
        array.add_axis(mat.size[axis], static_cast<Index>(mat.step[axis]));
    }
    return array;
}

template <class Mat>
concept Matrix = std::derived_from<std::remove_cvref_t<Mat>, cv::Mat>;

} // namespace detail

/// An image as {channels, width, height} of numbers, or at rank 2 as {width, height} of whole pixels, such as Rgb888.
/// A matrix of more axes works alike. If it is empty or about to be freed, or T is not its type, the view holds nothing
/// and its status() says why.
template <detail::Typed T, std::size_t Rank = detail::channels_of<T> == 1 ? 3 : 2, detail::Matrix Mat>
View<T, Rank> view_of(Mat&& mat) {
    const detail::ForeignArray array = detail::array_of(
        mat, std::cmp_greater(Rank, mat.dims) && detail::channels_of<T> == 1, !std::is_reference_v<Mat>);
    return array.view<T, Rank>();
}

/// A matrix of one channel as (width, height), and any other as (channels, width, height) in the NHWC layout. Throws
/// Error if it is empty, is about to be freed or has too many axes.
template <detail::Matrix Mat>
Tensor tensor_of(Mat&& mat) {
    const detail::ForeignArray array = detail::array_of(mat, mat.channels() > 1, !std::is_reference_v<Mat>);
    return detail::borrow(array, mat.channels() > 1 ? DataLayout::NHWC : DataLayout::NCHW);
}

/// The reverse of `view_of`; from a read-only view, use it as an input only. Throws Error unless the view's rows are
/// contiguous, in order and apart, as OpenCV needs them.
template <detail::Typed T, std::size_t Rank>
    requires(Rank == 2 || (Rank == 3 && detail::channels_of<T> == 1)) &&
            (detail::opencv_depth<T> < detail::opencv_types.size())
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
        throw Error(detail::concatenate_text("mat_of: the view is ", view,
                                             "; wanted an image with contiguous rows that follow one another"));
    }
    return {static_cast<int>(height), static_cast<int>(width),
            CV_MAKETYPE(static_cast<int>(detail::opencv_depth<T>), static_cast<int>(channels)),
            const_cast<std::remove_const_t<T>*>(view.data()), static_cast<std::size_t>(pitch)};
}

} // namespace weft
