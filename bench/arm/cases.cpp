// weft-cases [TEXT]: runs the cases whose cost model.py estimates, or those with TEXT in their names. With -DREAL_ACL
// it builds against Arm Compute Library, as C++17.

#include "../../test/differential/catalogue.hpp"
#include "../../test/differential/instance.hpp"

#ifndef REAL_ACL
#include <weft/weft.hpp>
#endif

#include <array>
#include <cstdio>
#include <string_view>

// The model counts what runs between these two. Their bodies differ so that the linker keeps both.
extern "C" [[gnu::noinline]] void cost_begin() { asm volatile("nop" ::: "memory"); }
extern "C" [[gnu::noinline]] void cost_end() { asm volatile("nop; nop" ::: "memory"); }

namespace {

using namespace arm_compute;

/// A case's name, and the most Neoverse N1 cycles that weft should take.
struct Case {
    const char* name;
    int target;
};

/// As a target: whatever ACL takes.
constexpr int no_slower_than_acl = 0;

std::string_view wanted_text;

bool is_wanted(std::string_view name) { return name.find(wanted_text) != std::string_view::npos; }

template <class Runnable>
void measure(const Case& which, Runnable& runnable) {
    runnable.run();
    std::printf("%d %s\n", which.target, which.name);
    cost_begin();
    runnable.run();
    cost_end();
}

/// `arguments` follow the tensors in the call of `configure`.
template <class Function, std::size_t... I, class... Arguments>
void measure_function(const Case& which, std::index_sequence<I...> /*tensors*/,
                      const std::array<TensorInfo, sizeof...(I)>& infos, const Arguments&... arguments) {
    if (!is_wanted(which.name)) {
        return;
    }
    std::array<Tensor, sizeof...(I)> tensors;
    (tensors[I].allocator()->init(infos[I]), ...);
    Function function;
    function.configure(&tensors[I]..., arguments...);
    (tensors[I].allocator()->allocate(), ...);
    measure(which, function);
}

void permute(const Case& which, const TensorShape& shape, DataType type, const PermutationVector& perm) {
    const TensorShape permuted(shape[perm[0]], shape[perm[1]], shape[perm[2]]);
    measure_function<NEPermute>(which, std::make_index_sequence<2>(),
                                {TensorInfo(shape, 1, type), TensorInfo(permuted, 1, type)}, perm);
}

void absdiff(const Case& which, const TensorShape& shape, DataType wider) {
    const TensorInfo wide(shape, 1, wider);
    measure_function<NEAbsoluteDifference>(which, std::make_index_sequence<3>(),
                                           {TensorInfo(shape, 1, DataType::U8), wide, wide});
}

template <class Function>
void filter(const Case& which) {
    const TensorInfo image(320, 32, Format::U8);
    measure_function<Function>(which, std::make_index_sequence<2>(), {image, image}, BorderMode::REPLICATE);
}

void choose(const Case& which, const TensorShape& shape, DataType type) {
    const TensorInfo values(shape, 1, type);
    measure_function<NESelect>(which, std::make_index_sequence<4>(),
                               {TensorInfo(shape, 1, DataType::U8), values, values, values});
}

void multiply(const Case& which, const TensorShape& shape, const TensorShape& second) {
    const TensorInfo numbers(shape, 2, DataType::F32);
    measure_function<NEComplexPixelWiseMultiplication>(which, std::make_index_sequence<3>(),
                                                       {numbers, TensorInfo(second, 2, DataType::F32), numbers});
}

void scale(const Case& which, const TensorShape& from, const TensorShape& to, DataLayout layout) {
    measure_function<NEScale>(which, std::make_index_sequence<2>(),
                              {TensorInfo(from, 1, DataType::U8, layout), TensorInfo(to, 1, DataType::U8, layout)},
                              ScaleKernelInfo(InterpolationPolicy::BILINEAR, BorderMode::REPLICATE));
}

#ifndef REAL_ACL
/// The views come from memory, so that the compiler cannot fold the checks away.
struct TypedCall {
    weft::View<const std::uint8_t, 2> a;
    weft::View<const std::uint8_t, 2> b;
    weft::View<std::uint8_t, 2> out;

    [[gnu::noinline]] void run() const { weft::assign(out, weft::absdiff(a, b)).throw_if_error(); }
};
#endif

void measure_fixed_targets() {
    const PermutationVector to_planes(1U, 2U, 0U);
    const PermutationVector to_pixels(2U, 0U, 1U);
    permute({"permute u8 HWC to CHW (3,160,24)", 1500}, TensorShape(3U, 160U, 24U), DataType::U8, to_planes);
    permute({"permute u8 CHW to HWC (160,24,3)", 1300}, TensorShape(160U, 24U, 3U), DataType::U8, to_pixels);
    permute({"permute f32 NCHW to NHWC (14,14,32)", 3300}, TensorShape(14U, 14U, 32U), DataType::F32, to_pixels);
    permute({"permute f32 outer axes swapped (64,6,16)", 2700}, TensorShape(64U, 6U, 16U), DataType::F32,
            PermutationVector(0U, 2U, 1U));
    absdiff({"absdiff u8 (320,48)", 2030}, TensorShape(320U, 48U), DataType::U8);
    absdiff({"absdiff u8, s16 (320,24)", 2100}, TensorShape(320U, 24U), DataType::S16);
    choose({"select u8 (320,48)", 2600}, TensorShape(320U, 48U), DataType::U8);
    choose({"select f32 (160,24)", 2300}, TensorShape(160U, 24U), DataType::F32);
    multiply({"complex multiply (256,8)", 3250}, TensorShape(256U, 8U), TensorShape(256U, 8U));
    multiply({"complex multiply, one row broadcast", 3350}, TensorShape(256U, 8U), TensorShape(256U, 1U));
    filter<NEGaussian3x3>({"image gaussian3x3 (320,32)", 6300});
    filter<NEGaussian5x5>({"image gaussian5x5 (320,32)", 12000});
    filter<NEBox3x3>({"image box3x3 (320,32)", 8000});
    filter<NEDilate>({"image dilate (320,32)", 3200});
    filter<NEMedian3x3>({"image median3x3 (320,32)", 8500});
    scale({"scale grey (320,48) to (208,32)", 9000}, TensorShape(320U, 48U), TensorShape(208U, 32U), DataLayout::NCHW);
    scale({"scale RGB (3,160,24) to (3,104,16)", 7500}, TensorShape(3U, 160U, 24U), TensorShape(3U, 104U, 16U),
          DataLayout::NHWC);
    absdiff({"absdiff u8 (16,1): the cost of a call", 150}, TensorShape(16U, 1U), DataType::U8);
#ifndef REAL_ACL
    std::array<std::uint8_t, 48> memory{};
    TypedCall call{{memory.data(), {16, 1}}, {&memory[16], {16, 1}}, {&memory[32], {16, 1}}};
    if (const Case typed{"the same through assign", 70}; is_wanted(typed.name)) {
        measure(typed, call);
    }
#endif
}

void measure_colour() {
    if (const Case which{"nv12_to_rgb (320,32)", 15000}; is_wanted(which.name)) {
        MultiImage nv12;
        nv12.init_auto_padding(320, 32, Format::NV12);
        nv12.allocate();
        Tensor rgb;
        rgb.allocator()->init(TensorInfo(320, 32, Format::RGB888));
        NEColorConvert function;
        function.configure(&nv12, &rgb);
        rgb.allocator()->allocate();
        measure(which, function);
    }
}

void measure_warp() {
    const std::array<float, 9> matrix{1, 0.05F, 1e-4F, -0.05F, 1, 2e-4F, 6, 3, 1};
    measure_function<NEWarpPerspective>({"warp_perspective (160,48) to (128,32)", 50000}, std::make_index_sequence<2>(),
                                        {TensorInfo(160, 48, Format::U8), TensorInfo(128, 32, Format::U8)}, matrix,
                                        InterpolationPolicy::BILINEAR, BorderMode::CONSTANT);
}

/// Tiles of 16 by 8 pixels, which have edges and corners.
template <class Function, class Configure>
void measure_on_tiles(const Case& which, const Configure& configure) {
    if (!is_wanted(which.name)) {
        return;
    }
    std::array<Tensor, 2> images;
    images[0].allocator()->init(TensorInfo(320, 32, Format::U8));
    images[1].allocator()->init(TensorInfo(320, 32, Format::U8));
    Function function;
    configure(function, images.data(), &images[1]);
    images[0].allocator()->allocate();
    images[1].allocator()->allocate();
    for (int k = 0; k < 320 * 32; ++k) {
        const int x = k % 320;
        const int y = k / 320;
        *images[0].ptr_to_element(Coordinates(x, y)) =
            static_cast<std::uint8_t>((x / 16 * 97 + y / 8 * 57) % 200 + x % 3);
    }
    measure(which, function);
}

void measure_features() {
    measure_on_tiles<NECannyEdge>({"features canny (320,32)", 45000},
                                  [](NECannyEdge& canny, Tensor* image, Tensor* edges) {
                                      canny.configure(image, edges, 100, 40, 3, 1, BorderMode::REPLICATE);
                                  });
    KeyPointArray corners(4096);
    measure_on_tiles<NEFastCorners>({"features fast (320,32)", 60000},
                                    [&](NEFastCorners& fast, Tensor* image, Tensor* /*unused*/) {
                                        fast.configure(image, 20, true, &corners, BorderMode::UNDEFINED);
                                    });
}

/// Of the catalogue's cases.
int target_for(std::string_view name) {
    constexpr std::array<Case, 7> targets{{{"fft forward f32 (1024)", 9000},
                                           {"layer gemm f32 (96,64)", 61000},
                                           {"layer convolution 3x3 NHWC f32 (16,12,12)", 50400},
                                           {"layer depthwise 3x3 NHWC f32 (32,20,20)", 19000},
                                           {"layer convolution 1x1 NHWC qa8,qa8,s32>qa8 (64,12,12)", 33000},
                                           {"layer maximum 2x2 NHWC f32 (32,20,20)", 4500},
                                           {"layer softmax f32 (1000,4)", 16000}}};
    for (const Case& which : targets) {
        if (which.name == name) {
            return which.target;
        }
    }
    return no_slower_than_acl;
}

void measure_beside_acl(differential::Case which) {
    if (!is_wanted(which.name)) {
        return;
    }
    // Whole vectors, so that ACL adds no padding.
    which.shape = TensorShape(320U, 8U);
    // Filling is traced too, and would take most of the time.
    differential::Instance instance(which, 1);
    measure({which.name.c_str(), target_for(which.name)}, instance);
}

/// ACL 20.08 has no logical functions. Its bitwise ones, which do less, stand in for them.
void measure_logic() {
#ifdef REAL_ACL
    using NELogicalAnd = NEBitwiseAnd;
    using NELogicalOr = NEBitwiseOr;
    using NELogicalNot = NEBitwiseNot;
#endif
    using namespace differential;
    const auto measure_on = [](const char* name, const Configure& configure, const std::vector<Operand>& inputs) {
        differential::Case which;
        which.name = name;
        which.configure = configure;
        which.inputs = inputs;
        which.outputs = {u8};
        measure_beside_acl(which);
    };
    measure_on("logical and u8 (ACL: bitwise)", binary<NELogicalAnd>(), {u8, u8});
    measure_on("logical or u8 (ACL: bitwise)", binary<NELogicalOr>(), {u8, u8});
    measure_on("logical not u8 (ACL: bitwise)", unary<NELogicalNot>(), {u8});
}

} // namespace

int main(int argc, char** argv) try {
    wanted_text = argc > 1 ? argv[1] : "";
    differential::use_one_thread();
    measure_fixed_targets();
    measure_colour();
    measure_warp();
    measure_features();
    for (const differential::Case& which : differential::Catalogue()) {
        if (which.is_modelled) {
            measure_beside_acl(which);
        }
    }
    measure_logic();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
