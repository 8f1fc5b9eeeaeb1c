#pragma once

#include <weft/core/view.hpp>

#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

/// An RGB image, with its channels interleaved.
struct Picture {
    int width;
    int height;
    std::vector<std::uint8_t> bytes =
        std::vector<std::uint8_t>(static_cast<std::size_t>(weft::Index{3} * width * height));

    weft::View<std::uint8_t, 3> view() { return {bytes.data(), {3, width, height}}; }
    std::string size() const { return std::to_string(width) + "x" + std::to_string(height); }
};

inline Picture read_picture(const std::string& path) {
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(stbi_load(path.c_str(), &width, &height, nullptr, 3),
                                                           stbi_image_free);
    if (pixels == nullptr) {
        throw std::runtime_error("cannot read " + path + " as an image: " + stbi_failure_reason());
    }
    return {width, height, {pixels.get(), pixels.get() + weft::Index{3} * width * height}};
}

inline void refuse_to_overwrite(const std::string& input, const std::string& output) {
    if (std::filesystem::exists(output) && std::filesystem::equivalent(input, output)) {
        throw std::runtime_error(output + " is an input; wanted another file for the output");
    }
}

inline void write_png(const std::string& path, const Picture& picture) {
    if (stbi_write_png(path.c_str(), picture.width, picture.height, 3, picture.bytes.data(), 3 * picture.width) == 0) {
        throw std::runtime_error("cannot write " + path);
    }
}
