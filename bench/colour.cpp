#include "entrants.hpp"
#include "frame.hpp"
#include "image.hpp"

#ifdef WITH_OPENCV
#include <opencv2/imgproc.hpp>
#endif
#ifdef WITH_LIBYUV
#include <libyuv.h>
#endif

// Colour conversions at 1080p, in the peers' BT.601 of limited range.
namespace bench {
namespace {

using std::uint8_t;
using weft::ChannelOrder;
using weft::ColorConvertKernel;
using weft::Format;

constexpr Group colour{"colour"};
constexpr weft::YuvMatrix video = weft::YuvMatrix::bt601_limited;
const Target beat_peers{"best peer", 1};

/// libyuv's weights have 6 bits, and stop at 2.
constexpr Tolerance libyuv_rounding{.absolute = 3, .type = weft::DataType::U8};

/// Planes that follow each other. OpenCV clamps a luma below 16 before it adds the chroma, so there is none.
struct Video {
    Video(Format format, int columns, int rows) : buffer(bytes_in({columns, rows}, format)), y(buffer.data()) {
        const weft::MultiImageInfo info(static_cast<unsigned>(columns), static_cast<unsigned>(rows), format);
        std::vector<weft::PlaneMemory> planes;
        for (uint8_t* next = y; planes.size() < weft::detail::plane_count(format);) {
            const weft::TensorInfo plane = weft::detail::plane_info(info, static_cast<unsigned>(planes.size()));
            views[planes.size()] = {next, {plane.num_channels(), plane.dimension(0), plane.dimension(1)}};
            planes.emplace_back(next, plane.strides_in_bytes()[1]);
            next += plane.total_size();
        }
        u = views[1].data();
        v = views[2].data();
        image = weft::multi_image_of(info.width(), info.height(), format, planes);
        std::ranges::for_each(buffer.bytes(), [](uint8_t& byte) { byte = std::max<uint8_t>(byte, 16); });
    }

    static Index bytes_in(weft::ImageSize size, Format format) {
        const Index area = size.width * size.height;
        const Index blocks = (size.width + 1) / 2 * ((size.height + 1) / 2);
        return format == Format::YUV444 ? 3 * area : area + (format == Format::YUYV422 ? area : 2 * blocks);
    }

    auto plane(std::size_t k) const { return weft::at<0>(views[k], 0); }
    auto nv12() const { return weft::nv12_view(plane(0), views[1]); }
    auto i420() const { return weft::i420_view(plane(0), plane(1), plane(2)); }
    auto yuv444() const { return weft::yuv444_view(plane(0), plane(1), plane(2)); }
    auto yuyv() const { return weft::yuyv_view(views[0]); }
#ifdef WITH_OPENCV
    cv::Mat mat() const {
        return u == nullptr ? cv::Mat(height, width, CV_8UC2, y) : cv::Mat(height * 3 / 2, width, CV_8UC1, y);
    }
#endif

    Buffer buffer;
    uint8_t* y;
    uint8_t* u;
    uint8_t* v;
    std::array<weft::View<uint8_t, 3>, 3> views;
    weft::MultiImage image;
};

void decode(const char* name, const Video& in, const auto& frame, Picture<>& out, const Target& target,
            const Peer& first, const Peer& second = {}) {
    const ChannelOrder order = out.view.extent(0) == 3 ? ChannelOrder::rgb : ChannelOrder::rgba;
    colour(name, out.flat.buffer, std::ssize(in.buffer.bytes()) + out.bytes(), target,
           kernel<ColorConvertKernel>(&in.image, &out.tensor, video),
           {typed(out.view, weft::yuv_to_rgb(frame, video, order)), first, second}, libyuv_rounding);
}

void from_yuv() {
    Picture rgb(3, width, height);
    Picture rgba(4, width, height);
    const Video nv12(Format::NV12, width, height);
    decode("NV12 to RGB", nv12, nv12.nv12(), rgb, {"OpenCV", 1 / 2.5},
           OPENCV(cv::cvtColor(nv12.mat(), rgb.mat(), cv::COLOR_YUV2RGB_NV12)),
           LIBYUV(libyuv::NV12ToRAW(nv12.y, width, nv12.u, width, rgb.flat.data, rgb.flat.width, width, height)));
    decode("NV12 to RGBA", nv12, nv12.nv12(), rgba, beat_peers,
           OPENCV(cv::cvtColor(nv12.mat(), rgba.mat(), cv::COLOR_YUV2RGBA_NV12)),
           LIBYUV(libyuv::NV12ToABGR(nv12.y, width, nv12.u, width, rgba.flat.data, rgba.flat.width, width, height)));
    const Video odd(Format::NV12, 1917, 1079);
    Picture odd_rgb(3, 1917, 1079);
    decode("NV12 to RGB, 1917x1079", odd, odd.nv12(), odd_rgb, beat_peers,
           LIBYUV(libyuv::NV12ToRAW(odd.y, 1917, odd.u, 1918, odd_rgb.flat.data, odd_rgb.flat.width, 1917, 1079)));
    const Video i420(Format::IYUV, width, height);
    decode("I420 to RGB", i420, i420.i420(), rgb, beat_peers,
           OPENCV(cv::cvtColor(i420.mat(), rgb.mat(), cv::COLOR_YUV2RGB_I420)),
           LIBYUV(libyuv::I420ToRAW(i420.y, width, i420.u, width / 2, i420.v, width / 2, rgb.flat.data, rgb.flat.width,
                                    width, height)));
    const Video yuyv(Format::YUYV422, width, height);
    decode("YUYV to RGB", yuyv, yuyv.yuyv(), rgb, beat_peers,
           OPENCV(cv::cvtColor(yuyv.mat(), rgb.mat(), cv::COLOR_YUV2RGB_YUYV)));
    const Video full(Format::YUV444, width, height);
    decode("YUV444 to RGBA", full, full.yuv444(), rgba, beat_peers,
           LIBYUV(libyuv::I444ToABGR(full.y, width, full.u, width, full.v, width, rgba.flat.data, rgba.flat.width,
                                     width, height)));
}

void encode(const char* name, const Picture<>& in, Video& out, const auto& frame, const Peer& first,
            const Peer& second = {}) {
    const ChannelOrder order = in.view.extent(0) == 3 ? ChannelOrder::rgb : ChannelOrder::bgra;
    colour(name, out.buffer, in.bytes() + std::ssize(out.buffer.bytes()), beat_peers,
           kernel<ColorConvertKernel>(&in.tensor, &out.image, video, order),
           {typed(frame, weft::rgb_to_yuv(in.view, video, order)), first, second}, libyuv_rounding);
}

void from_rgb() {
    const Picture rgb(3, width, height);
    const Picture bgra(4, width, height);
    // OpenCV takes a block's chroma from its first pixel, so the four are equal.
    for (Index i = 0; i < 3 * pixels; ++i) {
        rgb.flat.data[i] = rgb.view(i % 3, i / 3 % width / 2 * 2, i / 3 / width / 2 * 2);
    }
    Video i420(Format::IYUV, width, height);
    encode("RGB to I420", rgb, i420, i420.i420(), OPENCV(cv::cvtColor(rgb.mat(), i420.mat(), cv::COLOR_RGB2YUV_I420)),
           LIBYUV(libyuv::RAWToI420(rgb.flat.data, rgb.flat.width, i420.y, width, i420.u, width / 2, i420.v, width / 2,
                                    width, height)));
    Video nv12(Format::NV12, width, height);
    encode("BGRA to NV12", bgra, nv12, nv12.nv12(),
           LIBYUV(libyuv::ARGBToNV12(bgra.flat.data, bgra.flat.width, nv12.y, width, nv12.u, width, width, height)));
    Video yuyv(Format::YUYV422, width, height);
    encode("BGRA to YUYV", bgra, yuyv, yuyv.yuyv(),
           LIBYUV(libyuv::ARGBToYUY2(bgra.flat.data, bgra.flat.width, yuyv.y, 2 * width, width, height)));
    Image<uint8_t> grey(width, height);
    colour("RGB to grey", grey.buffer, 4 * pixels, {"OpenCV", 1 / 3.0},
           kernel<ColorConvertKernel>(&rgb.tensor, &grey.tensor, video),
           {typed(grey.view, weft::rgb_to_grey(rgb.view, weft::GreyWeights::bt601)),
            OPENCV(cv::cvtColor(rgb.mat(), grey.mat(), cv::COLOR_RGB2GRAY)),
            LIBYUV(libyuv::RAWToJ400(rgb.flat.data, rgb.flat.width, grey.data, width, width, height))},
           one_level);
}

template <class T>
void from_mosaic(const char* name) {
    const Image<T> mosaic(width, height);
    // OpenCV repeats the pixels next to the border, so the rim is flat.
    for (Index i = 0; i < pixels; ++i) {
        const Index margin = std::min({i % width, width - 1 - i % width, i / width, height - 1 - i / width});
        mosaic.data[i] = margin < 3 ? 100 : mosaic.data[i];
    }
    Picture<T> rgb(3, width, height);
    colour(name, rgb.flat.buffer, 4 * pixels * Index{sizeof(T)}, {"OpenCV", 1 / 2.0},
           kernel<weft::DemosaicKernel>(&mosaic.tensor, &rgb.tensor, weft::BayerPattern::rggb),
           {typed(rgb.view, weft::demosaic(mosaic.view, weft::BayerPattern::rggb)),
            OPENCV(cv::cvtColor(mosaic.mat(), rgb.mat(), cv::COLOR_BayerBG2RGB))});
}

} // namespace

void colour_contests() {
    from_yuv();
    from_rgb();
    from_mosaic<uint8_t>("Bayer to RGB");
    from_mosaic<std::uint16_t>("Bayer to RGB, u16");
}

} // namespace bench
