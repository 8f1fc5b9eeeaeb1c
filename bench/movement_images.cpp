// Data movement on 1080p images.

#include "movement.hpp"

namespace bench::movement {
namespace {

using weft::Channel;
using weft::Coordinates;
using weft::Format;
using weft::PaddingMode;
using weft::Turn;
using Combine = weft::ChannelCombineKernel;
using Extract = weft::ChannelExtractKernel;

constexpr unsigned width = 1920;
constexpr unsigned height = 1080;

TensorInfo frame(Format format) { return {width, height, format}; }

void turns(const std::string& kind, const TensorInfo& image) {
    const auto turn = [&](const std::string& name, Limit limit, Turn how, const Movement::Peer& opencv) {
        Movement(name + kind, limit).of<weft::TurnKernel>(image, Output(), how).beside(opencv);
    };
    turn("flip horizontally", short_runs, Turn::flip_horizontal, OPENCV_DOES(cv::flip(in[0], out[0], 1)));
    turn("flip vertically", long_runs, Turn::flip_vertical, OPENCV_DOES(cv::flip(in[0], out[0], 0)));
    turn("rotate clockwise", short_runs, Turn::clockwise,
         OPENCV_DOES(cv::rotate(in[0], out[0], cv::ROTATE_90_CLOCKWISE)));
    turn("rotate by half", short_runs, Turn::half, OPENCV_DOES(cv::rotate(in[0], out[0], cv::ROTATE_180)));
    turn("rotate counterclockwise", short_runs, Turn::counterclockwise,
         OPENCV_DOES(cv::rotate(in[0], out[0], cv::ROTATE_90_COUNTERCLOCKWISE)));
}

void borders(const std::string& kind, const TensorInfo& image) {
    const auto pad = [&](const std::string& name, PaddingMode mode, const Movement::Peer& opencv) {
        const weft::PaddingList margins{{8, 8}, {8, 8}};
        Movement(name + kind, long_runs)
            .of<weft::PadKernel>(image, Output(), margins, weft::PixelValue(), mode)
            .beside(opencv);
    };
    pad("pad constant", PaddingMode::CONSTANT,
        OPENCV_DOES(cv::copyMakeBorder(in[0], out[0], 8, 8, 8, 8, cv::BORDER_CONSTANT)));
    pad("pad reflect", PaddingMode::REFLECT,
        OPENCV_DOES(cv::copyMakeBorder(in[0], out[0], 8, 8, 8, 8, cv::BORDER_REFLECT_101)));
    pad("pad symmetric", PaddingMode::SYMMETRIC,
        OPENCV_DOES(cv::copyMakeBorder(in[0], out[0], 8, 8, 8, 8, cv::BORDER_REFLECT)));
}

void slices(const std::string& kind, const TensorInfo& image) {
    Movement("crop to 720p" + kind, long_runs)
        .of<weft::SliceKernel>(image, Output(), Coordinates(321, 180), Coordinates(1601, 900))
        .reading(4.0 / 9)
        .alone();
    for (const int step : {2, 3, 4}) {
        Movement("x stride " + std::to_string(step) + kind, short_runs)
            .of<weft::StridedSliceKernel>(image, Output(), Coordinates(), Coordinates(), Coordinates(step))
            .alone();
    }
    Movement("x stride -1" + kind, short_runs)
        .of<weft::StridedSliceKernel>(image, Output(), Coordinates(), Coordinates(), Coordinates(-1), 1, 1)
        .beside(OPENCV_DOES(cv::flip(in[0], out[0], 1)));
}

void colour_channels() {
    const TensorInfo grey = frame(Format::U8);
    Movement("extract G of RGB", short_runs)
        .of<Extract>(frame(Format::RGB888), Channel::G, Output())
        .beside(OPENCV_DOES(cv::extractChannel(in[0], out[0], 1)));
    Movement("extract A of RGBA", short_runs)
        .of<Extract>(frame(Format::RGBA8888), Channel::A, Output())
        .beside(OPENCV_DOES(cv::extractChannel(in[0], out[0], 3)));
    Movement("extract R, G and B of RGB", short_runs)
        .of<Extract>(frame(Format::RGB888), Channel::R, Output())
        .of<Extract>(SameInput(), Channel::G, Output())
        .of<Extract>(SameInput(), Channel::B, Output())
        .beside(OPENCV_DOES(cv::split(in[0], out.data())));
    Movement("combine RGB", short_runs)
        .of<Combine>(grey, grey, grey, nullptr, Output{frame(Format::RGB888)})
        .beside(OPENCV_DOES(cv::merge(in, out[0])));
    Movement("combine RGBA", short_runs)
        .of<Combine>(grey, grey, grey, grey, Output{frame(Format::RGBA8888)})
        .beside(OPENCV_DOES(cv::merge(in, out[0])));
    Movement("stack 3 grey on axis 0", short_runs)
        .of<weft::StackKernel>(Inputs{3, grey}, 0, Output())
        .beside(OPENCV_DOES(cv::merge(in, out[0].reshape(3, height))));
}

void video_channels() {
    const TensorInfo luma = frame(Format::U8);
    const TensorInfo half(width / 2, height, Format::U8);
    const TensorInfo quarter(width / 2, height / 2, Format::U8);
    Movement("extract Y of YUYV", short_runs)
        .of<Extract>(frame(Format::YUYV422), Channel::Y, Output())
        .beside(OPENCV_DOES(cv::extractChannel(in[0], out[0], 0)));
    Movement("extract U of YUYV", short_runs)
        .of<Extract>(frame(Format::YUYV422), Channel::U, Output())
        .beside(OPENCV_DOES(cv::extractChannel(in[0].reshape(4), out[0], 1)));
    Movement("extract V of NV12", short_runs)
        .of<Extract>(InputPlanes{{width, height, Format::NV12}}, Channel::V, Output())
        .reading(1.0 / 3)
        .beside(OPENCV_DOES(cv::extractChannel(in[1], out[0], 1)));
    Movement("combine YUYV", short_runs).of<Combine>(luma, half, half, nullptr, Output{frame(Format::YUYV422)}).alone();
    Movement("combine NV12", short_runs)
        .of<Combine>(luma, quarter, quarter, OutputPlanes{{width, height, Format::NV12}})
        .beside(OPENCV_DOES(in[0].copyTo(out[0]); cv::merge(&in[1], 2, out[1])));
    Movement("combine IYUV", long_runs)
        .of<Combine>(luma, quarter, quarter, OutputPlanes{{width, height, Format::IYUV}})
        .alone();
}

} // namespace

void image_cases() {
    for (const auto& [kind, format] :
         {std::pair(" grey", Format::U8), {" RGB", Format::RGB888}, {" RGBA", Format::RGBA8888}}) {
        turns(kind, frame(format));
        borders(kind, frame(format));
        slices(kind, frame(format));
    }
    colour_channels();
    video_channels();
}

} // namespace bench::movement
