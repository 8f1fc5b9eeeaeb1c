// Worked examples, through ACL's names and with the default arguments.
#include "../support/tensors.hpp"

#include <weft/acl.hpp>

using namespace arm_compute;
using test::tensor_of;
using test::values_of;

namespace {

template <class Function, class Kernel>
constexpr bool runs = std::same_as<Function, weft::Function<Kernel>>;

// The functions are run below, so this ties each kernel's name to a result.
static_assert(runs<NEBatchToSpaceLayer, NEBatchToSpaceLayerKernel>);
static_assert(runs<NEChannelCombine, NEChannelCombineKernel>);
static_assert(runs<NEChannelExtract, NEChannelExtractKernel>);
static_assert(runs<NEChannelShuffleLayer, NEChannelShuffleLayerKernel>);
static_assert(runs<NECopy, NECopyKernel>);
static_assert(runs<NEDepthToSpaceLayer, NEDepthToSpaceLayerKernel>);
static_assert(runs<NEGather, NEGatherKernel>);
static_assert(runs<NEPadLayer, NEPadLayerKernel>);
static_assert(runs<NEPermute, NEPermuteKernel>);
static_assert(runs<NEPermute, cpu::kernels::CpuPermuteKernel>);
static_assert(runs<NEReorgLayer, NEReorgLayerKernel>);
static_assert(runs<NEReshapeLayer, NEReshapeLayerKernel>);
static_assert(runs<NEReverse, NEReverseKernel>);
static_assert(runs<NESpaceToBatchLayer, NESpaceToBatchLayerKernel>);
static_assert(runs<NESpaceToDepthLayer, NESpaceToDepthLayerKernel>);
static_assert(runs<NEStridedSlice, NEStridedSliceKernel>);
static_assert(runs<NETile, NETileKernel>);
static_assert(runs<NETranspose, NETransposeKernel>);

using Bytes = std::vector<std::uint8_t>;

Tensor counting(const TensorInfo& info, std::uint8_t first = 0) {
    Tensor tensor;
    tensor.allocator()->init(info);
    tensor.allocator()->allocate();
    std::iota(tensor.buffer(), tensor.buffer() + info.total_size(), first);
    return tensor;
}

Tensor counting(const TensorShape& shape, std::uint8_t first = 0) { return counting({shape, Format::U8}, first); }

/// The output that a case's functions write in turn.
class Example {
protected:
    /// Runs a configured function, and leaves the output empty for the next.
    bool gives(IFunction& function, const TensorShape& shape, const Bytes& values) {
        output.allocator()->allocate();
        function.run();
        const Bytes actual = values_of<std::uint8_t>(output);
        const bool is_right = output.info()->tensor_shape() == shape && actual == values;
        if (!is_right) {
            MESSAGE(weft::detail::concatenate_text("the output is ", output.info()->tensor_shape(), ": ", actual));
        }
        output.allocator()->init(TensorInfo());
        return is_right;
    }

    Tensor output;
};

} // namespace

TEST_CASE_FIXTURE(Example, "NETranspose, NEPermute, NECopy, NEReshapeLayer and NETile") {
    const Tensor input = counting({3, 2});
    const Tensor row = counting(TensorShape(3));
    NETranspose transpose;
    transpose.configure(&input, &output);
    CHECK(gives(transpose, {2, 3}, {0, 3, 1, 4, 2, 5}));
    transpose.configure(&row, &output);
    CHECK(gives(transpose, {1, 3}, {0, 1, 2}));

    const Tensor box = counting({2, 3, 4});
    NEPermute permutation;
    permutation.configure(&box, &output, {2, 0, 1});
    CHECK(gives(permutation, {4, 2, 3},
                {0, 6, 12, 18, 1, 7, 13, 19, 2, 8, 14, 20, 3, 9, 15, 21, 4, 10, 16, 22, 5, 11, 17, 23}));

    NECopy copy;
    copy.configure(&input, &output);
    CHECK(gives(copy, {3, 2}, {0, 1, 2, 3, 4, 5}));

    NEReshapeLayer reshape;
    output.allocator()->init(TensorInfo(2, 3, Format::U8));
    reshape.configure(&input, &output);
    CHECK(gives(reshape, {2, 3}, {0, 1, 2, 3, 4, 5}));

    NETile tile;
    tile.configure(&row, &output, {2, 1, 2});
    CHECK(gives(tile, {6, 1, 2}, {0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2}));
}

TEST_CASE_FIXTURE(Example, "NEConcatenateLayer and NEStackLayer") {
    Tensor first = counting({3, 2});
    Tensor second = counting({3, 2}, 10);
    NEConcatenateLayer concatenate;
    concatenate.configure({&first, &second}, &output, 0);
    CHECK(gives(concatenate, {6, 2}, {0, 1, 2, 10, 11, 12, 3, 4, 5, 13, 14, 15}));

    const std::vector<ITensor*> both{&first, &second};
    NEStackLayer stack;
    stack.configure(both, 0, &output);
    CHECK(gives(stack, {2, 3, 2}, {0, 10, 1, 11, 2, 12, 3, 13, 4, 14, 5, 15}));
    for (const int axis : {2, -1}) {
        stack.configure(both, axis, &output);
        CHECK(gives(stack, {3, 2, 2}, {0, 1, 2, 3, 4, 5, 10, 11, 12, 13, 14, 15}));
    }

    // The second input is -1.5 to 1.5 in halves.
    const Tensor wholes = counting({{1}, 1, DataType::QASYMM8, {1, 10}});
    const Tensor halves = counting({{7}, 1, DataType::QASYMM8, {0.5F, 3}});
    concatenate.configure({&wholes, &halves}, &output, 0);
    CHECK(output.info()->quantization_info() == QuantizationInfo(1, 10));
    CHECK(gives(concatenate, {8}, {0, 8, 9, 9, 10, 11, 11, 12}));
}

TEST_CASE_FIXTURE(Example, "NEStridedSlice and NESlice") {
    const Tensor digits = counting(TensorShape(10));
    NEStridedSlice strided;
    const auto takes = [&](int start, int end, int stride, const Bytes& values) {
        strided.configure(&digits, &output, {start}, {end}, {stride});
        return gives(strided, {values.size()}, values);
    };
    CHECK(takes(1, 8, 3, {1, 4, 7}));
    CHECK(takes(-2, 1, -3, {8, 5, 2}));
    CHECK(takes(20, 30, 1, {}));
    CHECK(takes(-20, -30, -1, {}));

    const Tensor grid = counting({3, 6});
    strided.configure(&grid, &output, {1, 0}, {2, 6}, {1, 2}, 0, 0, 1);
    CHECK(gives(strided, {3}, {1, 7, 13}));
    strided.configure(&grid, &output, {1, 4}, {2}, {});
    CHECK(gives(strided, {1, 2}, {13, 16}));

    NESlice slice;
    slice.configure(&grid, &output, {1, 4}, {-1, 99});
    CHECK(gives(slice, {2, 2}, {13, 14, 16, 17}));
}

TEST_CASE_FIXTURE(Example, "NEReverse and NEGather read their lists at each run") {
    const Tensor input = counting({3, 2});
    Tensor list = tensor_of<std::uint32_t>({2}, {0, 0});
    const auto first_gives = [&](IFunction& function, const Bytes& before) {
        std::uint32_t& second = weft::view_of<std::uint32_t, 1>(list).data()[1];
        output.allocator()->allocate();
        second = 0;
        function.run();
        second = 1;
        const bool is_right = values_of<std::uint8_t>(output) == before;
        output.allocator()->free();
        return is_right;
    };
    NEReverse reverse;
    reverse.configure(&input, &output, &list);
    CHECK(first_gives(reverse, {2, 1, 0, 5, 4, 3}));
    CHECK(gives(reverse, {3, 2}, {5, 4, 3, 2, 1, 0}));

    NEGather gather;
    gather.configure(&input, &list, &output);
    CHECK(first_gives(gather, {0, 0, 3, 3}));
    CHECK(gives(gather, {2, 2}, {0, 1, 3, 4}));
}

TEST_CASE_FIXTURE(Example, "NEPadLayer") {
    const Tensor input = counting(TensorShape(4));
    NEPadLayer pad;
    pad.configure(&input, &output, {{3, 2}}, PixelValue(9));
    CHECK(gives(pad, {9}, {9, 9, 9, 0, 1, 2, 3, 9, 9}));
    pad.configure(&input, &output, {{3, 2}}, PixelValue(), PaddingMode::REFLECT);
    CHECK(gives(pad, {9}, {3, 2, 1, 0, 1, 2, 3, 2, 1}));
    pad.configure(&input, &output, {{3, 2}}, PixelValue(), PaddingMode::SYMMETRIC);
    CHECK(gives(pad, {9}, {2, 1, 0, 0, 1, 2, 3, 3, 2}));

    // The value is converted, the default is not the zero point, and mirrors keep the codes.
    const Tensor real = counting({{1}, 1, DataType::F32}, 1);
    pad.configure(&real, &output, {{1, 0}}, PixelValue(9));
    CHECK(gives(pad, {2}, {0, 0, 0x10, 0x41, 1, 2, 3, 4}));
    const Tensor codes = counting({{2, 2}, 1, DataType::QASYMM8, {0.5F, 7}}, 1);
    pad.configure(&codes, &output, {{1, 0}});
    CHECK(gives(pad, {3, 2}, {0, 1, 2, 0, 3, 4}));
    pad.configure(&codes, &output, {{1, 0}, {1, 0}}, PixelValue(), PaddingMode::REFLECT);
    CHECK(gives(pad, {3, 3}, {4, 3, 4, 2, 1, 2, 4, 3, 4}));
}

TEST_CASE_FIXTURE(Example, "NEDepthToSpaceLayer, NESpaceToDepthLayer, NEReorgLayer and NEChannelShuffleLayer") {
    const Tensor deep = counting({1, 1, 8});
    NEDepthToSpaceLayer to_space;
    to_space.configure(&deep, &output, 2);
    CHECK(gives(to_space, {2, 2, 2}, {0, 2, 4, 6, 1, 3, 5, 7}));

    const Tensor cube = counting({2, 2, 2});
    NEReorgLayer reorg;
    reorg.configure(&cube, &output, 2);
    CHECK(gives(reorg, {1, 1, 8}, {0, 4, 1, 5, 2, 6, 3, 7}));

    const Tensor channels = counting({1, 1, 6});
    NEChannelShuffleLayer shuffle;
    shuffle.configure(&channels, &output, 2);
    CHECK(gives(shuffle, {1, 1, 6}, {0, 3, 1, 4, 2, 5}));

    const Tensor image = counting({4, 2, 2});
    NESpaceToDepthLayer to_depth;
    to_depth.configure(&image, &output, 2);
    CHECK(gives(to_depth, {2, 1, 8}, {0, 2, 8, 10, 1, 3, 9, 11, 4, 6, 12, 14, 5, 7, 13, 15}));
}

TEST_CASE_FIXTURE(Example, "NEBatchToSpaceLayer and NESpaceToBatchLayer") {
    const Tensor batch = counting({2, 1, 1, 4});
    NEBatchToSpaceLayer to_space;
    to_space.configure(&batch, 2, 2, &output);
    CHECK(gives(to_space, {4, 2}, {0, 2, 1, 3, 4, 6, 5, 7}));

    const Tensor codes = counting({{3, 2}, 1, DataType::QASYMM8, {0.5F, 9}}, 1);
    const Bytes padded{9, 9, 9, 2, 9, 9, 1, 3, 9, 9, 9, 5, 9, 9, 4, 6};
    NESpaceToBatchLayer to_batch;
    to_batch.configure(&codes, 2, 2, Size2D(1, 2), Size2D(), &output);
    const TensorInfo inferred = *output.info();
    CHECK(gives(to_batch, {2, 2, 1, 4}, padded));

    const Tensor block = tensor_of<std::int32_t>({2}, {2, 2});
    const Tensor paddings = tensor_of<std::int32_t>({2, 2}, {1, 0, 2, 0});
    output.allocator()->init(inferred);
    to_batch.configure(&codes, &block, &paddings, &output);
    CHECK(gives(to_batch, {2, 2, 1, 4}, padded));
}

TEST_CASE_FIXTURE(Example, "NEChannelCombine and NEChannelExtract") {
    const Tensor y = counting({2, 2});
    const Tensor u = counting({1, 2}, 10);
    const Tensor v = counting({1, 2}, 20);
    NEChannelCombine combine;
    output.allocator()->init(TensorInfo(2, 2, Format::YUYV422));
    combine.configure(&y, &u, &v, nullptr, &output);
    CHECK(gives(combine, {2, 2}, {0, 10, 1, 20, 2, 11, 3, 21}));
    output.allocator()->init(TensorInfo(2, 2, Format::UYVY422));
    combine.configure(&y, &u, &v, nullptr, &output);
    CHECK(gives(combine, {2, 2}, {10, 0, 20, 1, 11, 2, 21, 3}));

    const Tensor luma = counting({2, 4});
    MultiImage image;
    image.init_auto_padding(2, 4, Format::NV21);
    combine.configure(&luma, &u, &v, &image);
    image.allocate();
    combine.run();
    CHECK(values_of<std::uint8_t>(*image.plane(1)) == Bytes{20, 10, 21, 11});

    NEChannelExtract extract;
    extract.configure(&image, Channel::U, &output);
    CHECK(gives(extract, {1, 2}, {10, 11}));
    extract.configure(&image, Channel::Y, &output);
    CHECK(gives(extract, {2, 4}, {0, 1, 2, 3, 4, 5, 6, 7}));
}
