#include "../support/tensors.hpp"

#include <weft/interop/dlpack.hpp>
#include <weft/weft.hpp>

using namespace weft;
using test::error_from;
using test::mentions;

namespace {

/// Two rows of three floats, after one that is skipped.
struct Exported {
    std::array<float, 7> values{-1, 0, 1, 2, 3, 4, 5};
    std::array<std::int64_t, 7> shape{2, 3, 1, 1, 1, 1, 1};
    DLTensor tensor{values.data(), {kDLCPU, 0}, 2, {kDLFloat, 32, 1}, shape.data(), nullptr, sizeof(float)};

    std::string refusal() const { return view_of<float, 2>(tensor).status().error_description(); }
};

} // namespace

TEST_CASE_FIXTURE(Exported, "a DLTensor's axes are reversed, and its strides and offset honoured") {
    const auto dense = view_of<const float, 3>(tensor);
    CHECK(dense.extents() == Extents(3, 2, 1));
    CHECK(&dense(2, 1, 0) == &values[6]);

    std::array<std::int64_t, 2> by_columns{1, 2};
    tensor.strides = by_columns.data();
    CHECK(view_of<float, 2>(tensor)(2, 0) == 4);
    const Tensor input = tensor_of(tensor);
    Tensor output = test::tensor_filled<float>({3, 2}, 9);
    Function<CopyKernel> copy;
    copy.configure(&input, &output);
    copy.run();
    CHECK(test::values_of<float>(output) == std::vector<float>{0, 2, 4, 1, 3, 5});

    tensor.ndim = 0;
    CHECK(view_of<float, 1>(tensor).extent(0) == 1);
    CHECK(tensor_of(tensor).info()->tensor_shape() == TensorShape(1));
    tensor.dtype = {kDLComplex, 64, 1};
    CHECK(view_of<std::complex<float>, 1>(tensor)(0) == std::complex<float>(0, 1));
    CHECK(to_string(*tensor_of(tensor, DataLayout::NHWC).info()) == "F32 with 2 channels (1) NHWC");
    tensor.dtype.bits = 128;
    CHECK(view_of<std::complex<double>, 1>(tensor).status());
}

TEST_CASE_FIXTURE(Exported, "a wrong type is refused by name") {
    tensor.dtype = {kDLInt, 32, 1};
    CHECK(refusal() == "the array holds S32; wanted F32");
    tensor.dtype = {kDLComplex, 64, 1};
    CHECK(mentions(refusal(), "2 channels"));
    tensor.dtype = {kDLFloat, 32, 4};
    CHECK(mentions(refusal(), "4 lanes"));
    tensor.dtype = {kDLOpaqueHandle, 64, 1};
    CHECK(mentions(error_from([&] { tensor_of(tensor); }), "tensor_of", "type code 3"));
}

TEST_CASE_FIXTURE(Exported, "a wrong device is refused by name") {
    for (const auto& [device, name] : {std::pair(kDLCUDA, "kDLCUDA;"),
                                       {kDLCUDAManaged, "kDLCUDAManaged"},
                                       {kDLOpenCL, "kDLOpenCL"},
                                       {kDLVulkan, "kDLVulkan"},
                                       {kDLMetal, "kDLMetal"},
                                       {kDLVPI, "kDLVPI"},
                                       {kDLROCM, "kDLROCM"},
                                       {kDLExtDev, "device type 12"}}) {
        tensor.device.device_type = device;
        CHECK(mentions(refusal(), name, "wanted kDLCPU"));
        CHECK(mentions(error_from([&] { tensor_of(tensor); }), name));
    }
    tensor.device.device_type = kDLCUDAHost;
    CHECK(refusal() == "");
}

TEST_CASE_FIXTURE(Exported, "a wrong rank is refused") {
    tensor.ndim = 7;
    CHECK(mentions(refusal(), "7 axes", "at most 2"));
    CHECK(mentions(error_from([&] { tensor_of(tensor); }), "7 axes", "at most 6"));
    tensor.ndim = -1;
    CHECK(mentions(refusal(), "ndim is -1"));
    tensor.ndim = 2;
    tensor.shape = nullptr;
    CHECK(mentions(refusal(), "a shape"));
}

TEST_CASE("a view is exported slowest axis first, with strides in elements") {
    std::array<Float16, 12> values{};
    DlpackExport mirrored(View<const Float16, 2>(&values[2], {3, 2}, ElementStrides{-1, 6}));
    REQUIRE(mirrored.status());
    const DLTensor tensor = mirrored.tensor();
    CHECK((tensor.data == &values[2] && tensor.device.device_type == kDLCPU && tensor.ndim == 2));
    CHECK((tensor.dtype.code == kDLFloat && tensor.dtype.bits == 16 && tensor.dtype.lanes == 1));
    CHECK(std::array{tensor.shape[0], tensor.shape[1], tensor.strides[0], tensor.strides[1]} ==
          std::array<std::int64_t, 4>{2, 3, 6, -1});

    std::array<std::complex<float>, 3> numbers{};
    DlpackExport spaced(View<std::complex<float>, 1>(numbers.data(), {2}, ByteStrides{12}));
    CHECK(mentions(spaced.status().error_description(), "12 bytes", "multiple of 8"));
    CHECK(spaced.tensor().data == nullptr);
}

TEST_CASE_FIXTURE(Exported, "booleans are bytes, and integers may be codes") {
    tensor.dtype = {6, 8, 1};
    CHECK(view_of<std::uint8_t, 2>(tensor).extents() == Extents(3, 2));
    CHECK(tensor_of(tensor).info()->data_type() == DataType::U8);
    DlpackExport bytes(view_of<std::uint8_t, 2>(tensor));
    CHECK(bytes.tensor().dtype.code == kDLUInt);

    tensor.dtype = {kDLInt, 8, 1};
    CHECK(to_string(*tensor_of(tensor, DataType::QASYMM8_SIGNED, {0.5F, -3}, DataLayout::NHWC).info()) ==
          "QASYMM8_SIGNED (3,2) NHWC, scale 0.5, offset -3");
}

TEST_CASE("an empty array has null data, and comes back empty") {
    std::array<float, 4> values{};
    DlpackExport empty(View<float, 2>(values.data(), {4, 0}));
    REQUIRE(empty.status());
    const DLTensor tensor = empty.tensor();
    CHECK(tensor.data == nullptr);
    CHECK(assign(view_of<float, 2>(tensor), 1.0F));
    CHECK(tensor_of(tensor).info()->tensor_shape() == TensorShape(4, 0));
}

#ifdef DLPACK_FLAG_BITMASK_READ_ONLY
TEST_CASE("a versioned tensor that is flagged read-only is only an input") {
    std::array<std::uint8_t, 3> values{1, 2, 3};
    DlpackExport exported(View<const std::uint8_t, 1>(values.data(), {3}));
    DLManagedTensorVersioned managed = exported.versioned();
    CHECK(managed.flags == DLPACK_FLAG_BITMASK_READ_ONLY);
    CHECK(view_of<const std::uint8_t, 1>(managed)(2) == 3);
    CHECK(mentions(assign(view_of<std::uint8_t, 1>(managed), 0).error_description(), "output", "read-only"));
    Tensor tensor = tensor_of(managed);
    CHECK(mentions(error_from([&] { Function<FillKernel>().configure(&tensor, PixelValue()); }), "read-only"));
    CHECK(tensor_of(managed, DataType::QASYMM8, {0.5F, 1}).info()->is_read_only());
    CHECK(values == std::array<std::uint8_t, 3>{1, 2, 3});

    DlpackExport writable(View<std::uint8_t, 1>(values.data(), {3}));
    managed = writable.versioned();
    CHECK(!tensor_of(managed).info()->is_read_only());
    CHECK(assign(view_of<std::uint8_t, 1>(managed), 9));
    CHECK(values == std::array<std::uint8_t, 3>{9, 9, 9});

    managed.version = {2, 1};
    CHECK(mentions(error_from([&] { tensor_of(managed); }), "DLPack 2.1", "wanted 1.x"));
}
#endif
