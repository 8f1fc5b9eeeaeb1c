// Draws a photo's edges in black on white. Grey, blur, gradients and threshold are one assign, with no temporary image.
//   edges PHOTO OUT.png

#include "picture.hpp"

#include <weft/weft.hpp>

#include <cstdio>

int main(int count, char** arguments) try {
    if (count != 3) {
        throw std::runtime_error("wanted two arguments: PHOTO OUT.png");
    }
    Picture photo = read_picture(arguments[1]);
    refuse_to_overwrite(arguments[1], arguments[2]);

    const auto channel = [&](int index) { return weft::slice<0>(photo.view(), index, index + 1); };
    const auto grey = weft::average(weft::average(channel(0), channel(2)), channel(1));
    const auto gradients = weft::sobel(weft::gaussian_blur<5>(grey));
    // The one channel broadcasts to all three.
    Picture drawing{photo.width, photo.height};
    weft::assign(drawing.view(), weft::magnitude(gradients.x(), gradients.y()) <= 40).throw_if_error();
    write_png(arguments[2], drawing);
} catch (const std::exception& error) {
    std::fprintf(stderr, "edges: %s\n", error.what());
    return 1;
}
