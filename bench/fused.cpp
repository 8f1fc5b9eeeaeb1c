#include "frame.hpp"

#include <weft/weft.hpp>

#ifdef WITH_OPENCV
#include <opencv2/core.hpp>
#endif

// Chains that weft runs in one pass. Only the typed layer fuses.
namespace bench {
namespace {

using std::uint8_t;

[[gnu::noinline]] void keep_changed_loop(uint8_t* __restrict out, const uint8_t* __restrict a,
                                         const uint8_t* __restrict b) {
    for (Index i = 0; i < pixels; ++i) {
        out[i] = static_cast<uint8_t>(std::max(a[i], b[i]) - std::min(a[i], b[i])) > 32 ? a[i] : b[i];
    }
}

[[gnu::noinline]] void normalise_loop(float* __restrict out, const uint8_t* __restrict in) {
    for (Index i = 0; i < pixels; ++i) {
        out[i] = (static_cast<float>(in[3 * i]) - means[0]) * input_scale;
        out[pixels + i] = (static_cast<float>(in[3 * i + 1]) - means[1]) * input_scale;
        out[2 * pixels + i] = (static_cast<float>(in[3 * i + 2]) - means[2]) * input_scale;
    }
}

void keep_changed() {
    Contest contest("kernels", "fused absdiff, threshold, select u8 1080p");
    if (!contest.is_wanted()) {
        return;
    }
    const Buffer first(pixels);
    const Buffer second(pixels);
    const Buffer result(pixels);
    const weft::View<uint8_t, 2> a(first.data(), {width, height});
    const weft::View<uint8_t, 2> b(second.data(), {width, height});
    const weft::View<uint8_t, 2> out(result.data(), {width, height});
    const auto loop = [&] { keep_changed_loop(out.data(), a.data(), b.data()); };
    contest.expect(result.bytes(), loop);
    contest.add_copy(3 * pixels);
    contest.add("typed", [&] { weft::assign(out, weft::select(weft::absdiff(a, b) > 32, a, b)).throw_if_error(); });
    contest.add("loop", loop);
#ifdef WITH_OPENCV
    const auto mat = [](const Buffer& buffer) { return cv::Mat(height, width, CV_8U, buffer.data()); };
    contest.add("OpenCV", [x = mat(first), y = mat(second), to = mat(result), mask = cv::Mat(height, width, CV_8U)] {
        cv::absdiff(x, y, mask);
        cv::compare(mask, 32, mask, cv::CMP_GT);
        y.copyTo(to);
        x.copyTo(to, mask);
    });
#endif
    contest.run({{"copy", 1.1}});
}

void normalise() {
    Contest contest("kernels", "fused u8 HWC to normalised f32 CHW 1080p");
    if (!contest.is_wanted()) {
        return;
    }
    const Buffer photo(3 * pixels);
    const Buffer result(12 * pixels);
    const weft::View<const uint8_t, 3> hwc(photo.data(), {3, width, height});
    const weft::View<float, 3> net(result.data<float>(), {width, height, 3});
    const auto loop = [&] { normalise_loop(net.data(), hwc.data()); };
    contest.expect(result.bytes(), loop, fused_rounding);
    contest.add_copy(15 * pixels);
    contest.add("typed", [&] {
        const auto mean = weft::along<2>(means[0], means[1], means[2]);
        weft::assign(net, (weft::cast<float>(weft::permute<1, 2, 0>(hwc)) - mean) * input_scale).throw_if_error();
    });
    contest.add("loop", loop);
#ifdef WITH_OPENCV
    std::array<cv::Mat, 3> planes;
    contest.add("OpenCV", [&] {
        cv::split(cv::Mat(height, width, CV_8UC3, photo.data()), planes.data());
        for (std::size_t c = 0; c < 3; ++c) {
            planes[c].convertTo(cv::Mat(height, width, CV_32F, &net(0, 0, c)), CV_32F, input_scale,
                                -means[c] * input_scale);
        }
    });
#endif
    contest.run({{"OpenCV", 1 / 1.6}});
}

} // namespace

void fused_contests() {
    keep_changed();
    normalise();
}

} // namespace bench
