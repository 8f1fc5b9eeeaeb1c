// Functions that take an image's channels apart and put them together.

#include "../catalogue.hpp"
#include "../planes.hpp"

namespace differential {
namespace {

struct ImageFormat {
    std::string name;
    Format format;
    /// The bytes of a pixel in each plane.
    std::vector<std::size_t> planes;
    /// The pixels that share one U and V.
    Size2D chroma;
    /// False if another format takes the same path.
    bool is_modelled;

    bool is_rgb() const { return planes[0] > 2; }
    std::size_t channel_count() const { return is_rgb() ? planes[0] : 3; }

    /// Channel or plane `index` of an image of `size`, as one byte for each pixel.
    Operand part(std::size_t index, const Size2D& size) const {
        return u8.shaped(index == 0 ? TensorShape(size.x(), size.y())
                                    : TensorShape(size.x() / chroma.x(), size.y() / chroma.y()));
    }

    std::vector<Operand> stored(const Size2D& size) const {
        std::vector<Operand> operands(planes.size());
        for (std::size_t index = 0; index < planes.size(); ++index) {
            operands[index] = part(index, size).with_channels(planes[index]);
        }
        return operands;
    }

    std::vector<Operand> channels(const Size2D& size) const {
        std::vector<Operand> operands(channel_count());
        for (std::size_t index = 0; index < operands.size(); ++index) {
            operands[index] = part(index, size);
        }
        return operands;
    }
};

/// Keeps the image alive as long as the function.
template <class Function>
struct WithPlanes : Function {
    WithPlanes(Tensors planes, Format format) : image(std::move(planes), format) {}

    Planes image;
};

Configure extract(const ImageFormat& image, std::size_t index) {
    const auto first = static_cast<std::size_t>(image.is_rgb() ? Channel::R : Channel::Y);
    const auto channel = static_cast<Channel>(first + index);
    return [=](const Tensors& t) -> std::unique_ptr<IFunction> {
        const Tensors planes(t.begin(), t.end() - 1);
        set_formats(planes, image.format, image.planes.size());
        if (planes.size() == 1) {
            return configured<NEChannelExtract>(t[0], channel, t[1]);
        }
        auto function = std::make_unique<WithPlanes<NEChannelExtract>>(planes, image.format);
        function->configure(&function->image, channel, t.back());
        return function;
    };
}

Configure combine(const ImageFormat& image) {
    return [=](const Tensors& t) -> std::unique_ptr<IFunction> {
        set_formats(t, image.format, image.planes.size());
        if (image.planes.size() == 1) {
            return configured<NEChannelCombine>(t[0], t[1], t[2], image.channel_count() == 4 ? t[3] : nullptr,
                                                t.back());
        }
        auto function = std::make_unique<WithPlanes<NEChannelCombine>>(Tensors(t.begin() + 3, t.end()), image.format);
        function->configure(t[0], t[1], t[2], &function->image);
        return function;
    };
}

std::string extract_title(const ImageFormat& image, std::size_t index) {
    return std::string("extract ") + (image.is_rgb() ? "RGBA" : "YUV")[index] + " of " + image.name;
}

void add_format(Catalogue& all, const ImageFormat& image) {
    const Size2D size(78, 6);
    for (std::size_t index = 0; index < image.channel_count(); ++index) {
        all.add(extract_title(image, index), extract(image, index), image.stored(size), {image.part(index, size)});
    }
    all.add("combine " + image.name, combine(image), image.channels(size), image.stored(size));
    if (image.is_modelled) {
        const Size2D for_chroma(320 * image.chroma.x(), 26 * image.chroma.y());
        const Size2D for_all(320, 18);
        all.add_modelled(extract_title(image, 1), extract(image, 1), image.stored(for_chroma),
                         {image.part(1, for_chroma)});
        all.add_modelled("combine " + image.name, combine(image), image.channels(for_all), image.stored(for_all));
    }
}

} // namespace

void add_channels(Catalogue& all) {
    add_format(all, {"RGB888", Format::RGB888, {3}, {1, 1}, true});
    add_format(all, {"RGBA8888", Format::RGBA8888, {4}, {1, 1}, true});
    add_format(all, {"YUYV422", Format::YUYV422, {2}, {2, 1}, true});
    add_format(all, {"UYVY422", Format::UYVY422, {2}, {2, 1}, false});
    add_format(all, {"NV12", Format::NV12, {1, 2}, {2, 2}, true});
    add_format(all, {"NV21", Format::NV21, {1, 2}, {2, 2}, false});
    add_format(all, {"IYUV", Format::IYUV, {1, 1, 1}, {2, 2}, true});
    add_format(all, {"YUV444", Format::YUV444, {1, 1, 1}, {1, 1}, false});
}

} // namespace differential
