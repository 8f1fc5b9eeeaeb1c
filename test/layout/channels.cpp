// Channel extract and combine, for packed and planar images.
#include "../property/trial.hpp"
#include "../support/allocations.hpp"
#include "../support/scenario.hpp"

using namespace test;
using namespace test::scenario;
using namespace weft;
using enum Format;

namespace {

Call extract_call(Channel channel) { return call<ChannelExtractKernel>(In{}, channel, Out{}); }
Call combine_call() { return call<ChannelCombineKernel>(In{}, In{1}, In{2}, In{3}, Out{}); }

/// Where a format keeps a channel: sample (x, y) is byte `byte` of the plane's element (x * step + first, y).
struct Place {
    Channel channel;
    unsigned plane;
    Index byte;
    Index across = 1; ///< Pixels to a sample.
    Index down = 1;
    Index step = 1;
    Index first = 0;
};

/// In the order that ChannelCombineKernel takes.
std::vector<Place> places_of(Format format) {
    using enum Channel;
    switch (format) {
    case RGB888: return {{R, 0, 0}, {G, 0, 1}, {B, 0, 2}};
    case RGBA8888: return {{R, 0, 0}, {G, 0, 1}, {B, 0, 2}, {A, 0, 3}};
    case YUYV422: return {{Y, 0, 0}, {U, 0, 1, 2, 1, 2, 0}, {V, 0, 1, 2, 1, 2, 1}};
    case UYVY422: return {{Y, 0, 1}, {U, 0, 0, 2, 1, 2, 0}, {V, 0, 0, 2, 1, 2, 1}};
    case NV12: return {{Y, 0, 0}, {U, 1, 0, 2, 2}, {V, 1, 1, 2, 2}};
    case NV21: return {{Y, 0, 0}, {U, 1, 1, 2, 2}, {V, 1, 0, 2, 2}};
    case IYUV: return {{Y, 0, 0}, {U, 1, 0, 2, 2}, {V, 2, 0, 2, 2}};
    default: return {{Y, 0, 0}, {U, 1, 0}, {V, 2, 0}};
    }
}

TensorInfo samples_of(const Place& place, Index width, Index height) {
    return bytes_of({width / place.across, height / place.down});
}

TensorInfo packed_image(Random& random, const TensorInfo& model) {
    const auto format = random.pick<Format>({RGB888, RGBA8888, YUYV422, UYVY422});
    const std::size_t width = model.dimension(0);
    return {width + (format == YUYV422 || format == UYVY422 ? width % 2 : 0), model.tensor_shape().total_size_upper(1),
            format};
}

Scenario extracted(Random& random, const TensorInfo& model) {
    const TensorInfo image = packed_image(random, model);
    const Place place = random.pick(places_of(image.format()));
    const Indices size = extents_of(image);
    return {extract_call(place.channel),
            {image},
            samples_of(place, size[0], size[1]),
            [=, from = Indices()](const Tensors& inputs, const Indices& at, std::byte* element) mutable {
                from = at;
                from[0] = at[0] * place.step + place.first;
                *element = inputs[0]->array().address_of(from)[place.byte];
            }};
}

Scenario combined(Random& random, const TensorInfo& model) {
    const TensorInfo image = packed_image(random, model);
    const std::vector<Place> places = places_of(image.format());
    const Indices size = extents_of(image);
    Sources planes;
    planes.reserve(places.size());
    for (const Place& place : places) {
        planes.emplace_back(samples_of(place, size[0], size[1]));
    }
    const auto reference = [=, from = Indices()](const Tensors& inputs, const Indices& at, std::byte* element) mutable {
        from = at;
        for (std::size_t input = 0; input < places.size(); ++input) {
            if (const Place& place = places[input]; at[0] % place.step == place.first) {
                from[0] = at[0] / place.step;
                element[place.byte] = *inputs[input]->array().address_of(from);
            }
        }
    };
    return {combine_call(), planes, image, reference, OutputShape::checked};
}

TensorInfo with_channels(TensorInfo info, std::size_t channels) {
    info.set_num_channels(channels);
    return info;
}

Scenario extracted_by_number(Random& random, const TensorInfo& model) {
    const std::size_t channels = 2 + random.bits() % 3;
    const std::size_t chosen = random.bits() % channels;
    const std::size_t size = data_size_from_type(model.data_type());
    return {extract_call(std::array{Channel::C0, Channel::C1, Channel::C2, Channel::C3}[chosen]),
            {with_channels(model, channels)},
            with_channels(model, 1),
            [=](const Tensors& inputs, const Indices& at, std::byte* element) {
                std::memcpy(element, inputs[0]->array().address_of(at) + chosen * size, size);
            }};
}

Scenario combined_without_format(Random& random, const TensorInfo& drawn) {
    // NHWC planes of one channel are joined along axis 0 instead.
    TensorInfo model = drawn;
    model.set_data_layout(model.dimension(0) == 1 ? DataLayout::NCHW : model.data_layout());
    const std::size_t channels = 2 + random.bits() % 3;
    const std::size_t size = data_size_from_type(model.data_type());
    return {combine_call(), Sources(channels, with_channels(model, 1)), with_channels(model, channels),
            [=](const Tensors& inputs, const Indices& at, std::byte* element) {
                for (std::size_t channel = 0; channel < channels; ++channel) {
                    std::memcpy(element + channel * size, inputs[channel]->array().address_of(at), size);
                }
            }};
}

/// A user's own planar image, of a random format, even size and strides.
class GuardedImage : public IMultiImage {
public:
    explicit GuardedImage(Random& random)
        : width(2 * random.between(1, random.one_in(2) ? 8 : 90)), height(2 * random.between(1, 5)),
          format(random.pick<Format>({NV12, NV21, IYUV, YUV444})), places(places_of(format)),
          layouts(random.one_in(2) ? Layouts::dense : Layouts::forward),
          info_(static_cast<unsigned>(width), static_cast<unsigned>(height), format) {
        for (unsigned index = 0; index <= places[2].plane; ++index) {
            const bool holds_pairs = index == 1 && places[2].plane == 1;
            const TensorInfo info(samples_of(places[index], width, height).tensor_shape(), holds_pairs ? UV88 : U8);
            planes.push_back(std::make_unique<MovableTensor>(random, info, layouts));
        }
    }

    const MultiImageInfo* info() const override { return &info_; }
    IImage* plane(unsigned index) override { return planes.at(index).get(); }
    const IImage* plane(unsigned index) const override { return planes.at(index).get(); }

    ITensorPack pack_from(int slot) const {
        ITensorPack pack;
        for (const auto& tensor : planes) {
            pack.add_tensor(slot++, tensor.get());
        }
        return pack;
    }

    Index width;
    Index height;
    Format format;
    std::vector<Place> places;
    Layouts layouts;
    Tensors planes;

private:
    MultiImageInfo info_;
};

/// `box` is in pixels, and cuts no sample.
Expectation combined_plane(const GuardedImage& image, unsigned plane, const Tensors& inputs, Box box) {
    for (Indices* const corner : {&box.start, &box.end}) {
        *corner = {(*corner)[0] / image.places[plane].across, (*corner)[1] / image.places[plane].down};
    }
    return {image.planes[plane]->array(), box, [&](const Indices& at, std::byte* element) {
                for (std::size_t input = 0; input < inputs.size(); ++input) {
                    if (image.places[input].plane == plane) {
                        element[image.places[input].byte] = *inputs[input]->array().address_of(at);
                    }
                }
            }};
}

Box random_even_part(Random& random, const GuardedImage& image) {
    Box box = Box::random_part(random, {image.width / 2, image.height / 2});
    for (Indices* const corner : {&box.start, &box.end}) {
        *corner = {2 * (*corner)[0], 2 * (*corner)[1]};
    }
    return box;
}

MultiImage planar(unsigned width, unsigned height, Format format) {
    MultiImage image;
    image.init(width, height, format);
    return image;
}

void check_planar_extraction(Random& random) {
    const GuardedImage image(random);
    const Place place = random.pick(image.places);
    MovableTensor output(random, samples_of(place, image.width, image.height), image.layouts);
    ITensorPack pack = image.pack_from(ACL_SRC_0);
    pack.add_tensor(ACL_DST, &output);
    const bool stateless = random.one_in(2);
    ChannelExtractKernel kernel;
    stateless ? kernel.configure(&image, place.channel, output.info())
              : kernel.configure(&image, place.channel, &output);
    for (int run = 0; run < 2; ++run) {
        const Box box = Box::random_part(random, output.array().extents());
        const Expectation expectation(output.array(), box, [&](Indices at, std::byte* element) {
            at.push_back(0);
            *element = image.planes[place.plane]->array().address_of(at)[place.byte];
        });
        const Window window = box.window();
        REQUIRE(allocations_in([&] { stateless ? kernel.run_op(pack, window, {}) : kernel.run(window, {}); }) == 0);
        REQUIRE(expectation.is_met());
        image.planes[place.plane]->relocate(random, Layouts::forward);
    }
}

void check_planar_combination(Random& random) {
    GuardedImage image(random);
    ITensorPack pack = image.pack_from(ACL_DST_0);
    Tensors inputs;
    for (int slot = ACL_SRC_0; const Place& place : image.places) {
        inputs.push_back(
            std::make_unique<MovableTensor>(random, samples_of(place, image.width, image.height), image.layouts));
        pack.add_tensor(slot++, inputs.back().get());
    }
    const bool stateless = random.one_in(2);
    ChannelCombineKernel kernel;
    stateless ? kernel.configure(inputs[0]->info(), inputs[1]->info(), inputs[2]->info(), &image)
              : kernel.configure(inputs[0].get(), inputs[1].get(), inputs[2].get(), &image);
    const Box whole({image.width, image.height});
    REQUIRE(kernel.window() == whole.window());
    REQUIRE(kernel.is_parallelisable() == (image.planes.size() == 2));

    const Box box = kernel.is_parallelisable() ? random_even_part(random, image) : whole;
    std::vector<Expectation> expectations;
    expectations.reserve(image.planes.size());
    for (unsigned plane = 0; plane < image.planes.size(); ++plane) {
        expectations.push_back(combined_plane(image, plane, inputs, box));
    }
    // A scheduler may cut between the pixels that share a sample.
    const std::size_t parts = kernel.is_parallelisable() ? 1 + random.bits() % 3 : 1;
    const std::size_t axis = random.bits() % 2;
    for (std::size_t part = 0; part < parts; ++part) {
        const Window window = box.window().split_window(axis, part, parts);
        REQUIRE(allocations_in([&] { stateless ? kernel.run_op(pack, window, {}) : kernel.run(window, {}); }) == 0);
    }
    for (const Expectation& expectation : expectations) {
        REQUIRE(expectation.is_met());
    }
}

const property::Entrant planar_extractions("planar extraction", check_planar_extraction);
const property::Entrant planar_combinations("planar combination", check_planar_combination);
const property::Entrant entrant("channels", {extracted, extracted_by_number, combined, combined_without_format});

} // namespace

TEST_CASE("ChannelExtractKernel on packed formats") { sweep(extracted); }
TEST_CASE("ChannelExtractKernel by number, on any type") { sweep(extracted_by_number); }
TEST_CASE("ChannelCombineKernel to packed formats") { sweep(combined); }
TEST_CASE("ChannelCombineKernel without a format, on any type") { sweep(combined_without_format); }

TEST_CASE("ChannelExtractKernel on planar formats") { for_seeds(120, check_planar_extraction); }

TEST_CASE("ChannelCombineKernel to planar formats") { for_seeds(160, check_planar_combination); }

TEST_CASE("extracted channels combine to the image") {
    for (const Format format : {RGB888, RGBA8888, YUYV422, UYVY422}) {
        const Tensor image = noise({70, 3, format});
        std::array<Tensor, 4> channels;
        std::vector<const ITensor*> planes;
        for (const Place& place : places_of(format)) {
            channels[planes.size()] = result_of(extract_call(place.channel), {&image});
            planes.push_back(&channels[planes.size()]);
        }
        CHECK(are_equal(result_of(combine_call(), planes, {70, 3, format}), image));
    }
}

TEST_CASE("a MultiImage describes and allocates its format's planes") {
    for (const Format format : {NV12, NV21, IYUV, YUV444}) {
        MultiImage image = planar(6, 4, format);
        CHECK((image.info()->width() == 6 && image.info()->height() == 4 && image.info()->format() == format));
        CHECK(image.plane(0)->buffer() == nullptr);
        image.allocate();
        for (const Place& place : places_of(format)) {
            const Image& plane = *image.plane(place.plane);
            CHECK(plane.info()->tensor_shape() == samples_of(place, 6, 4).tensor_shape());
            CHECK(plane.info()->format() == (place.plane == 1 && (format == NV12 || format == NV21) ? UV88 : U8));
            CHECK(plane.buffer() != nullptr);
        }
        CHECK(image.plane(3) == nullptr);
    }
    CHECK(planar(5, 3, RGB888).plane(0)->info()->total_size() == 45);
    CHECK(planar(5, 3, YUV444).plane(2)->info()->total_size() == 15);
    CHECK(planar(5, 4, NV12).plane(1)->info()->tensor_shape() == TensorShape(3, 2));
    CHECK(planar(6, 3, IYUV).plane(2)->info()->tensor_shape() == TensorShape(3, 2));
    CHECK(mentions(error_from([] { planar(5, 4, YUYV422); }), "5", "even"));
}

TEST_CASE("ChannelExtractKernel refuses a channel that is not there") {
    CHECK(refuses(extract_call(Channel::A), {TensorInfo(4, 2, RGB888)}, {}, {"channel"}));
    CHECK(refuses(extract_call(Channel::Y), {TensorInfo(4, 2, RGBA8888)}, {}, {"channel"}));
    CHECK(refuses(extract_call(Channel::R), {TensorInfo(4, 2, YUYV422)}, {}, {"channel"}));
    CHECK(refuses(extract_call(Channel::C3), {TensorInfo(4, 2, RGB888)}, {}, {"channel"}));
    CHECK(refuses(extract_call(Channel::UNKNOWN), {TensorInfo(4, 2, RGB888)}, {}, {"channel"}));
    CHECK(refuses(extract_call(Channel::R), {TensorInfo({4, 2}, 3, DataType::F32)}, {}, {"channel"}));
    CHECK(refuses(extract_call(Channel::U), {TensorInfo(5, 2, YUYV422)}, {}, {"5"}));
    CHECK(refuses(extract_call(Channel::U), {TensorInfo(4, 2, UYVY422)}, bytes_of({4, 2}), {"(2,2)"}));

    const auto error = [](const IMultiImage* input, Channel channel, const TensorInfo& output) {
        return ChannelExtractKernel::validate(input, channel, &output).error_description();
    };
    const MultiImage image = planar(6, 4, NV12);
    CHECK(mentions(error(&image, Channel::R, {}), "ChannelExtractKernel", "channel"));
    CHECK(mentions(error(&image, Channel::U, bytes_of({6, 4})), "ChannelExtractKernel", "(3,2)"));
    CHECK(mentions(error(nullptr, Channel::Y, {}), "ChannelExtractKernel", "null"));
}

TEST_CASE("ChannelCombineKernel refuses planes that do not make the format") {
    const TensorInfo full = bytes_of({6, 4});
    const TensorInfo half = bytes_of({3, 4});
    const TensorInfo quarter = bytes_of({3, 2});
    CHECK(refuses(combine_call(), {full}));
    CHECK(refuses(combine_call(), {full, half}, {}, {"(3,4)"}));
    CHECK(refuses(combine_call(), {full, TensorInfo(6, 4, S16)}, {}, {"S16"}));
    CHECK(refuses(combine_call(), Sources(4, full), {6, 4, RGB888}));
    CHECK(refuses(combine_call(), Sources(3, full), {6, 4, RGBA8888}));
    CHECK(refuses(combine_call(), Sources(3, TensorInfo(6, 4, S16)), {6, 4, RGB888}, {"S16"}));
    CHECK(refuses(combine_call(), Sources(3, full), {6, 4, YUYV422}, {"(3,4)"}));
    CHECK(refuses(combine_call(), {bytes_of({7, 4}), half, half}, {7, 4, YUYV422}, {"7"}));

    const auto error = [&](const TensorInfo& u, const TensorInfo* v, const IMultiImage* output) {
        return ChannelCombineKernel::validate(&full, &u, v, output).error_description();
    };
    const MultiImage image = planar(6, 4, NV12);
    const MultiImage larger = planar(8, 4, IYUV);
    CHECK(mentions(error(half, &quarter, &image), "ChannelCombineKernel", "(3,4)", "(3,2)"));
    CHECK(mentions(error(quarter, &quarter, &larger), "ChannelCombineKernel", "(8,4)"));
    CHECK(mentions(error(quarter, nullptr, &image), "ChannelCombineKernel", "null"));
    CHECK(mentions(error(quarter, &quarter, nullptr), "ChannelCombineKernel", "null"));
}

TEST_CASE("a planar image is not combined from its own plane") {
    MultiImage image = planar(6, 4, YUV444);
    image.allocate();
    const Tensor other = noise(bytes_of({6, 4}));
    ChannelCombineKernel kernel;
    kernel.configure(&other, image.plane(2), &other, &image);
    CHECK(mentions(error_from([&] { kernel.run(kernel.window(), {}); }), "ChannelCombineKernel", "overlaps"));
    for (unsigned plane = 0; plane < 3; ++plane) {
        CHECK(values_of<std::uint8_t>(*image.plane(plane)) == std::vector<std::uint8_t>(24));
    }
}
