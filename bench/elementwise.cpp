#include "image.hpp"
#include "loops.hpp"

#include <weft/weft.hpp>

#ifdef WITH_VOLK
#include <volk/volk.h>
#endif

namespace bench {
namespace {

template <class T>
void absdiff(const char* name, int width, int height, const Target& target) {
    Contest contest("kernels", name);
    if (!contest.is_wanted()) {
        return;
    }
    const Image<T> a(width, height);
    const Image<T> b(width, height);
    Image<T> out(width, height);
    weft::AbsoluteDifferenceKernel kernel;
    kernel.configure(&a.tensor, &b.tensor, &out.tensor);
    const auto loop = [&] { loops::absdiff(out.data, a.data, b.data, out.count()); };
    contest.expect(out.buffer.bytes(), loop);
    contest.add_copy(3 * out.count() * Index{sizeof(T)});
    contest.add("weft", run_of(kernel));
    contest.add("typed", [&] { weft::assign(out.view, weft::absdiff(a.view, b.view)).throw_if_error(); });
    contest.add("loop", loop);
#ifdef WITH_OPENCV
    contest.add("OpenCV", [x = a.mat(), y = b.mat(), result = out.mat()] { cv::absdiff(x, y, result); });
#endif
#ifdef WITH_EIGEN
    contest.add("Eigen", [&] {
        if constexpr (std::is_unsigned_v<T>) {
            out.array() = a.array().max(b.array()) - a.array().min(b.array());
        } else {
            out.array() =
                (a.array().template cast<int>() - b.array().template cast<int>()).abs().min(32767).template cast<T>();
        }
    });
#endif
    contest.run({target});
}

template <class T>
void select(const char* name, int width, int height, const Target& target) {
    Contest contest("kernels", name);
    if (!contest.is_wanted()) {
        return;
    }
    const Image<std::uint8_t> mask(width, height, Buffer::Content::mask);
    const Image<T> x(width, height);
    const Image<T> y(width, height);
    Image<T> out(width, height);
    weft::SelectKernel kernel;
    kernel.configure(&mask.tensor, &x.tensor, &y.tensor, &out.tensor);
    const auto loop = [&] { loops::select(out.data, mask.data, x.data, y.data, out.count()); };
    contest.expect(out.buffer.bytes(), loop);
    contest.add_copy(out.count() * Index{1 + 3 * sizeof(T)});
    contest.add("weft", run_of(kernel));
    contest.add("typed", [&] { weft::assign(out.view, weft::select(mask.view, x.view, y.view)).throw_if_error(); });
    contest.add("loop", loop);
#ifdef WITH_OPENCV
    contest.add("OpenCV", [where = mask.mat(), if_true = x.mat(), if_false = y.mat(), result = out.mat()] {
        if_false.copyTo(result);
        if_true.copyTo(result, where);
    });
#endif
#ifdef WITH_EIGEN
    contest.add("Eigen", [&] { out.array() = (mask.array() != 0).select(x.array(), y.array()); });
#endif
    contest.run({target}, out.count() > 1'000'000 ? 10 : 25);
}

void complex_multiply(const char* name, int width, int height, const Target& target) {
    Contest contest("kernels", name);
    if (!contest.is_wanted()) {
        return;
    }
    const Image<std::complex<float>> a(width, height);
    const Image<std::complex<float>> b(width, height);
    Image<std::complex<float>> out(width, height);
    weft::ComplexPixelWiseMultiplicationKernel kernel;
    kernel.configure(&a.tensor, &b.tensor, &out.tensor);
    const auto loop = [&] {
        loops::complex_multiply(out.buffer.data<float>(), a.buffer.data<float>(), b.buffer.data<float>(), out.count());
    };
    contest.expect(out.buffer.bytes(), loop, fused_rounding);
    contest.add_copy(out.count() * 24);
    contest.add("weft", run_of(kernel));
    contest.add("typed", [&] { weft::assign(out.view, weft::complex_multiply(a.view, b.view)).throw_if_error(); });
    contest.add("loop", loop);
#ifdef WITH_OPENCV
    contest.add("OpenCV", [x = a.mat(), y = b.mat(), result = out.mat()] { cv::mulSpectrums(x, y, result, 0); });
#endif
#ifdef WITH_EIGEN
    contest.add("Eigen", [&] { out.array() = a.array() * b.array(); });
#endif
#ifdef WITH_VOLK
    contest.add("VOLK",
                [&] { volk_32fc_x2_multiply_32fc(out.data, a.data, b.data, static_cast<unsigned>(out.count())); });
#endif
    contest.run({target}, out.count() > 1'000'000 ? 10 : 25);
}

} // namespace

void elementwise_contests() {
    const Target as_copy{"copy", 1.05};
    const Target ahead{"best peer", 1 / 1.15};
    absdiff<std::uint8_t>("absdiff u8 64x64", 64, 64, {"best peer", 1 / 1.3});
    absdiff<std::uint8_t>("absdiff u8 480x640", 640, 480, as_copy);
    absdiff<std::int16_t>("absdiff s16 480x640", 640, 480, as_copy);
    absdiff<std::int16_t>("absdiff s16 2160x3840", 3840, 2160, ahead);
    select<std::uint8_t>("select u8 307200", 640, 480, as_copy);
    select<float>("select f32 307200", 640, 480, as_copy);
    select<float>("select f32 8M", 4096, 2048, ahead);
    complex_multiply("complex multiply 65536", 256, 256, as_copy);
    complex_multiply("complex multiply 4M", 2048, 2048, ahead);
}

} // namespace bench
