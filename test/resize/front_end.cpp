#include "../property/trial.hpp"
#include "../support/allocations.hpp"
#include "../support/values.hpp"
#include "reference.hpp"

using namespace test;
using namespace test::scenario;
using namespace weft;
using enum DataType;

namespace {

using resizing::draw_side;

/// Planes of noise between guard pages, with any pitch.
class GuardedFrame : public IMultiImage {
public:
    GuardedFrame(Random& random, Index width, Index height, Format format)
        : info_(static_cast<unsigned>(width), static_cast<unsigned>(height), format) {
        for (unsigned k = 0; k < detail::plane_count(format); ++k) {
            planes_.push_back(std::make_unique<MovableTensor>(random, detail::plane_info(info_, k),
                                                              random.one_in(2) ? Layouts::dense : Layouts::forward));
        }
    }

    const MultiImageInfo* info() const override { return &info_; }
    IImage* plane(unsigned index) override { return planes_[index].get(); }
    const IImage* plane(unsigned index) const override { return planes_[index].get(); }

private:
    MultiImageInfo info_;
    Tensors planes_;
};

FrontEndOptions draw_options(Random& random, Index width, Index height) {
    FrontEndOptions options(property::any_of<Interpolation>(random, 6), property::any_of<YuvMatrix>(random, 4));
    if (const Index x = random.between(0, width - 1), y = random.between(0, height - 1); random.one_in(2)) {
        options.crop = {x, y, random.between(1, width - x), random.between(1, height - y)};
    }
    options.margin = random.one_in(2) ? std::optional<std::uint8_t>(114) : std::nullopt;
    options.frame_order = property::any_of<ChannelOrder>(random, 2);
    options.order = property::any_of<ChannelOrder>(random, 2);
    options.mean = {123.7F, 116.3F, 0};
    options.scale = {0.017F, 1 / 255.0F, -0.01F};
    return options;
}

/// The frame's region as resized bytes, by the separate kernels. YUV becomes RGB.
Tensor resized_by_steps(const GuardedFrame& frame, const FrontEndOptions& options, const TensorShape& size,
                        bool is_yuv) {
    const MultiImageInfo& info = *frame.info();
    Tensor pixels = noise(TensorInfo(info.width(), info.height(), is_yuv ? Format::RGB888 : info.format()));
    if (is_yuv) {
        Function<ColorConvertKernel> convert;
        convert.configure(&frame, &pixels, options.matrix.value_or(YuvMatrix{}));
        convert.run();
    } else {
        pixels.copy_from(*frame.plane(0));
    }
    const ImageRegion region = options.crop.value_or(ImageRegion{0, 0, info.width(), info.height()});
    const SubTensor part(&pixels, TensorShape(region.width, region.height), Coordinates(region.x, region.y));
    return result_of(options.margin ? call<LetterboxKernel>(In{}, Out{}, options.interpolation, 114.0F)
                                    : call<ResizeKernel>(In{}, Out{}, options.interpolation),
                     {&part}, TensorInfo(size, pixels.info()->format()));
}

/// Planes, NHWC, or channels in its elements.
TensorInfo draw_input(Random& random, const Indices& size, Index channels) {
    const auto type = random.pick<DataType>({F32, F16, QASYMM8, QASYMM8_SIGNED});
    const auto layout = static_cast<std::size_t>(random.between(0, 2));
    const std::array extents{Indices{size[0], size[1], channels}, Indices{channels, size[0], size[1]}, size};
    TensorInfo info(shape_of(extents[layout]), layout == 2 ? static_cast<std::size_t>(channels) : 1, type,
                    is_float(type) ? QuantizationInfo() : QuantizationInfo(0.02F, 17));
    info.set_data_layout(layout == 1 ? DataLayout::NHWC : DataLayout::NCHW);
    return info;
}

void store_real(DataType type, float real, std::byte* element) {
    store(type, is_float(type) ? real : std::clamp(std::round(real / 0.02F) + 17.0, lowest(type), highest(type)),
          element);
}

void check_front_end(Random& random) {
    const auto format = random.pick<Format>({Format::NV12, Format::NV21, Format::IYUV, Format::YUV444, Format::YUYV422,
                                             Format::UYVY422, Format::RGB888, Format::RGBA8888, Format::U8});
    const bool is_packed = format == Format::YUYV422 || format == Format::UYVY422;
    const bool is_yuv = is_packed || detail::plane_count(format) > 1;
    const Index width = draw_side(random, 100) * (is_packed ? 2 : 1);
    const Index height = draw_side(random, 50);
    const GuardedFrame frame(random, width, height, format);
    const FrontEndOptions options = draw_options(random, width, height);
    const Indices size{draw_side(random, 60), draw_side(random, 20)};
    const Tensor levels = resized_by_steps(frame, options, shape_of(size), is_yuv);

    const Index channels = format == Format::U8 ? 1 : 3;
    const TensorInfo info = draw_input(random, size, channels);
    const DataType type = info.data_type();
    const std::size_t x = info.data_layout() == DataLayout::NHWC ? 1 : 0;
    MovableTensor output(random, info, Layouts::forward);

    const bool swaps = channels == 3 && options.order != (is_yuv ? ChannelOrder::rgb : options.frame_order);
    const Box box = Box::random_part(random, extents_of(info));
    const Expectation expectation(output.array(), box, [&](const Indices& at, std::byte* element) {
        for (std::size_t k = 0; k < info.num_channels(); ++k) {
            const std::size_t c = k + static_cast<std::size_t>(at[x == 1 ? 0 : 2]);
            const float level = levels.ptr_to_element(Coordinates(at[x], at[x + 1]))[swaps ? 2 - c : c];
            const volatile float real = (level - options.mean[c]) * options.scale[c];
            store_real(type, real, element + k * data_size_from_type(type));
        }
    });
    FrontEndKernel kernel;
    detail::plane_count(format) == 1 && random.one_in(2) ? kernel.configure(frame.plane(0), &output, options)
                                                         : kernel.configure(&frame, &output, options);
    INFO(format, " of ", width, " by ", height, " to ", info);
    kernel.run(box.window(), {});
    REQUIRE(expectation.is_met());
    const Window window = box.window();
    CHECK(allocations_in([&] { kernel.run(window, {}); }) == 0);
}

const property::Entrant entrant("front end", check_front_end);

Call front_end(const FrontEndOptions& options) { return call<FrontEndKernel>(In{}, Out{}, options); }

} // namespace

TEST_CASE("the front end gives the bits of its separate steps") { for_seeds(200, check_front_end); }

TEST_CASE("the front end takes a batch of frames") {
    Tensor frames = tensor_of<std::uint8_t>({3U, 1U, 1U, 2U}, {1, 2, 3, 4, 5, 6});
    frames.info()->set_data_layout(DataLayout::NHWC);
    FrontEndOptions options(Interpolation::nearest);
    options.order = ChannelOrder::bgr;
    CHECK(values_of<float>(result_of(front_end(options), {&frames}, TensorInfo({2U, 1U, 3U, 2U}, 1, F32))) ==
          std::vector<float>{3, 3, 2, 2, 1, 1, 6, 6, 5, 5, 4, 4});
    frames.info()->set_data_layout(DataLayout::NCHW);
    CHECK(values_of<float>(result_of(front_end(options), {&frames}, TensorInfo({1U, 1U, 1U, 2U}, 1, F32))) ==
          std::vector<float>{2, 5});
    CHECK(values_of<float>(
              result_of(front_end(options), {&frames}, TensorInfo({1U, 1U, 1U, 2U}, 1, F32, DataLayout::NHWC))) ==
          std::vector<float>{2, 5});
    CHECK(refuses(front_end(options), {TensorInfo({8U, 8U, 3U}, 1, U8)}, TensorInfo({4U, 4U, 3U}, 1, F32),
                  {"interleaved"}));
}

TEST_CASE("the front end says where the frame lies") {
    FrontEndOptions options(Interpolation::linear);
    options.crop = {100, 0, 400, 200};
    CHECK(options.placement({640, 480}, {40, 40}).to_frame({20, 40}) == ImagePoint{300, 200});
    options.margin = 0;
    CHECK(options.placement({640, 480}, {40, 40}).to_frame({20, 30}) == ImagePoint{300, 200});
}

TEST_CASE("the front end refuses what does not fit") {
    const TensorInfo frame(8, 6, Format::RGB888);
    const TensorInfo input({4U, 4U, 3U}, 1, F32);
    const FrontEndOptions plain(Interpolation::linear);
    const auto with = [&](const auto& change) {
        FrontEndOptions options = plain;
        change(options);
        return front_end(options);
    };
    CHECK(refuses(front_end(plain), {TensorInfo(8, 6, Format::YUYV422)}, input, {"options.matrix", "YUYV422"}));
    CHECK(
        refuses(with([](auto& options) { options.crop = {4, 0, 5, 6}; }), {frame}, input, {"options.crop", "8 by 6"}));
    CHECK(refuses(with([](auto& options) { options.crop = {0, 0, 0, 6}; }), {frame}, input, {"options.crop"}));
    CHECK(refuses(with([](auto& options) { options.scale[1] = NAN; }), {frame}, input, {"finite"}));
    CHECK(refuses(front_end(plain), {TensorInfo(0, 6, Format::RGB888)}, input, {"0 by 6"}));
    CHECK(refuses(front_end(plain), {TensorInfo({8U, 6U, 2U, 2U}, Format::RGB888)}, input, {"one axis"}));
    CHECK(refuses(front_end(plain), {frame}, {}, {"output"}));
    CHECK(refuses(front_end(plain), {frame}, TensorInfo({4U, 0U, 3U}, 1, F32), {"4 by 0"}));
    CHECK(refuses(front_end(plain), {frame}, TensorInfo({4U, 4U, 4U}, 1, F32), {"(4,4,3)"}));
    CHECK(refuses(front_end(plain), {frame}, TensorInfo({4U, 4U}, 2, F32), {"channels"}));
    CHECK(refuses(front_end(plain), {frame}, TensorInfo({4U, 4U, 3U}, 1, U8), {"QASYMM8"}));
    CHECK(refuses(front_end(plain), {frame}, TensorInfo({4U, 4U, 3U}, 1, QASYMM8), {"scale"}));
}
