#include "../examples/inspection.hpp"
#include "frame.hpp"
#include "image.hpp"

#ifdef WITH_OPENCV
#include "../test/interop/inspection.hpp"
#endif

// Chains over operands of unlike shape or width, which weft runs in one pass. OpenCV enters each reasonable way to do
// the work, with its temporaries allocated beforehand.
namespace bench {
namespace {

using std::int16_t;
using std::uint8_t;
const Target twice_as_fast{"OpenCV", 0.5};
constexpr int rounds = 10;

/// Enters weft, whose result OpenCV must then match, and a copy of as many bytes.
void enter(Contest& contest, const Buffer& output, Index traffic, const Contest::Run& typed,
           const Tolerance& tolerance = {}) {
    contest.expect(output.bytes(), typed, tolerance);
    contest.add("typed", typed);
    contest.add_copy(traffic);
}

template <class Expression>
auto nearest_byte(const Expression& value) {
    return weft::cast<uint8_t, weft::Rounding::nearest_even>(value);
}

void flat_field() {
    Contest contest("chains", "mixed widths: u8 less a dark frame, times an f32 gain map, to u8");
    if (!contest.is_wanted()) {
        return;
    }
    const Image<uint8_t> frame(width, height);
    const auto dark = noise<uint8_t>(width, height, 0, 15);
    const auto gain = noise<float>(width, height, 0.8, 1.4);
    const Image<uint8_t> out(width, height);
    enter(contest, out.buffer, 7 * pixels, [&] {
        weft::assign(out.view, nearest_byte(weft::cast<float>(frame.view - dark.view) * gain.view)).throw_if_error();
    });
#ifdef WITH_OPENCV
    const cv::Mat real(height, width, CV_32F);
    contest.add("OpenCV", [&] {
        cv::subtract(frame.mat(), dark.mat(), out.mat());
        cv::multiply(out.mat(), gain.mat(), out.mat(), 1, CV_8U);
    });
    contest.add("OpenCV", [&] {
        cv::subtract(frame.mat(), dark.mat(), out.mat());
        out.mat().convertTo(real, CV_32F);
        cv::multiply(real, gain.mat(), real);
        real.convertTo(out.mat(), CV_8U);
    });
#endif
    contest.run({twice_as_fast}, rounds);
}

void batch_norm_prelu() {
    Contest contest("chains", "planar constants: batch norm and PReLU on 3 f32 planes");
    if (!contest.is_wanted()) {
        return;
    }
    constexpr std::array scales{1.2F, 0.8F, 1.5F};
    constexpr std::array shifts{0.1F, -0.2F, 0.3F};
    constexpr std::array slopes{0.25F, 0.1F, 0.2F};
    const Buffer features(12 * pixels, Buffer::Content::floats);
    const Buffer result(12 * pixels);
    const weft::View<float, 3> in(features.data<float>(), {width, height, 3});
    const weft::View<float, 3> out(result.data<float>(), {width, height, 3});
    const auto typed = [&] {
        const auto per_plane = [](const auto& values) { return weft::along<2>(values[0], values[1], values[2]); };
        weft::assign(out, weft::prelu(in * per_plane(scales) + per_plane(shifts), per_plane(slopes))).throw_if_error();
    };
    enter(contest, result, 24 * pixels, typed, fused_rounding);
#ifdef WITH_OPENCV
    const cv::Mat sloped(height, width, CV_32F);
    contest.add("OpenCV", [&] {
        for (std::size_t c = 0; c < 3; ++c) {
            cv::Mat plane(height, width, CV_32F, &out(0, 0, c));
            cv::Mat(height, width, CV_32F, &in(0, 0, c)).convertTo(plane, CV_32F, scales[c], shifts[c]);
            plane.convertTo(sloped, CV_32F, slopes[c]);
            cv::max(plane, sloped, plane);
        }
    });
#endif
    contest.run({twice_as_fast}, rounds);
}

void white_balance() {
    Contest contest("chains", "interleaved constants: black level and white balance on u8 RGB");
    if (!contest.is_wanted()) {
        return;
    }
    constexpr std::array blacks{16, 12, 18};
    constexpr std::array gains{1.37F, 1.05F, 1.62F};
    const Buffer photo(3 * pixels);
    const Buffer result(3 * pixels);
    const weft::View<uint8_t, 3> in(photo.data(), {3, width, height});
    const weft::View<uint8_t, 3> out(result.data(), {3, width, height});
    const auto typed = [&] {
        const auto per_channel = [](const auto& values) { return weft::along<0>(values[0], values[1], values[2]); };
        weft::assign(out, nearest_byte(weft::cast<float>(in - per_channel(blacks)) * per_channel(gains)))
            .throw_if_error();
    };
    enter(contest, result, 6 * pixels, typed, one_level);
#ifdef WITH_OPENCV
    const cv::Mat from(height, width, CV_8UC3, photo.data());
    const cv::Mat to(height, width, CV_8UC3, result.data());
    const auto in_steps = [&](const cv::Mat& source, const cv::Mat& target) {
        cv::subtract(source, cv::Scalar(blacks[0], blacks[1], blacks[2]), target);
        cv::multiply(target, cv::Scalar(gains[0], gains[1], gains[2]), target);
    };
    cv::Mat_<cv::Vec3b> table(1, 256);
    std::ranges::generate(table, [level = uint8_t{0}]() mutable { return cv::Vec3b::all(level++); });
    in_steps(table, table);
    cv::Matx34f affine;
    for (int c = 0; const float gain : gains) {
        affine(c, c) = gain;
        affine(c, 3) = -gain * static_cast<float>(blacks[static_cast<std::size_t>(c)]);
        ++c;
    }
    contest.add("OpenCV", [&] { in_steps(from, to); });
    contest.add("OpenCV", [&] { cv::LUT(from, table, to); });
    contest.add("OpenCV", [&] { cv::transform(from, to, affine); });
#endif
    contest.run({twice_as_fast}, rounds);
}

void sideways_motion() {
    Contest contest("chains", "transposed operand: u8 absdiff, threshold and region mask");
    if (!contest.is_wanted()) {
        return;
    }
    const Image<uint8_t> sideways(height, width);
    const Image<uint8_t> background(width, height);
    const Image<uint8_t> region(width, height, Buffer::Content::mask);
    const Image<uint8_t> out(width, height);
    enter(contest, out.buffer, 4 * pixels, [&] {
        const auto moved = weft::absdiff(weft::permute<1, 0>(sideways.view), background.view) > 25;
        weft::assign(out.view, moved & region.view).throw_if_error();
    });
#ifdef WITH_OPENCV
    contest.add("OpenCV", [&, to = out.mat()] {
        cv::transpose(sideways.mat(), to);
        cv::absdiff(to, background.mat(), to);
        cv::compare(to, 25, to, cv::CMP_GT);
        cv::bitwise_and(to, region.mat(), to);
    });
#endif
    contest.run({twice_as_fast}, rounds);
}

void edges() {
    Contest contest("chains", "two outputs: s16 gradients to u8 edge strength and mask");
    if (!contest.is_wanted()) {
        return;
    }
    const auto gx = noise<int16_t>(width, height, -200, 200);
    const auto gy = noise<int16_t>(width, height, -200, 200);
    const Buffer both(2 * pixels);
    const weft::View<uint8_t, 2> strength(both.data(), {width, height});
    const weft::View<uint8_t, 2> mask(both.data() + pixels, {width, height});
    enter(contest, both, 6 * pixels, [&] {
        const auto norm = weft::cast<uint8_t>(weft::abs(gx.view) + weft::abs(gy.view));
        weft::assign(std::tie(strength, mask), std::tuple(norm, norm > 100)).throw_if_error();
    });
#ifdef WITH_OPENCV
    const cv::Mat first(height, width, CV_8U, strength.data());
    const cv::Mat second(height, width, CV_8U, mask.data());
    contest.add("OpenCV", [&] {
        cv::convertScaleAbs(gx.mat(), first);
        cv::convertScaleAbs(gy.mat(), second);
        cv::add(first, second, first);
        cv::compare(first, 100, second, cv::CMP_GT);
    });
#endif
    contest.run({twice_as_fast}, rounds);
}

/// Interleaved bytes as a network's planar input.
auto normalised_planes(const weft::View<uint8_t, 3>& image) {
    return (weft::cast<float>(weft::permute<1, 2, 0>(image)) - weft::along<2>(means[0], means[1], means[2])) *
           input_scale;
}

#ifdef WITH_OPENCV
void normalise(const cv::Mat& plane, const cv::Mat& result, std::size_t channel) {
    plane.convertTo(result, CV_32F, input_scale, -means[channel] * input_scale);
}
#endif

void mirrored_crop() {
    Contest contest("chains", "views: crop, flip, swap R and B, permute and normalise u8 RGB to f32");
    if (!contest.is_wanted()) {
        return;
    }
    constexpr int left = 320;
    constexpr int top = 180;
    constexpr int columns = 1280;
    constexpr int rows = 720;
    const Buffer photo(3 * pixels);
    const Buffer result(Index{12} * columns * rows);
    const weft::View<uint8_t, 3> in(photo.data(), {3, width, height});
    const weft::View<float, 3> out(result.data<float>(), {columns, rows, 3});
    const auto typed = [&] {
        const auto mirrored =
            weft::turn(weft::crop(in, {0, left, top}, {3, columns, rows}), weft::Turn::flip_horizontal);
        weft::assign(out, normalised_planes(weft::reverse<0>(mirrored))).throw_if_error();
    };
    enter(contest, result, Index{15} * columns * rows, typed, fused_rounding);
#ifdef WITH_OPENCV
    const cv::Mat region = cv::Mat(height, width, CV_8UC3, photo.data())(cv::Rect(left, top, columns, rows));
    // The check's run allocates these.
    cv::Mat flipped;
    cv::Mat flipped_plane;
    std::array<cv::Mat, 3> planes;
    const auto output_plane = [&](std::size_t c) { return cv::Mat(rows, columns, CV_32F, &out(0, 0, c)); };
    contest.add("OpenCV", [&] {
        cv::flip(region, flipped, 1);
        cv::split(flipped, planes.data());
        for (std::size_t c = 0; c < 3; ++c) {
            normalise(planes[2 - c], output_plane(c), c);
        }
    });
    contest.add("OpenCV", [&] {
        cv::split(region, planes.data());
        for (std::size_t c = 0; c < 3; ++c) {
            cv::flip(planes[2 - c], flipped_plane, 1);
            normalise(flipped_plane, output_plane(c), c);
        }
    });
#endif
    contest.run({twice_as_fast}, rounds);
}

void letterbox() {
    Contest contest("chains", "padded expression: letterbox of u8 RGB normalised to f32 planes");
    if (!contest.is_wanted()) {
        return;
    }
    constexpr int bar = 60;
    constexpr int rows = height + 2 * bar;
    constexpr float grey = 0.5F;
    const Buffer photo(3 * pixels);
    const Buffer result(Index{12} * width * rows);
    const weft::View<uint8_t, 3> in(photo.data(), {3, width, height});
    const weft::View<float, 3> out(result.data<float>(), {width, rows, 3});
    const auto typed = [&] {
        weft::assign(out, weft::pad(normalised_planes(in), {{0, 0}, {bar, bar}, {0, 0}}, grey)).throw_if_error();
    };
    enter(contest, result, 3 * pixels + std::ssize(result.bytes()), typed, fused_rounding);
#ifdef WITH_OPENCV
    // Converting straight into the middle saves copyMakeBorder's pass.
    std::array<cv::Mat, 3> planes;
    contest.add("OpenCV", [&] {
        cv::split(cv::Mat(height, width, CV_8UC3, photo.data()), planes.data());
        for (std::size_t c = 0; c < 3; ++c) {
            const cv::Mat boxed(rows, width, CV_32F, &out(0, 0, c));
            boxed.rowRange(0, bar).setTo(grey);
            normalise(planes[c], boxed.rowRange(bar, bar + height), c);
            boxed.rowRange(bar + height, rows).setTo(grey);
        }
    });
#endif
    contest.run({twice_as_fast}, rounds);
}

void blob_count() {
    Contest contest("chains", "inspection: dark and flat correction, blur, Otsu, opening and blobs of 12 bits");
    if (!contest.is_wanted()) {
        return;
    }
    inspection::Shots shots = inspection::drawn_shots(width, height);
    inspection::Inspector inspector(shots.dark, shots.flat);
    std::vector<weft::ConnectedComponent> blobs(inspector.inspect(shots.raw, {}));
    const Buffer count(8);
    enter(contest, count, 14 * pixels, [&] { *count.data<std::size_t>() = inspector.inspect(shots.raw, blobs); });
#ifdef WITH_OPENCV
    inspection::OpenCvInspector peer(shots);
    peer.inspect();
    if (inspector.inspect(shots.raw, blobs) != blobs.size() || !peer.agrees_with(blobs)) {
        throw std::runtime_error("OpenCV finds other blobs");
    }
    contest.add_unchecked("OpenCV", [&] { peer.inspect(); });
#endif
    contest.run({twice_as_fast}, rounds);
}

} // namespace

void chain_contests() {
    flat_field();
    batch_norm_prelu();
    white_balance();
    sideways_motion();
    edges();
    mirrored_crop();
    letterbox();
    blob_count();
}

} // namespace bench
