#include "entrants.hpp"
#include "frame.hpp"
#include "image.hpp"

#ifdef WITH_OPENCV
#include <opencv2/imgproc.hpp>
#endif
#ifdef WITH_LIBYUV
#include <libyuv.h>
#endif

// Resizing, pyramids, and a camera's frame to a network's input.
namespace bench {
namespace {

using std::uint8_t;
using weft::ImageSize;
using enum weft::Interpolation;

constexpr Group resizing{"resize"};
constexpr ImageSize full_hd(width, height);

Target times_opencv(double speed) { return {"OpenCV", 1 / speed}; }

std::string text_of(ImageSize size) { return std::to_string(size.width) + "x" + std::to_string(size.height); }

#ifdef WITH_LIBYUV
/// Its coarser weights and positions give other results.
void add_libyuv(Contest& contest, weft::Interpolation how, const Picture<uint8_t>& in, const Picture<uint8_t>& out) {
    const auto filter = how == area ? libyuv::kFilterBox : libyuv::kFilterBilinear;
    const auto with = [&](auto scale) {
        contest.add_unchecked("libyuv", [&, scale, filter] {
            scale(in.flat.data, in.flat.width, in.columns, in.rows, out.flat.data, out.flat.width, out.columns,
                  out.rows, filter);
        });
    };
    if ((how == linear || how == area) && in.channels != 3) {
        in.channels == 1 ? with(libyuv::ScalePlane) : with(libyuv::ARGBScale);
    }
}
#endif

template <class T = uint8_t>
void resize(weft::Interpolation how, int channels, ImageSize from, ImageSize to, double speed = 1) {
    constexpr std::array names{"nearest", "linear", "cubic", "area", "antialiased linear", "antialiased cubic"};
    const auto number = static_cast<std::size_t>(how);
    const std::string name = std::string(names[number]) + " " + to_string(weft::data_type_of<T>) + "x" +
                             std::to_string(channels) + ", " + text_of(from) + " to " + text_of(to);
    Contest contest("resize", name);
    if (!contest.is_wanted()) {
        return;
    }
    const Picture<T> in(channels, from);
    Picture<T> out(channels, to);
    Peer opencv;
#ifdef WITH_OPENCV
    // Its plain nearest is the faster, and samples from the top left.
    constexpr std::array<int, 4> flags{cv::INTER_NEAREST, cv::INTER_LINEAR, cv::INTER_CUBIC, cv::INTER_AREA};
    if (number < flags.size()) {
        opencv = OPENCV(cv::resize(in.mat(), out.mat(), out.mat().size(), 0, 0, flags[number]));
    }
#endif
    const auto alignment = how == nearest ? weft::Alignment::top_left : weft::Alignment::centres;
    const Contest::Run facade = kernel<weft::ResizeKernel>(&in.tensor, &out.tensor, how, alignment);
    // OpenCV's positions are floats, which is worth several levels of 16 bits.
    constexpr double allowed = std::array{1.0, 16.0, 1e-3}[sizeof(T) / 2];
    contest.expect(out.flat.buffer.bytes(), facade, {.absolute = allowed, .type = weft::data_type_of<T>});
    contest.add("weft", facade);
    contest.add_copy(in.bytes() + out.bytes());
    add_peers(contest, {typed(out.view, weft::resize(in.view, to, how, alignment)), opencv});
#ifdef WITH_LIBYUV
    if constexpr (sizeof(T) == 1) {
        add_libyuv(contest, how, in, out);
    }
#endif
    contest.run({times_opencv(speed)}, 12);
}

void resizes() {
    resize(linear, 3, full_hd, {1280, 720}, 2.5);
    resize(linear, 3, full_hd, {416, 234}, 1.4);
    resize(linear, 3, {640, 360}, full_hd, 2.5);
    resize(linear, 1, full_hd, {1280, 720}, 4.8);
    resize<float>(linear, 1, full_hd, {1280, 720}, 2);
    resize(nearest, 3, full_hd, {1280, 720}, 3);
    resize(cubic, 3, full_hd, {1280, 720}, 8);
    resize(area, 3, full_hd, {416, 234}, 12);

    resize(linear, 3, {1913, 1077}, {1231, 701}, 2.5);
    resize(linear, 3, {641, 359}, {1777, 1013}, 2.5);
    resize(linear, 1, {1913, 1077}, {701, 399});
    resize(linear, 4, {1913, 1077}, {1111, 701});
    resize<std::uint16_t>(linear, 1, {1913, 1077}, {1231, 701});
    resize<float>(linear, 3, {641, 359}, {1231, 701});
    resize(nearest, 3, {1913, 1077}, {1231, 701}, 3);
    resize(cubic, 3, {1913, 1077}, {1231, 701}, 8);
    resize(area, 3, {1913, 1077}, {331, 199}, 12);
    resize(area, 3, full_hd, {960, 540});
    resize(area, 1, full_hd, {960, 540});
    resize(antialiased_linear, 3, full_hd, {398, 224});
    resize(antialiased_cubic, 3, full_hd, {398, 224});
}

void pyramid_steps(int channels, ImageSize size, double speed) {
    Picture<uint8_t> large(channels, size);
    Picture<uint8_t> small(channels, {(size.width + 1) / 2, (size.height + 1) / 2});
    const std::string name = " U8x" + std::to_string(channels) + ", " + text_of(size);
    const Index traffic = large.bytes() + small.bytes();
    resizing("pyramid down" + name, small.flat.buffer, traffic, times_opencv(speed),
             kernel<weft::PyramidDownKernel>(&large.tensor, &small.tensor),
             {typed(small.view, weft::pyramid_down(large.view)), OPENCV(cv::pyrDown(large.mat(), small.mat()))});
    resizing("pyramid up" + name, large.flat.buffer, traffic, times_opencv(1),
             kernel<weft::PyramidUpKernel>(&small.tensor, &large.tensor),
             {typed(large.view, weft::pyramid_up(small.view, size)),
              OPENCV(cv::pyrUp(small.mat(), large.mat(), large.mat().size()))});
}

void crops() {
    constexpr int count = 64;
    constexpr int side = 112;
    const Picture<uint8_t> in(3, full_hd);
    Picture<uint8_t> out(3, {side, side * count});
    std::vector<weft::ImageRegion> regions;
    std::vector<std::int32_t> numbers;
    for (int k = 0; k < count; ++k) {
        const std::array box{k * 23, k * 11, 60 + k * 4, 350 - k * 3};
        regions.push_back({box[0], box[1], box[2], box[3]});
        numbers.insert(numbers.end(), box.begin(), box.end());
    }
    const weft::Tensor boxes = borrow(numbers.data(), {4, count});
    weft::Tensor batch = borrow(out.flat.data, {3, side, side, count});
    resizing(
        "crop and resize U8x3, 64 boxes to 112x112", out.flat.buffer, 2 * out.bytes(), times_opencv(1),
        kernel<weft::CropResizeKernel>(&in.tensor, &boxes, &batch, linear),
        {
            typed(weft::reshape(out.view, weft::Extents{3, side, side, count}),
                  weft::crop_and_resize(in.view, regions, {side, side}, linear)),
                OPENCV(for (int k = 0; k < count; ++k) {
                    const std::int32_t* const box = &numbers[4 * static_cast<std::size_t>(k)];
                    cv::resize(in.mat()({box[0], box[1], box[2], box[3]}), out.mat().rowRange(k * side, (k + 1) * side),
                               {side, side});
                })
        },
        one_level);
}

void camera(ImageSize size, int side) {
    const auto [columns, rows] = std::pair(static_cast<int>(size.width), static_cast<int>(size.height));
    // Limited range, below which OpenCV cuts luma off.
    const Image<uint8_t> bytes = noise<uint8_t>(columns, rows * 3 / 2, 16, 235);
    uint8_t* const chroma = &bytes.view(0, rows);
    const auto pitch = static_cast<std::size_t>(columns);
    const weft::MultiImage frame = weft::multi_image_of(static_cast<unsigned>(columns), static_cast<unsigned>(rows),
                                                        weft::Format::NV12, {{bytes.data, pitch}, {chroma, pitch}});
    const Image<float> out(side, 3 * side);
    weft::Tensor input = borrow(out.data, {side, side, 3});
    const weft::View<float, 3> planes(out.data, {side, side, 3});

    weft::FrontEndOptions options(linear, weft::YuvMatrix::bt601_limited);
    options.margin = 114;
    options.scale.fill(1 / 255.F);
    const auto rgb = weft::yuv_to_rgb(weft::nv12_view(weft::View<const uint8_t, 2>(bytes.data, {columns, rows}),
                                                      weft::View<const uint8_t, 3>(chroma, {2, columns / 2, rows / 2})),
                                      weft::YuvMatrix::bt601_limited);
    const auto chain =
        weft::cast<float>(weft::permute<1, 2, 0>(weft::letterbox(rgb, {side, side}, linear, 114))) * (1 / 255.F);
#ifdef WITH_OPENCV
    const weft::ImageRegion inner = weft::Letterbox(size, {side, side}).inner();
    const cv::Rect place(static_cast<int>(inner.x), static_cast<int>(inner.y), static_cast<int>(inner.width),
                         static_cast<int>(inner.height));
    cv::Mat converted;
    cv::Mat boxed(side, side, CV_8UC3, cv::Scalar::all(114));
    std::array<cv::Mat, 3> split;
#endif
    const std::string name = "camera: NV12 " + text_of(size) + " to letterboxed planar F32 " + text_of({side, side});
    resizing(name, out.buffer, bytes.count() + 4 * out.count(), times_opencv(3),
             kernel<weft::FrontEndKernel>(&frame, &input, options),
             {
                 typed(planes, chain), OPENCV(cv::cvtColor(bytes.mat(), converted, cv::COLOR_YUV2RGB_NV12);
                                              cv::resize(converted, boxed(place), place.size());
                                              cv::split(boxed, split.data()); for (int c = 0; c < 3; ++c) {
                                                  split[static_cast<std::size_t>(c)].convertTo(
                                                      out.mat().rowRange(c * side, (c + 1) * side), CV_32F, 1 / 255.0);
                                              })
             },
             {.absolute = 2.01 / 255});

    weft::CPPScheduler two(2);
    weft::FrontEndKernel front_end;
    front_end.configure(&frame, &input, options);
    const auto on_threads = [&](const std::string& layer, const Contest::Run& one, const Contest::Run& both) {
        if (Contest contest("threads", "two threads, " + name + ", " + layer); contest.is_wanted()) {
            contest.expect(out.buffer.bytes(), one);
            contest.add("caller", one);
            contest.add("scheduled", both);
            contest.run({{"caller", 1 / 1.7}});
        }
    };
    on_threads("facade", run_of(front_end), [&] { two.schedule(&front_end, weft::Window::DimY); });
    on_threads("typed", typed(planes, chain).second, [&] { weft::assign(planes, chain, two).throw_if_error(); });
}

} // namespace

void resize_contests() {
    camera(full_hd, 640);
    camera(full_hd, 416);
    camera({1278, 958}, 513);
    resizes();
    pyramid_steps(1, full_hd, 3);
    // With an odd height, pyrUp ends in the row after the last.
    pyramid_steps(1, {1913, 1078}, 3);
    pyramid_steps(3, full_hd, 1);
    crops();
}

} // namespace bench
