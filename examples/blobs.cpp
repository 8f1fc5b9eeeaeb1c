// Counts the bright blobs in a 12-bit image, after dark and flat correction, and draws a box around each.
//   blobs                                     a scene that it draws itself, to blobs.png
//   blobs RAW.png DARK.png FLAT.png OUT.png   your own, of 8 or 16 bits

#include "inspection.hpp"
#include "picture.hpp"

#include <cstdio>

namespace {

inspection::Frame read_frame(const std::string& path, const std::string& output) {
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_us, void (*)(void*)> pixels(stbi_load_16(path.c_str(), &width, &height, nullptr, 1),
                                                           stbi_image_free);
    if (pixels == nullptr) {
        throw std::runtime_error("cannot read " + path + " as a PNG image: " + stbi_failure_reason());
    }
    refuse_to_overwrite(path, output);
    return {width, height, {pixels.get(), pixels.get() + weft::Index{width} * height}};
}

Picture drawing_of(const inspection::Frame& frame, const std::vector<weft::ConnectedComponent>& blobs) {
    Picture drawing{static_cast<int>(frame.width), static_cast<int>(frame.height)};
    const float brightest = std::max<float>(inspection::value_of(weft::min_max(frame.view())).max, 1);
    const auto grey = weft::reshape(frame.view(), weft::Extents{1, frame.width, frame.height});
    weft::assign(drawing.view(), weft::cast<std::uint8_t>(weft::cast<float>(grey) * (255 / brightest)))
        .throw_if_error();
    const auto paint = [&](weft::Index x, weft::Index y, weft::Index width, weft::Index height) {
        weft::assign(weft::crop(drawing.view(), {0, x, y}, {3, width, height}), weft::along<0>(255, 0, 0))
            .throw_if_error();
    };
    for (const weft::ConnectedComponent& blob : blobs) {
        paint(blob.x, blob.y, blob.width, 1);
        paint(blob.x, blob.y + blob.height - 1, blob.width, 1);
        paint(blob.x, blob.y, 1, blob.height);
        paint(blob.x + blob.width - 1, blob.y, 1, blob.height);
    }
    return drawing;
}

} // namespace

int main(int count, char** arguments) try {
    if (count != 1 && count != 5) {
        throw std::runtime_error("wanted no arguments, or four: RAW.png DARK.png FLAT.png OUT.png");
    }
    const std::string output = count == 1 ? "blobs.png" : arguments[4];
    const auto [raw, dark, flat] =
        count == 1 ? inspection::drawn_shots(1920, 1080)
                   : inspection::Shots{read_frame(arguments[1], output), read_frame(arguments[2], output),
                                       read_frame(arguments[3], output)};
    if (raw.view().extents() != dark.view().extents() || raw.view().extents() != flat.view().extents()) {
        throw std::runtime_error("the images differ in size; wanted three from one camera");
    }
    inspection::Inspector inspector(dark, flat);
    // One frame can be counted first. A live camera would keep a list that is long enough.
    std::vector<weft::ConnectedComponent> blobs(inspector.inspect(raw, {}));
    const std::size_t found = inspector.inspect(raw, blobs);
    write_png(output, drawing_of(inspector.smooth(), blobs));

    weft::Index area = 0;
    for (const weft::ConnectedComponent& blob : blobs) {
        area += blob.area;
    }
    std::printf("%zu blobs of %td pixels in all, above %d\n", found, area, inspector.threshold());
} catch (const std::exception& error) {
    std::fprintf(stderr, "blobs: %s\n", error.what());
    return 1;
}
