#include "entrants.hpp"
#include "frame.hpp"
#include "image.hpp"

#ifdef WITH_OPENCV
#include <opencv2/imgproc.hpp>
#endif

// Filters of any size, and filters on the wider types, at 1080p with a replicated border.
namespace bench {
namespace {

using std::int16_t;
using std::uint16_t;
using std::uint8_t;
using weft::BorderMode;
using weft::Morphology;

constexpr Group filter_group{"filters"};

/// An image of noise, 12 bits of it in the wider types, and room for a result.
template <class In, class Out = In>
struct FilterJob {
    explicit FilterJob(int channels = 1) : in(channels, width, height), out(channels, width, height) {
        const auto values = noise<In>(channels * width, height, 0, sizeof(In) == 1 ? 255 : 4095);
        std::copy_n(values.data, values.count(), in.flat.data);
        if constexpr (std::same_as<Out, std::int32_t>) {
            floats.emplace(width, height);
        }
    }

    /// `speed` is the target, as a multiple of OpenCV's, from whose result it may be `error` away.
    template <class Kernel, class... Arguments>
    void run(const std::string& name, double speed, double error, std::initializer_list<Peer> others,
             const Arguments&... arguments) {
        const Buffer nothing(1);
        const Tolerance tolerance{.absolute = std::same_as<Out, float> && error > 0 ? 0.5 : error,
                                  .type = weft::data_type_of<Out>};
        [[maybe_unused]] const bool has_run = filter_group(
            name + ", " + weft::to_string(weft::data_type_of<In>), floats ? nothing : out.flat.buffer,
            in.bytes() + out.bytes(), {"OpenCV", speed == 1 ? 1.05 : 1 / speed},
            kernel<Kernel>(&in.tensor, &out.tensor, arguments...), others, floats ? Tolerance{} : tolerance);
#ifdef WITH_OPENCV
        if (has_run && floats) {
            check_same_numbers(name, out.mat(), floats->mat());
        }
#endif
    }

#ifdef WITH_OPENCV
    cv::Mat theirs() const { return floats ? floats->mat() : out.mat(); }
#endif

    Picture<In> in;
    Picture<Out> out;
    /// OpenCV has no S32 result, so it writes these, which are compared afterwards.
    std::optional<Image<float>> floats;
};

#ifdef WITH_OPENCV
constexpr int replicated = cv::BORDER_REPLICATE;
const cv::Point centred{-1, -1};
#endif

template <class T>
void gaussian(FilterJob<T>& job, const std::string& name, double sigma, int radius, double speed = 1) {
    const weft::Sigma bell = weft::Sigma{sigma}.with_radius(radius);
    // OpenCV's weights for bytes have 8 bits.
    job.template run<weft::GaussianBlurKernel>(
        name, speed, sizeof(T) == 1 && radius > 8 ? 6 : 2,
        {typed(job.out.view, weft::gaussian_blur(job.in.view, bell)),
         OPENCV(cv::GaussianBlur(job.in.mat(), job.out.mat(), {2 * radius + 1, 2 * radius + 1}, sigma, sigma,
                                 replicated))},
        bell);
}

template <class T>
void box(FilterJob<T>& job, const std::string& name, int side, double speed = 1) {
    job.template run<weft::BoxBlurKernel>(
        name, speed, 1,
        {typed(job.out.view, weft::box_blur(job.in.view, {side, side})),
         OPENCV(cv::blur(job.in.mat(), job.out.mat(), {side, side}, centred, replicated))},
        weft::ImageSize(side, side));
}

template <class T>
void blurs(double gaussian_speed, double box_speed) {
    FilterJob<T> job;
    gaussian(job, "Gaussian, sigma 2", 2, sizeof(T) == 1 ? 6 : 8, gaussian_speed);
    gaussian(job, "Gaussian, sigma 0.6", 0.6, 2);
    gaussian(job, "Gaussian, sigma 12", 12, 36);
    box(job, "box 5x5", 5);
    box(job, "box 31x31", 31, box_speed);
    box(job, "box 201x201", 201);
    if constexpr (sizeof(T) > 1) {
        box(job, "box 3x3", 3);
        job.template run<weft::Gaussian3x3Kernel>(
            "Gaussian 3x3", 1, 1, {OPENCV(cv::GaussianBlur(job.in.mat(), job.out.mat(), {3, 3}, 0, 0, replicated))},
            BorderMode::REPLICATE);
    }
}

template <class T>
void weighted_sums() {
    FilterJob<T> job;
    for (const int side : {3, 7, 21}) {
        const Image<float> weights = noise<float>(side, side, 0, 2.0 / (side * side));
        const std::string size = std::to_string(side) + "x" + std::to_string(side);
        job.template run<weft::LinearFilterKernel>(
            "linear filter " + size, 1, 1,
            {OPENCV(cv::filter2D(job.in.mat(), job.out.mat(), -1, weights.mat(), centred, 0, replicated))},
            weights.view);
        const Image<float> row = noise<float>(side, 1, 0, 2.0 / side);
        const std::span<const float> list(row.data, static_cast<std::size_t>(side));
        job.template run<weft::SeparableFilterKernel>(
            "separable filter " + size, 1, 1,
            {OPENCV(cv::sepFilter2D(job.in.mat(), job.out.mat(), -1, row.mat(), row.mat(), centred, 0, replicated))},
            list, list);
    }
}

template <class T>
void extremes_and_medians() {
    FilterJob<T> job;
    for (const unsigned side : {3U, 5U, 15U, 101U}) {
        const Image<uint8_t> all = noise<uint8_t>(static_cast<int>(side), static_cast<int>(side), 1, 1);
        job.template run<weft::MorphologyKernel>(
            "dilate " + std::to_string(side) + "x" + std::to_string(side), 1, 0,
            {OPENCV(cv::dilate(job.in.mat(), job.out.mat(), all.mat(), centred, 1, replicated))}, Morphology::dilate,
            side, side);
    }
    for (const int radius : {1, 2, 7}) {
        const Image<uint8_t> disk(2 * radius + 1, 2 * radius + 1);
        for (int k = 0; k < disk.count(); ++k) {
            const int row = k / disk.width;
            disk.data[k] = std::hypot(k % disk.width - radius, row - radius) < radius + 0.4 ? 1 : 0;
        }
        job.template run<weft::MorphologyKernel>(
            "erode, disk of " + std::to_string(disk.width), 1, 0,
            {OPENCV(cv::erode(job.in.mat(), job.out.mat(), disk.mat(), centred, 1, replicated))}, Morphology::erode,
            disk.view);
    }
    for (int side = 3; side <= 5 && sizeof(T) > 1; side += 2) {
        job.template run<weft::NonLinearFilterKernel>(
            side == 3 ? "median 3x3" : "median 5x5", 1, 0, {OPENCV(cv::medianBlur(job.in.mat(), job.out.mat(), side))},
            weft::NonLinearFilterFunction::MEDIAN, static_cast<unsigned>(side), weft::MatrixPattern::BOX, nullptr,
            BorderMode::REPLICATE);
    }
}

template <class In, class Out>
void derivatives() {
    FilterJob<In, Out> job;
    for (const int size : {1, 5}) {
        job.template run<weft::LaplacianKernel>(
            "Laplacian " + std::to_string(size), 1, std::same_as<Out, float> ? 1 : 0,
            {OPENCV(cv::Laplacian(job.in.mat(), job.theirs(), job.theirs().depth(), size, 1, 0, replicated))},
            static_cast<unsigned>(size));
    }
    if constexpr (sizeof(In) > 1) {
        job.template run<weft::Sobel3x3Kernel>(
            "Sobel 3x3, x", 1, 1, {OPENCV(cv::Sobel(job.in.mat(), job.theirs(), CV_32F, 1, 0, 3, 1, 0, replicated))},
            nullptr, BorderMode::REPLICATE);
        job.template run<weft::Sobel7x7Kernel>(
            "Sobel 7x7, x", 1, 1, {OPENCV(cv::Sobel(job.in.mat(), job.theirs(), CV_32F, 1, 0, 7, 1, 0, replicated))},
            nullptr, BorderMode::REPLICATE);
    }
}

void on_colour_and_thresholds() {
    FilterJob<uint8_t> colour(3);
    gaussian(colour, "Gaussian, sigma 2, RGB", 2, 6);
    box(colour, "box 31x31, RGB", 31);
    FilterJob<uint8_t> job;
    job.run<weft::AdaptiveThresholdKernel>(
        "adaptive threshold 31x31", 1, 0,
        {typed(job.out.view, weft::adaptive_threshold(job.in.view, {31, 31}, 5)),
         OPENCV(cv::adaptiveThreshold(job.in.mat(), job.out.mat(), 255, cv::ADAPTIVE_THRESH_MEAN_C, cv::THRESH_BINARY,
                                      31, 5))},
        weft::ImageSize(31, 31), 5.0);
}

} // namespace

void filter_contests() {
    blurs<uint8_t>(1.8, 2.5);
    blurs<uint16_t>(3, 1);
    blurs<float>(2, 1);
    FilterJob<int16_t> shorts;
    gaussian(shorts, "Gaussian, sigma 2", 2, 8);
    box(shorts, "box 31x31", 31);
    on_colour_and_thresholds();
    weighted_sums<uint8_t>();
    weighted_sums<uint16_t>();
    weighted_sums<float>();
    extremes_and_medians<uint8_t>();
    extremes_and_medians<uint16_t>();
    extremes_and_medians<float>();
    derivatives<uint8_t, int16_t>();
    derivatives<uint16_t, std::int32_t>();
    derivatives<float, float>();
}

} // namespace bench
