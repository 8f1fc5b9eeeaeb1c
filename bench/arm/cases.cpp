// The cases whose cost model.py estimates. With -DREAL_ACL it builds against Arm Compute Library, as C++17.

#ifdef REAL_ACL
#include <arm_compute/runtime/NEON/NEFunctions.h>
#include <arm_compute/runtime/NEON/NEScheduler.h>
#include <arm_compute/runtime/Tensor.h>
#else
#include <weft/acl.hpp>
#include <weft/weft.hpp>
#endif

#include <cstdio>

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

#ifndef REAL_ACL
/// The views come from memory, so that the compiler cannot fold the checks away.
struct TypedCall {
    weft::View<const std::uint8_t, 2> a;
    weft::View<const std::uint8_t, 2> b;
    weft::View<std::uint8_t, 2> out;

    [[gnu::noinline]] void run() const { weft::assign(out, weft::absdiff(a, b)).throw_if_error(); }
};
#endif

} // namespace

int main() try {
#ifndef REAL_ACL
    // A pool's workers would garble qemu's trace. A job this small takes the same path in every scheduler.
    NEScheduler::set(NEScheduler::Type::ST);
#endif
    NEScheduler::get().set_num_threads(1);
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
    absdiff({"absdiff u8 (16,1): the cost of a call", 150}, TensorShape(16U, 1U), DataType::U8);
#ifndef REAL_ACL
    std::array<std::uint8_t, 48> memory{};
    TypedCall call{{memory.data(), {16, 1}}, {&memory[16], {16, 1}}, {&memory[32], {16, 1}}};
    measure({"the same through assign", 70}, call);
#endif
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
