#include "../support/tensors.hpp"

using namespace test;
using namespace weft;

namespace {

template <class Source>
concept Viewable = requires { view_of<const float>(std::declval<Source>()); };

static_assert(Viewable<const Tensor&> && Viewable<SubTensor> && !Viewable<Tensor>);

} // namespace

TEST_CASE("view_of has a tensor's first element, extents and strides") {
    TensorInfo info(TensorShape(5, 3), 1, DataType::S16);
    info.extend_padding(PaddingSize(1, 2));
    Tensor tensor;
    tensor.allocator()->init(info);
    CHECK(view_of<std::int16_t>(tensor).data() == nullptr);
    tensor.allocator()->allocate();
    const auto* const memory = reinterpret_cast<const std::int16_t*>(tensor.buffer());

    const View<std::int16_t, 2> view = view_of<std::int16_t, 2>(tensor);
    CHECK(view.data() == memory + 9 + 2);
    CHECK(view.extents() == Extents<2>{5, 3});
    CHECK((view.byte_strides()[0] == 2 && view.byte_strides()[1] == 18));

    const SubTensor part(&tensor, {2, 2}, {3, 1});
    const View<const std::int16_t, 6> inner = view_of<const std::int16_t>(part);
    CHECK(inner.data() == memory + 18 + 5);
    CHECK(inner.extents() == Extents<6>{2, 2, 1, 1, 1, 1});
    CHECK(inner.byte_strides()[1] == 18);
}

TEST_CASE("view_of takes pixels and codes, and refuses another element or too few axes") {
    Tensor pixels;
    pixels.allocator()->init(TensorInfo(4, 2, Format::RGB888));
    CHECK(view_of<Rgb888, 2>(pixels).byte_strides()[1] == 12);
    CHECK(mentions(error_from([&] { view_of<std::uint8_t, 2>(pixels); }), "view_of", "3-byte", "1-byte"));
    CHECK(mentions(error_from([&] { view_of<Rgb888, 1>(pixels); }), "view_of", "(4,2)"));

    Tensor codes;
    codes.allocator()->init(TensorInfo(TensorShape(4), 1, DataType::QASYMM16, QuantizationInfo(0.5F, 7)));
    CHECK(view_of<std::uint16_t, 1>(codes).extent(0) == 4);
    CHECK(mentions(error_from([&] { view_of<Float16, 1>(codes); }), "view_of", "QASYMM16", "F16"));
    CHECK(mentions(error_from([&] { view_of<std::uint8_t, 1>(codes); }), "view_of", "2-byte"));

    Tensor reals = tensor_filled({4}, 1.0F);
    CHECK(mentions(error_from([&] { view_of<std::int32_t, 1>(reals); }), "view_of", "F32", "S32"));
}

TEST_CASE("tensor_of does not guess the layout of what may be interleaved") {
    std::array<std::uint8_t, 150> bytes{};
    const auto layout = [](const auto& view) { return weft::tensor_of(view).info()->data_layout(); };
    CHECK(layout(View<std::uint8_t, 3>(bytes.data(), {4, 6, 5})) == DataLayout::UNKNOWN);
    CHECK(layout(View<std::uint8_t, 3>(bytes.data(), {3, 6, 1})) == DataLayout::UNKNOWN);
    CHECK(layout(View<std::uint8_t, 4>(bytes.data(), {1, 6, 5, 2})) == DataLayout::UNKNOWN);
    CHECK(layout(View<std::uint8_t, 3>(bytes.data(), {5, 6, 3})) == DataLayout::NCHW);
    CHECK(layout(View<std::uint8_t, 2>(bytes.data(), {3, 6})) == DataLayout::NCHW);
    CHECK(layout(View<Rgb888, 3>(reinterpret_cast<Rgb888*>(bytes.data()), {3, 6, 2})) == DataLayout::NCHW);
    const Tensor pixels = weft::tensor_of(View<std::uint8_t, 3>(bytes.data(), {3, 6, 5}));
    Tensor blurred;
    CHECK(mentions(error_from([&] { Box3x3Kernel().configure(&pixels, &blurred, BorderMode::REPLICATE); }),
                   "DataLayout::NHWC"));
    for (const DataLayout named : {DataLayout::NCHW, DataLayout::NHWC}) {
        CHECK(weft::tensor_of(View<std::uint8_t, 3>(bytes.data(), {3, 6, 5}), named).info()->data_layout() == named);
    }
}

TEST_CASE("tensor_of keeps the rank, and takes a view with no elements") {
    std::array<float, 10> values{};
    CHECK(weft::tensor_of(View<float, 3>(values.data(), {10, 1, 1})).info()->tensor_shape().rank() == 3);

    const Tensor input = weft::tensor_of(View<const float, 3>(nullptr, {5, 0, 2}));
    Tensor output = weft::tensor_of(View<float, 3>(values.data(), {5, 0, 2}));
    CHECK(input.info()->tensor_shape() == TensorShape(5, 0, 2));
    Function<ExpKernel> exp;
    exp.configure(&input, &output);
    exp.run();
    CHECK(values == std::array<float, 10>{});
    CHECK(view_of<const float, 3>(input).extents() == Extents(5, 0, 2));
}

TEST_CASE("tensor_of gives a region a quantisation") {
    std::array<std::uint8_t, 8> bytes{};
    const View<std::uint8_t, 2> region(&bytes[1], {2, 2}, ElementStrides{1, 4});
    const Tensor reals = test::tensor_of<float>({2, 2}, {0, 1, 2, 3});
    Tensor codes = weft::tensor_of(region, DataType::QASYMM8, {0.5F, 10});
    Function<QuantizationKernel> quantize;
    quantize.configure(&reals, &codes);
    quantize.run();
    CHECK(bytes == std::array<std::uint8_t, 8>{0, 10, 12, 0, 0, 14, 16, 0});

    const auto error = [&](DataType type) { return error_from([&] { weft::tensor_of(region, type, {0.5F}); }); };
    CHECK(mentions(error(DataType::QSYMM8), "holds U8", "wanted S8", "QSYMM8"));
    CHECK(mentions(error(DataType::QASYMM16), "holds U8", "wanted U16"));
    CHECK(mentions(error(DataType::QSYMM16), "holds U8", "wanted S16"));
    CHECK(mentions(error(DataType::U8), "wanted a quantised"));
}

TEST_CASE("a tensor over a read-only view is never written") {
    std::array<float, 4> values{1, 2, 3, 4};
    Tensor fixed = weft::tensor_of(View<const float, 1>(values.data(), {4}));
    SubTensor part(&fixed, TensorShape(4), Coordinates(0));
    Tensor other = tensor_filled({4}, 9.0F);
    const auto is_refused = [](const auto& body) { return mentions(error_from(body), "read-only"); };
    for (ITensor* const target : std::initializer_list<ITensor*>{&fixed, &part}) {
        CHECK(is_refused([&] { CopyKernel().configure(&other, target); }));
        CHECK(is_refused([&] { NegationKernel().configure(target, target); }));
        CHECK(is_refused([&] { ActivationKernel().configure(target, nullptr, ActivationLayerInfo()); }));
        CHECK(is_refused([&] { FillKernel().configure(target, PixelValue()); }));
        CHECK(is_refused([&] { target->copy_from(other); }));
        CHECK(is_refused([&] { view_of<float>(*target); }));
    }

    // A copy of the info may describe any tensor, so only the run can tell.
    TensorInfo copy(*fixed.info());
    TensorInfo second_copy(*fixed.info());
    NegationKernel negate;
    negate.configure(other.info(), &copy);
    FillKernel fill;
    fill.configure(&second_copy, PixelValue());
    ITensorPack pack;
    pack.add_tensor(ACL_SRC, &other);
    pack.add_tensor(ACL_DST, &fixed);
    CHECK(is_refused([&] { negate.run_op(pack, negate.window(), {}); }));
    CHECK(is_refused([&] { fill.run_op(pack, fill.window(), {}); }));
    CHECK(values == std::array<float, 4>{1, 2, 3, 4});

    Tensor alike;
    alike.allocator()->init(*fixed.info());
    alike.allocator()->allocate();
    negate.configure(&fixed, &alike);
    negate.run(negate.window(), {});
    CHECK(values_of<float>(alike) == std::vector<float>{-1, -2, -3, -4});
    alike.allocator()->make_read_only();
    CHECK(is_refused([&] { negate.run(negate.window(), {}); }));
    alike.allocator()->allocate();
    CHECK(!alike.info()->is_read_only());

    const Tensor moved = std::move(fixed);
    CHECK(moved.info()->is_read_only());
}
