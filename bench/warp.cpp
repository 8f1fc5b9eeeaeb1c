#include "entrants.hpp"
#include "frame.hpp"
#include "image.hpp"

#ifdef WITH_OPENCV
#include <opencv2/imgproc.hpp>
#endif

// Warps and remap, at 1080p, with linear sampling and a border of 0 unless the name says otherwise.
namespace bench {
namespace {

using std::uint16_t;
using std::uint8_t;
using weft::BorderMode;
using weft::Interpolation;

constexpr Group warps{"warp"};

/// Pictures take a while to make.
bool is_wanted(const std::string& name) { return Contest(warps.group, name).is_wanted(); }

template <class T>
constexpr double brightest = std::same_as<T, uint16_t> ? 65535 : 255;

/// It is smooth and fades out at its edges, since OpenCV rounds coordinates to 1/32 of a pixel.
template <class T>
Picture<T> smooth_picture(int channels, int columns, int rows) {
    Picture<T> picture(channels, columns, rows);
    for (int y = 0; y < rows; ++y) {
        for (int k = 0; k < picture.flat.width; ++k) {
            const int x = k / channels;
            const double fade = std::min({x, y, columns - 1 - x, rows - 1 - y, 200}) / 200.0;
            const double wave = std::abs((x + 2 * y + 300 * (k % channels)) % 1200 - 600) / 600.0;
            picture.flat.view(k, y) = static_cast<T>(brightest<T> * fade * wave);
        }
    }
    return picture;
}

struct Setting {
    int channels = 1;
    Interpolation interpolation = Interpolation::linear;
    BorderMode mode = BorderMode::CONSTANT;
    int columns = width;
    int rows = height;

#ifdef WITH_OPENCV
    int flags() const { return interpolation == Interpolation::linear ? cv::INTER_LINEAR : cv::INTER_NEAREST; }
    int border() const {
        return std::array{cv::BORDER_CONSTANT, cv::BORDER_CONSTANT, cv::BORDER_REPLICATE,
                          cv::BORDER_REFLECT_101}[static_cast<std::size_t>(mode)];
    }
#endif

    /// OpenCV may take the neighbour of a nearest pixel that is nearly a tie.
    template <class T>
    Tolerance tolerance() const {
        return {.absolute = brightest<T> / 255 * (interpolation == Interpolation::nearest ? 3 : 1),
                .type = weft::data_type_of<T>};
    }
};

template <class T>
void affine(const std::string& name, double speed, double degrees, const Setting& setting = {}) {
    if (!is_wanted(name)) {
        return;
    }
    const auto [channels, interpolation, mode, columns, rows] = setting;
    const auto in = smooth_picture<T>(channels, columns, rows);
    Picture<T> out(channels, columns, rows);
    const auto matrix = weft::AffineMatrix::rotation_in_degrees(degrees, {columns / 2.0, rows / 2.0});
    const auto forward = weft::input_to_output(matrix);
    warps(name, out.flat.buffer, 2 * std::ssize(out.flat.buffer.bytes()), {"OpenCV", 1 / speed},
          kernel<weft::WarpAffineKernel>(&in.tensor, &out.tensor, forward, interpolation, mode),
          {typed(out.view, weft::warp_affine(in.view, forward, {columns, rows}, interpolation, mode)),
           OPENCV(cv::warpAffine(in.mat(), out.mat(), cv::Matx23d(matrix.values().data()), out.mat().size(),
                                 setting.flags(), setting.border()))},
          setting.tolerance<T>());
}

void perspective(const std::string& name, double speed, const Setting& setting = {}) {
    if (!is_wanted(name)) {
        return;
    }
    const auto in = smooth_picture<uint8_t>(setting.channels, width, height);
    Picture<uint8_t> out(setting.channels, width, height);
    const auto matrix = weft::PerspectiveMatrix::from_points({{{210, 90}, {1750, -40}, {1900, 1050}, {-30, 980}}},
                                                             {{{0, 0}, {width, 0}, {width, height}, {0, height}}});
    const auto forward = weft::input_to_output(matrix);
    warps(name, out.flat.buffer, 2 * pixels * setting.channels, {"OpenCV", 1 / speed},
          kernel<weft::WarpPerspectiveKernel>(&in.tensor, &out.tensor, forward, setting.interpolation),
          {typed(out.view, weft::warp_perspective(in.view, forward, {width, height}, setting.interpolation)),
           OPENCV(cv::warpPerspective(in.mat(), out.mat(), cv::Matx33d(matrix.values().data()), out.mat().size(),
                                      setting.flags()))},
          setting.tolerance<uint8_t>());
}

/// Undoes a lens's distortion.
void remap(const std::string& name, double speed, const Setting& setting = {}) {
    if (!is_wanted(name)) {
        return;
    }
    const auto in = smooth_picture<uint8_t>(setting.channels, width, height);
    Picture<uint8_t> out(setting.channels, width, height);
    const Image<float> map_x(width, height);
    const Image<float> map_y(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const double across = x - width / 2.0;
            const double down = y - height / 2.0;
            const double scale = 0.95 + 8e-8 * (across * across + down * down);
            map_x.view(x, y) = static_cast<float>(width / 2.0 + across * scale);
            map_y.view(x, y) = static_cast<float>(height / 2.0 + down * scale);
        }
    }
    warps(name, out.flat.buffer, pixels * (2 * setting.channels + 8), {"OpenCV", 1 / speed},
          kernel<weft::RemapKernel>(&in.tensor, &map_x.tensor, &map_y.tensor, &out.tensor, setting.interpolation),
          {typed(out.view, weft::remap(in.view, map_x.view, map_y.view, setting.interpolation)),
           OPENCV(cv::remap(in.mat(), out.mat(), map_x.mat(), map_y.mat(), setting.flags()))},
          setting.tolerance<uint8_t>());
}

} // namespace

void warp_contests() {
    constexpr Setting rgb{.channels = 3};
    affine<uint8_t>("affine grey by 17 degrees", 2.5, 17);
    affine<uint8_t>("affine rgb by 17 degrees", 3, 17, rgb);
    perspective("perspective grey", 3.5);
    remap("remap rgb", 2, rgb);

    affine<uint8_t>("affine grey by 2 degrees", 2.5, 2);
    affine<uint8_t>("affine grey by 90 degrees", 2.5, 90);
    affine<uint8_t>("affine rgb by 133 degrees", 3, 133, rgb);
    affine<uint8_t>("affine rgb 1001x701", 3, 17, {.channels = 3, .columns = 1001, .rows = 701});
    affine<uint8_t>("affine rgba", 1, 17, {.channels = 4});
    affine<uint8_t>("affine grey replicated", 1, 17, {.mode = BorderMode::REPLICATE});
    affine<uint8_t>("affine rgb reflected", 1, 17, {.channels = 3, .mode = BorderMode::REFLECT_101});
    affine<uint8_t>("affine grey nearest", 1, 17, {.interpolation = Interpolation::nearest});
    affine<uint8_t>("affine rgb nearest", 1, 17, {.channels = 3, .interpolation = Interpolation::nearest});
    affine<uint16_t>("affine grey u16", 1, 17);
    affine<float>("affine grey f32", 1, 17);
    affine<float>("affine rgb f32", 1, 17, rgb);
    perspective("perspective rgb", 1, rgb);
    remap("remap grey", 1);
}

} // namespace bench
