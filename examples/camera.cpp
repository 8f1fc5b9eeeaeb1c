// Takes a photo as a camera's NV12 frame, makes a detector's letterboxed input of it in one pass, and draws that.
//   camera PHOTO OUT.png

#include "picture.hpp"

#include <weft/weft.hpp>

#include <cstdio>

int main(int count, char** arguments) try {
    if (count != 3) {
        throw std::runtime_error("wanted two arguments: PHOTO OUT.png");
    }
    Picture photo = read_picture(arguments[1]);
    refuse_to_overwrite(arguments[1], arguments[2]);
    constexpr auto matrix = weft::YuvMatrix::bt601_limited;
    constexpr int side = 640;

    const weft::Extents luma{photo.width, photo.height};
    const weft::Extents chroma{2, (photo.width + 1) / 2, (photo.height + 1) / 2};
    std::vector<std::uint8_t> luma_bytes(static_cast<std::size_t>(luma[0] * luma[1]));
    std::vector<std::uint8_t> chroma_bytes(static_cast<std::size_t>(2 * chroma[1] * chroma[2]));
    const auto frame = weft::nv12_view(weft::View(luma_bytes.data(), luma), weft::View(chroma_bytes.data(), chroma));
    weft::assign(frame, weft::rgb_to_yuv(photo.view(), matrix)).throw_if_error();

    std::vector<float> floats(std::size_t{3} * side * side);
    const weft::View<float, 3> input(floats.data(), {side, side, 3});
    const auto boxed = weft::letterbox(weft::yuv_to_rgb(frame, matrix), {side, side}, weft::Interpolation::linear, 114);
    weft::assign(input, weft::cast<float>(weft::permute<1, 2, 0>(boxed)) * (1 / 255.F)).throw_if_error();

    Picture seen{side, side};
    weft::assign(seen.view(),
                 weft::cast<std::uint8_t, weft::Rounding::nearest_even>(weft::permute<2, 0, 1>(input) * 255))
        .throw_if_error();
    write_png(arguments[2], seen);

    const weft::Letterbox placement({photo.width, photo.height}, {side, side});
    const weft::ImageBox box = placement.box_to_frame({160, 160, 480, 480});
    std::printf("a box from (160, 160) to (480, 480) there is from (%g, %g) to (%g, %g) in the frame\n", box.left,
                box.top, box.right, box.bottom);
} catch (const std::exception& error) {
    std::fprintf(stderr, "camera: %s\n", error.what());
    return 1;
}
