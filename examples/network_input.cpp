// Turns a photo into the input of an image network: three planes of normalised floats, in one pass.
//   network_input PHOTO OUT.f32

#include "picture.hpp"

#include <weft/weft.hpp>

#include <cstdio>
#include <fstream>

int main(int count, char** arguments) try {
    if (count != 3) {
        throw std::runtime_error("wanted two arguments: PHOTO OUT.f32");
    }
    Picture photo = read_picture(arguments[1]);
    refuse_to_overwrite(arguments[1], arguments[2]);
    std::vector<float> floats(photo.bytes.size());
    const weft::View<float, 3> planes(floats.data(), {photo.width, photo.height, 3});

    // ImageNet's mean and standard deviation of each channel, on a scale of 0 to 255.
    const auto mean = weft::along<2>(123.675F, 116.28F, 103.53F);
    const auto gain = weft::along<2>(1 / 58.395F, 1 / 57.12F, 1 / 57.375F);
    weft::assign(planes, (weft::cast<float>(weft::permute<1, 2, 0>(photo.view())) - mean) * gain).throw_if_error();

    std::ofstream file(arguments[2], std::ios::binary);
    if (!file.write(reinterpret_cast<const char*>(floats.data()), std::ssize(floats) * 4).flush()) {
        throw std::runtime_error(std::string("cannot write ") + arguments[2]);
    }
    std::printf("wrote float32 of shape (3, %d, %d), in NumPy's order\n", photo.height, photo.width);
} catch (const std::exception& error) {
    std::fprintf(stderr, "network_input: %s\n", error.what());
    return 1;
}
