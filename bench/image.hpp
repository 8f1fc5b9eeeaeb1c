#pragma once

#include "harness.hpp"

#include <weft/core/half.hpp>

#ifdef WITH_OPENCV
#include <opencv2/core.hpp>
#endif
#ifdef WITH_EIGEN
#include <Eigen/Core>
#include <unsupported/Eigen/SpecialFunctions>
#endif

#include <algorithm>
#include <cmath>

namespace bench {

/// A dense image, as each library sees it.
template <class T>
struct Image {
    Image(int columns, int rows, Buffer::Content content = content_for<T>)
        : buffer(Index{columns} * rows * Index{sizeof(T)}, content), data(buffer.data<T>()), width(columns),
          height(rows), tensor(borrow(data, {columns, rows})), view(data, {columns, rows}) {}

    Index count() const { return Index{width} * height; }
#ifdef WITH_OPENCV
    cv::Mat mat() const {
        using Element = std::conditional_t<std::same_as<T, weft::Float16>, cv::float16_t, T>;
        return {height, width, cv::traits::Type<Element>::value, data};
    }
#endif
#ifdef WITH_EIGEN
    auto array() const {
        using Half = std::conditional_t<std::same_as<T, weft::Float16>, Eigen::half, Eigen::bfloat16>;
        using Element = std::conditional_t<weft::Half<T>, Half, T>;
        return Eigen::Map<Eigen::Array<Element, Eigen::Dynamic, 1>, Eigen::Aligned64>(buffer.data<Element>(), count());
    }
#endif

    Buffer buffer;
    T* data;
    int width;
    int height;
    weft::Tensor tensor;
    weft::View<T, 2> view;
};

/// The same with interleaved channels.
template <class T = std::uint8_t>
struct Picture {
    Picture(int channel_count, int column_count, int row_count)
        : channels(channel_count), columns(column_count), rows(row_count), flat(channels * columns, rows),
          view(flat.data, {channels, columns, rows}), tensor(weft::tensor_of(view, weft::DataLayout::NHWC)) {}
    Picture(int channel_count, weft::ImageSize size)
        : Picture(channel_count, static_cast<int>(size.width), static_cast<int>(size.height)) {}

    Index bytes() const { return flat.count() * Index{sizeof(T)}; }
#ifdef WITH_OPENCV
    cv::Mat mat() const { return flat.mat().reshape(channels); }
#endif

    int channels;
    int columns;
    int rows;
    Image<T> flat;
    weft::View<T, 3> view;
    weft::Tensor tensor;
};

#ifdef WITH_OPENCV
/// For a result that OpenCV keeps in another type or place.
inline void check_same_numbers(const std::string& name, const cv::Mat& ours, const cv::Mat& theirs) {
    cv::Mat converted;
    theirs.convertTo(converted, ours.type());
    if (cv::countNonZero(ours != converted) > 0) {
        throw std::runtime_error("OpenCV gives another result in " + name);
    }
}
#endif

/// An image of values spread evenly from `low` to `high`.
template <class T>
Image<T> noise(int columns, int rows, double low, double high) {
    Image<T> image(columns, rows);
    const Buffer random(image.count() * 4);
    std::ranges::transform(std::span(random.data<std::uint32_t>(), random.bytes().size() / 4), image.data,
                           [&](std::uint32_t bits) {
                               const double share = bits * 0x1p-32;
                               if constexpr (std::integral<T>) {
                                   return static_cast<T>(std::floor(low + share * (high + 1 - low)));
                               } else if constexpr (std::same_as<T, weft::Float16>) {
                                   return weft::to_float16(static_cast<float>(low + share * (high - low)));
                               } else {
                                   return static_cast<T>(low + share * (high - low));
                               }
                           });
    return image;
}

} // namespace bench
