#include "../../src/colour/frame.hpp"
#include "../property/trial.hpp"
#include "../support/allocations.hpp"
#include "../support/schedulers.hpp"
#include "reference.hpp"

using namespace test;
using namespace test::colour;
using namespace weft;
using scenario::MovableTensor;
using scenario::refuses;
using std::uint8_t;

namespace {

/// Planes with random bytes and strides, between guard pages.
class GuardedImage : public IMultiImage {
public:
    GuardedImage(Random& random, Format format, Index width, Index height, Layouts layouts)
        : info_(static_cast<unsigned>(width), static_cast<unsigned>(height), format) {
        for (unsigned k = 0; k < detail::plane_count(format); ++k) {
            planes.push_back(std::make_unique<MovableTensor>(random, detail::plane_info(info_, k), layouts));
        }
    }

    const MultiImageInfo* info() const override { return &info_; }
    IImage* plane(unsigned index) override { return planes.at(index).get(); }
    const IImage* plane(unsigned index) const override { return planes.at(index).get(); }

    Samples samples() const {
        return [this](std::size_t k, Index channel, Index x, Index y) {
            return planes[k]->ptr_to_element({x, y})[channel];
        };
    }

    /// For the pixels of the first plane in `box`, and their chroma.
    std::vector<Expectation> expect(const Samples& samples, const Box& box) const {
        std::vector<Expectation> all;
        for (const auto& plane : planes) {
            Box own = box;
            for (std::size_t axis = 0; axis < 2 && !all.empty() && is_420(info_.format()); ++axis) {
                own.start[axis] /= 2;
                own.end[axis] = (own.end[axis] + 1) / 2;
            }
            all.emplace_back(plane->array(), own, [&, k = all.size()](const Indices& at, std::byte* pixel) {
                for (Index channel = 0; channel < plane->array().element_size(); ++channel) {
                    pixel[channel] = static_cast<std::byte>(samples(k, channel, at[0], at[1]));
                }
            });
        }
        return all;
    }

    scenario::Tensors planes;

private:
    MultiImageInfo info_;
};

bool are_met(const std::vector<Expectation>& planes) {
    return std::ranges::all_of(planes, [](const Expectation& plane) { return plane.is_met(); });
}

std::vector<std::pair<Format, Format>> format_pairs() {
    std::vector<std::pair<Format, Format>> pairs{{Format::RGB888, Format::RGBA8888},
                                                 {Format::RGBA8888, Format::RGB888}};
    for (const Format rgb : {Format::RGB888, Format::RGBA8888}) {
        pairs.insert(pairs.end(), {{rgb, Format::U8}, {Format::U8, rgb}, {rgb, rgb}});
        for (const Format yuv : yuv_formats) {
            pairs.insert(pairs.end(), {{rgb, yuv}, {yuv, rgb}});
        }
    }
    for (const Format from : yuv_formats) {
        for (const Format to : yuv_formats) {
            if (from != to && from != Format::YUV444 && !is_packed(to)) {
                pairs.emplace_back(from, to);
            }
        }
    }
    return pairs;
}

/// Runs a random window, in a random one of the overloads.
void check_pair(Random& random, Format from, Format to) {
    CAPTURE(to_string(from) + " to " + to_string(to));
    const auto [width, height] = random_size(random, 1, is_packed(from) || is_packed(to));
    const auto matrix = one_of_four<YuvMatrix>(random);
    const ChannelOrder order = from == to || random.one_in(2) ? ChannelOrder::bgr : ChannelOrder::rgb;
    const Layouts layouts = random.one_in(2) ? Layouts::dense : Layouts::forward;
    const GuardedImage in(random, from, width, height, layouts);
    GuardedImage out(random, to, width, height, layouts);

    ColorConvertKernel kernel;
    const auto configure = [&](const auto* input) {
        out.planes.size() == 1 && random.one_in(2) ? kernel.configure(input, out.plane(0), matrix, order)
                                                   : kernel.configure(input, &out, matrix, order);
    };
    in.planes.size() == 1 && random.one_in(2) ? configure(in.plane(0)) : configure(&in);

    const Indices block{is_420(to) || is_packed(to) ? 2 : 1, is_420(to) ? 2 : 1, 1, 1, 1, 1};
    const Indices extents{width, height, 1, 1, 1, 1};
    const Indices blocks{(width + block[0] - 1) / block[0], (height + block[1] - 1) / block[1], 1, 1, 1, 1};
    REQUIRE(kernel.window() == Box(blocks).window());
    const Box part = Box::random_part(random, blocks);
    Box pixels(extents);
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        pixels.start[axis] = std::min(part.start[axis] * block[axis], extents[axis]);
        pixels.end[axis] = std::min(part.end[axis] * block[axis], extents[axis]);
    }
    const YuvMatrix full = matrix <= YuvMatrix::bt601_full ? YuvMatrix::bt601_full : YuvMatrix::bt709_full;
    const Converted converted{from, to, Matrix(to == Format::U8 ? full : matrix), order, width, height, in.samples()};
    const auto expected = out.expect(converted, pixels);
    const Window window = part.window();
    REQUIRE(allocations_in([&] { kernel.run(window, {}); }) == 0);
    REQUIRE(are_met(expected));
}

scenario::Scenario draw_demosaic(Random& random, const TensorInfo& /*model*/) {
    const auto size = random_size(random, 2, false);
    const DataType type = random.one_in(2) ? DataType::U8 : DataType::U16;
    const auto pattern = one_of_four<BayerPattern>(random);
    const auto order = one_of_four<ChannelOrder>(random);
    const TensorShape shape(size[0], size[1], random.between(1, 2));
    TensorInfo output(shape, order < ChannelOrder::rgba ? 3 : 4, type);
    output.set_format(type == DataType::U8 ? format_of(order) : Format::UNKNOWN);
    const auto reference = [=](const scenario::Tensors& inputs, const Indices& at, std::byte* pixel) {
        const std::size_t bytes = data_size_from_type(type);
        const auto mosaic = [&](Index x, Index y) {
            int value = 0;
            std::memcpy(&value, inputs[0]->ptr_to_element({x, y, at[2]}), bytes);
            return value;
        };
        for (std::size_t k = 0; k < output.num_channels(); ++k) {
            const char colour = colour_at(order, static_cast<Index>(k));
            const int value = k == 3 ? -1 : demosaiced(mosaic, size[0], size[1], pattern, colour, at[0], at[1]);
            std::memcpy(pixel + k * bytes, &value, bytes);
        }
    };
    return {call<DemosaicKernel>(In{}, Out{}, pattern, order), {TensorInfo(shape, 1, type)}, output, reference};
}

const property::Entrant conversion("colour conversion", [](Random& random) {
    const auto [from, to] = random.pick(format_pairs());
    check_pair(random, from, to);
});
const property::Entrant demosaicing("demosaic", std::vector<scenario::Generator>{draw_demosaic});

} // namespace

TEST_CASE("every pair of formats converts, at any size, strides and window") {
    const auto pairs = format_pairs();
    for_seeds(5 * pairs.size(), [&](Random& random, std::uint64_t seed) {
        check_pair(random, pairs[seed % pairs.size()].first, pairs[seed % pairs.size()].second);
    });
}

TEST_CASE("DemosaicKernel matches the reference") { scenario::sweep(draw_demosaic, 24); }

TEST_CASE("threads share a frame of odd sides, in both directions") {
    Random random(1);
    const GuardedImage rgb(random, Format::RGB888, 1201, 403, Layouts::dense);
    const auto round_trip = [&](const std::function<void(ICPPKernel&)>& run) {
        MultiImage nv12;
        nv12.init(1201, 403, Format::NV12);
        nv12.allocate();
        Tensor back;
        back.allocator()->init(TensorInfo(Format::RGB888));
        std::array<ColorConvertKernel, 2> kernels;
        kernels[0].configure(rgb.plane(0), &nv12);
        kernels[1].configure(&nv12, &back);
        back.allocator()->allocate();
        std::ranges::for_each(kernels, run);
        return back;
    };
    const Tensor alone = round_trip([](ICPPKernel& kernel) { kernel.run(kernel.window(), {}); });
    CHECK(alone.info()->is_wholly_valid());
    with_each_scheduler([&](IScheduler& scheduler) {
        CHECK(scenario::are_equal(round_trip([&](ICPPKernel& kernel) { scheduler.schedule(&kernel, Window::DimY); }),
                                  alone));
    });
}

TEST_CASE("without a matrix it is BT.709 in full range, on a batch of one-channel NHWC too") {
    const TensorInfo nhwc(TensorShape(3, 2, 1, 2), 1, DataType::U8, DataLayout::NHWC);
    Tensor rgb = scenario::noise(nhwc);
    std::ranges::copy(std::array<uint8_t, 12>{255, 0, 0, 255, 0, 0, 0, 255, 0, 0, 255, 0}, rgb.buffer());
    const Call convert = call<ColorConvertKernel>(In{}, Out{});
    const Tensor grey = scenario::result_of(convert, {&rgb}, TensorInfo(Format::U8));
    CHECK(grey.info()->tensor_shape() == TensorShape(2, 1, 2));
    CHECK(values_of<uint8_t>(grey) == std::vector<uint8_t>{54, 54, 182, 182});
    const Tensor yuyv = scenario::result_of(convert, {&rgb}, TensorInfo(Format::YUYV422));
    CHECK(std::vector(yuyv.buffer(), yuyv.buffer() + 8) == std::vector<uint8_t>{54, 99, 54, 255, 182, 30, 182, 12});
    CHECK(values_of<uint8_t>(scenario::result_of(convert, {&grey}, nhwc)) ==
          std::vector<uint8_t>{54, 54, 54, 54, 54, 54, 182, 182, 182, 182, 182, 182});
}

TEST_CASE("an image borrows planes with pitches of their own") {
    const std::array<uint8_t, 19> luma{16, 16, 16, 1, 1, 1, 1, 1, 126, 126, 126, 1, 1, 1, 1, 1, 235, 235, 235};
    std::array<uint8_t, 10> chroma{128, 128, 128, 128, 1, 1, 128, 128, 128, 128};
    MultiImage frame = multi_image_of(3, 3, Format::NV12, {{luma.data(), 8}, {chroma.data(), 6}});
    Tensor rgb = scenario::noise(TensorInfo(3, 3, Format::RGB888));
    Function<ColorConvertKernel> convert;
    convert.configure(&frame, &rgb, YuvMatrix::bt601_limited);
    convert.run();
    for (std::size_t i = 0; i < 27; ++i) {
        CHECK(rgb.buffer()[i] == std::array{0, 128, 255}[i / 9]);
    }
    CHECK(mentions(error_from([&] { convert.configure(&rgb, &frame); }), "plane 0", "read-only"));
    const auto refusal = [](const std::vector<PlaneMemory>& planes) {
        return error_from([&] { multi_image_of(3, 3, Format::NV12, planes); });
    };
    CHECK(mentions(refusal({{luma.data(), 8}}), "1 planes; wanted 2 for NV12"));
    CHECK(mentions(refusal({{luma.data(), 8}, {chroma.data(), 3}}), "plane 1 has pitch 3; wanted at least 4"));
    CHECK(mentions(refusal({{luma.data(), 8}, {static_cast<void*>(nullptr), 6}}), "null"));
}

TEST_CASE("any region of a frame converts as a stage of a graph") {
    for_seeds(36, [](Random& random, std::uint64_t seed) {
        const Format format = yuv_formats[seed % 6];
        const auto [width, height] = random_size(random, 1, is_packed(format));
        const GuardedImage in(random, format, width, height, Layouts::forward);
        ImageRegion region{random.between(0, width - 1), random.between(0, height - 1)};
        region.width = random.between(1, width - region.x);
        region.height = random.between(1, height - region.y);
        const GuardedImage out(random, Format::RGB888, region.width, region.height, Layouts::dense);

        std::vector parameters = detail::frame_of(&in).planes;
        parameters.insert(parameters.begin(), {"output", ACL_DST, *out.plane(0)->info()});
        const auto job = detail::make_graph_job(
            parameters, std::vector<std::size_t>(parameters.size()), {}, [&](auto& graph, auto planes) {
                detail::add_yuv_to_rgb(graph, format, planes, region, YuvMatrix::bt709_limited, ChannelOrder::bgr);
            });
        const Converted whole{format, Format::RGB888, Matrix(YuvMatrix::bt709_limited), ChannelOrder::bgr, width,
                              height, in.samples()};
        const auto expected = out.expect([&](std::size_t k, Index channel, Index x,
                                             Index y) { return whole(k, channel, region.x + x, region.y + y); },
                                         Box(out.planes[0]->array().extents()));
        std::vector tensors{out.plane(0)};
        std::ranges::transform(in.planes, std::back_inserter(tensors), [](const auto& plane) { return plane.get(); });
        job->run(tensors.data(), nullptr, ColorConvertKernel(), nullptr);
        REQUIRE(are_met(expected));
    });
}

TEST_CASE("formats, planes and options that do not fit are refused") {
    const auto image = [](Format format, std::size_t width = 4) { return TensorInfo(width, 2, format); };
    const TensorInfo rgb = image(Format::RGB888);
    const TensorInfo grey = image(Format::U8);
    const Call convert = call<ColorConvertKernel>(In{}, Out{});
    CHECK(refuses(convert, {rgb}, rgb, {"RGB888 and RGB888"}));
    CHECK(refuses(convert, {image(Format::YUYV422)}, grey, {"YUYV422 and U8"}));
    CHECK(refuses(convert, {image(Format::YUYV422)}, image(Format::UYVY422), {"YUYV422 and UYVY422"}));
    CHECK(refuses(convert, {rgb}, {}, {"output", "wanted 1, 3 or 4 of U8"}));
    CHECK(refuses(convert, {image(Format::F32)}, rgb, {"input", "F32"}));
    CHECK(refuses(convert, {rgb}, image(Format::U8, 5), {"output", "(5,2)"}));
    CHECK(refuses(convert, {image(Format::YUYV422, 5)}, image(Format::RGB888, 5), {"width 5", "even"}));
    CHECK(refuses(convert, {image(Format::RGB888, 5)}, image(Format::YUYV422, 5), {"width 5", "even"}));
    CHECK(refuses(convert, {TensorInfo(TensorShape(2, 2, 2, 2, 2, 2), Format::U8)},
                  TensorInfo(TensorShape(3, 2, 2, 2, 2, 2), 1, DataType::U8, DataLayout::NHWC), {"six axes"}));
    CHECK(refuses(call<ColorConvertKernel>(In{}, Out{}, unlisted<YuvMatrix>()), {rgb}, grey, {"matrix is 99"}));
    CHECK(refuses(call<ColorConvertKernel>(In{}, Out{}, YuvMatrix::bt601_full, ChannelOrder::bgra), {rgb}, grey,
                  {"alpha"}));

    MultiImage nv12;
    nv12.init(4, 2, Format::NV12);
    const auto refusal = [](const auto* input, const auto* output) {
        return ColorConvertKernel::validate(input, output).error_description();
    };
    const TensorInfo wide = image(Format::RGB888, 6);
    const TensorInfo batch(TensorShape(4, 2, 2), Format::RGB888);
    CHECK(mentions(refusal(&nv12, &nv12), "NV12 and NV12"));
    CHECK(mentions(refusal(&wide, &nv12), "(6,2); wanted one image of the output's 4 by 2"));
    CHECK(mentions(refusal(&batch, &nv12), "(4,2,2); wanted one image"));
    CHECK(mentions(refusal(static_cast<const IMultiImage*>(nullptr), &rgb), "input is null"));
    CHECK(mentions(refusal(&rgb, static_cast<const IMultiImage*>(nullptr)), "output is null"));
    nv12.plane(1)->allocator()->init(TensorInfo(1, 1, Format::UV88));
    CHECK(mentions(refusal(&nv12, &rgb), "input's plane 1 has shape (1); wanted (2)"));
    CHECK(mentions(refusal(&rgb, &nv12), "output's plane 1 has shape (1); wanted (2)"));

    const Call demosaic = call<DemosaicKernel>(In{}, Out{}, BayerPattern::rggb);
    CHECK(refuses(demosaic, {rgb}, {}, {"3 channels; wanted 1"}));
    CHECK(refuses(demosaic, {image(Format::S16)}, {}, {"S16"}));
    CHECK(refuses(demosaic, {image(Format::U8, 1)}, {}, {"1 by 2"}));
    CHECK(refuses(call<DemosaicKernel>(In{}, Out{}, unlisted<BayerPattern>()), {grey}, {}, {"pattern is 99"}));
}
