// Every pair of formats that NEColorConvert has.

#include "../catalogue.hpp"
#include "../planes.hpp"

namespace differential {
namespace {

struct ColourFormat {
    std::string name;
    Format format;
    /// The bytes of a pixel in each plane.
    std::vector<std::size_t> planes;

    bool is_yuv() const { return planes.size() > 1 || planes[0] == 2; }

    std::vector<Operand> stored(std::size_t width, std::size_t height) const {
        std::vector<Operand> operands;
        for (const std::size_t bytes : planes) {
            const std::size_t factor = operands.empty() || format == Format::YUV444 ? 1 : 2;
            operands.push_back(u8.shaped(TensorShape(width / factor, height / factor)).with_channels(bytes));
        }
        return operands;
    }

    Planes image_of(const Tensors& tensors) const {
        set_formats(tensors, format, planes.size());
        return {tensors, format};
    }
};

/// Keeps the images alive as long as the function.
struct ConvertPlanes : NEColorConvert {
    ConvertPlanes(const ColourFormat& from, const ColourFormat& to, const Tensors& t)
        : input(from.image_of({t.begin(), t.begin() + static_cast<std::ptrdiff_t>(from.planes.size())})),
          output(to.image_of({t.end() - static_cast<std::ptrdiff_t>(to.planes.size()), t.end()})) {
        const auto from_input = [&](auto* image) {
            to.planes.size() == 1 ? configure(image, t.back()) : configure(image, &output);
        };
        from.planes.size() == 1 ? from_input(t[0]) : from_input(&input);
    }

    Planes input;
    Planes output;
};

void add_pairs(Catalogue& all, const ColourFormat& from, const std::vector<ColourFormat>& results, bool is_modelled) {
    for (const ColourFormat& to : results) {
        const Configure convert = [=](const Tensors& t) { return std::make_unique<ConvertPlanes>(from, to, t); };
        Case& added =
            all.add("colour " + from.name + " to " + to.name, convert, from.stored(320, 8), to.stored(320, 8));
        added.modelled(is_modelled);
        if (from.is_yuv() != to.is_yuv() || to.format == Format::U8) {
            // ACL's chroma is a truncated mean of truncated values.
            added.within("Truncated colours", {to.is_yuv() && to.format != Format::YUV444 ? 2.0 : 1.0});
        }
    }
}

} // namespace

void add_colour(Catalogue& all) {
    const ColourFormat grey{"grey", Format::U8, {1}};
    const ColourFormat rgb{"RGB888", Format::RGB888, {3}};
    const ColourFormat rgba{"RGBA8888", Format::RGBA8888, {4}};
    const ColourFormat nv12{"NV12", Format::NV12, {1, 2}};
    const ColourFormat iyuv{"IYUV", Format::IYUV, {1, 1, 1}};
    const ColourFormat yuv444{"YUV444", Format::YUV444, {1, 1, 1}};
    add_pairs(all, rgb, {grey, rgba, nv12, iyuv, yuv444}, true);
    add_pairs(all, rgba, {rgb, nv12, iyuv, yuv444}, true);
    add_pairs(all, {"YUYV422", Format::YUYV422, {2}}, {rgb, rgba, nv12, iyuv}, true);
    add_pairs(all, {"UYVY422", Format::UYVY422, {2}}, {rgb, rgba, nv12, iyuv}, false);
    add_pairs(all, nv12, {rgb, rgba, iyuv, yuv444}, true);
    add_pairs(all, {"NV21", Format::NV21, {1, 2}}, {rgb, rgba, iyuv, yuv444}, false);
    add_pairs(all, iyuv, {rgb, rgba, nv12, yuv444}, true);
}

} // namespace differential
