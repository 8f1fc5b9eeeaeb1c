#include "entrants.hpp"
#include "frame.hpp"
#include "image.hpp"

#ifdef WITH_OPENCV
#include <opencv2/imgproc.hpp>
#endif

// Filters and whole-image kernels at 1080p, with a replicated border and OpenCV's rounding.
namespace bench {
namespace {

using std::int16_t;
using std::uint8_t;
using weft::BorderMode;
using weft::Morphology;
using weft::ReductionOperation;

constexpr BorderMode replicate = BorderMode::REPLICATE;
constexpr weft::FilterOptions rounded(weft::RoundingPolicy::TO_NEAREST_UP);

constexpr Group images{"images"};

/// A plain loop that the compiler vectorises. mask(above, row, below) gets three pixels of each.
template <class Mask>
Peer loop(const Image<uint8_t>& output, const Image<uint8_t>& input, Mask mask) {
    const auto filter_row = [mask](uint8_t* __restrict to, const uint8_t* above, const uint8_t* row,
                                   const uint8_t* below) {
        const auto at = [&](Index left, Index x, Index right) {
            return static_cast<uint8_t>(mask(std::array{above[left], above[x], above[right]},
                                             std::array{row[left], row[x], row[right]},
                                             std::array{below[left], below[x], below[right]}));
        };
        to[0] = at(0, 0, 1);
        for (Index x = 1; x < width - 1; ++x) {
            to[x] = at(x - 1, x, x + 1);
        }
        to[width - 1] = at(width - 2, width - 1, width - 1);
    };
    return {"loop", [&, filter_row] {
                for (int y = 0; y < height; ++y) {
                    filter_row(&output.view(0, y), &input.view(0, std::max(y - 1, 0)), &input.view(0, y),
                               &input.view(0, std::min(y + 1, height - 1)));
                }
            }};
}

uint8_t least(uint8_t a, uint8_t b, uint8_t c) { return std::min({a, b, c}); }
uint8_t most(uint8_t a, uint8_t b, uint8_t c) { return std::max({a, b, c}); }
uint8_t middle(uint8_t a, uint8_t b, uint8_t c) { return std::max(std::min(a, b), std::min(std::max(a, b), c)); }

void headline_filters() {
    const Image<uint8_t> in(width, height);
    Image<uint8_t> out(width, height);
    const auto peaked = [](auto a, auto b, auto c) { return static_cast<std::uint16_t>(a + 2 * b + c); };
    images(
        "gaussian3x3", out.buffer, 2 * pixels, {"OpenCV", 1 / 3.0},
        kernel<weft::Gaussian3x3Kernel>(&in.tensor, &out.tensor, replicate, uint8_t{0}, rounded),
        {typed(out.view, weft::gaussian_blur<3>(in.view)),
         loop(out, in,
              [=](auto... rows) { return static_cast<std::uint16_t>(peaked(std::apply(peaked, rows)...) + 8) >> 4; }),
         OPENCV(cv::GaussianBlur(in.mat(), out.mat(), {3, 3}, 0, 0, cv::BORDER_REPLICATE))});
    images(
        "box3x3", out.buffer, 2 * pixels, {"best peer", 1 / 3.0},
        kernel<weft::Box3x3Kernel>(&in.tensor, &out.tensor, replicate, uint8_t{0}, rounded),
        {typed(out.view, weft::box_blur(in.view)),
         loop(out, in,
              [](auto... rows) { return static_cast<std::uint16_t>(((rows[0] + rows[1] + rows[2]) + ... + 4)) / 9; }),
         OPENCV(cv::blur(in.mat(), out.mat(), {3, 3}, {-1, -1}, cv::BORDER_REPLICATE))});
    images("gaussian5x5", out.buffer, 2 * pixels, {"OpenCV", 1 / 2.5},
           kernel<weft::Gaussian5x5Kernel>(&in.tensor, &out.tensor, replicate, uint8_t{0}, rounded),
           {typed(out.view, weft::gaussian_blur<5>(in.view)),
            OPENCV(cv::GaussianBlur(in.mat(), out.mat(), {5, 5}, 0, 0, cv::BORDER_REPLICATE))});
    images("dilate", out.buffer, 2 * pixels, {"OpenCV", 1 / 2.0},
           kernel<weft::DilateKernel>(&in.tensor, &out.tensor, replicate),
           {typed(out.view, weft::dilate(in.view)),
            loop(out, in, [](auto... rows) { return most(std::apply(most, rows)...); }),
            OPENCV(cv::dilate(in.mat(), out.mat(), {}))});
    images("median3x3", out.buffer, 2 * pixels, {"best peer", 1 / 1.4},
           kernel<weft::Median3x3Kernel>(&in.tensor, &out.tensor, replicate),
           {typed(out.view, weft::median(in.view)),
            loop(out, in,
                 [](auto... rows) {
                     return middle(most(std::apply(least, rows)...), middle(std::apply(middle, rows)...),
                                   least(std::apply(most, rows)...));
                 }),
            OPENCV(cv::medianBlur(in.mat(), out.mat(), 3))});
}

void gradients() {
    const Image<uint8_t> in(width, height);
    // One above the other, so that both are compared.
    const Image<int16_t> both(width, 2 * height);
    weft::Tensor gx = borrow(both.data, {width, height});
    weft::Tensor gy = borrow(both.data + pixels, {width, height});
#ifdef WITH_OPENCV
    const cv::Mat cv_x = both.mat().rowRange(0, height);
    const cv::Mat cv_y = both.mat().rowRange(height, 2 * height);
    const auto sobel = [&](int size) {
        cv::Sobel(in.mat(), cv_x, CV_16S, 1, 0, size, 1, 0, cv::BORDER_REPLICATE);
        cv::Sobel(in.mat(), cv_y, CV_16S, 0, 1, size, 1, 0, cv::BORDER_REPLICATE);
    };
#endif
    images("sobel3x3, both gradients", both.buffer, 5 * pixels, {"OpenCV", 1 / 2.5},
           kernel<weft::Sobel3x3Kernel>(&in.tensor, &gx, &gy, replicate),
           {typed(std::tuple(weft::view_of<int16_t, 2>(gx), weft::view_of<int16_t, 2>(gy)), weft::sobel(in.view)),
            OPENCV(sobel(3)), OPENCV(cv::spatialGradient(in.mat(), cv_x, cv_y, 3, cv::BORDER_REPLICATE))});
    images("sobel5x5, both", both.buffer, 5 * pixels, ties_with_peers,
           kernel<weft::Sobel5x5Kernel>(&in.tensor, &gx, &gy, replicate), {OPENCV(sobel(5))});
    images("scharr, both", both.buffer, 5 * pixels, ties_with_peers,
           kernel<weft::Scharr3x3Kernel>(&in.tensor, &gx, &gy, replicate), {OPENCV(sobel(cv::FILTER_SCHARR))});
    images("derivative, both", both.buffer, 5 * pixels, ties_with_peers,
           kernel<weft::DerivativeKernel>(&in.tensor, &gx, &gy, replicate), {OPENCV(sobel(1))});

    // OpenCV has no S32 result, so its floats are compared afterwards.
    Image<std::int32_t> wide(width, height);
    const Image<float> floats(width, height);
    const Buffer nothing(1);
    [[maybe_unused]] const bool has_run =
        images("sobel7x7, x", nothing, 5 * pixels, ties_with_peers,
               kernel<weft::Sobel7x7Kernel>(&in.tensor, &wide.tensor, static_cast<weft::ITensor*>(nullptr), replicate),
               {OPENCV(cv::Sobel(in.mat(), floats.mat(), CV_32F, 1, 0, 7, 1, 0, cv::BORDER_REPLICATE))});
#ifdef WITH_OPENCV
    if (has_run) {
        check_same_numbers("sobel7x7", wide.mat(), floats.mat());
    }
#endif
}

void other_filters() {
    const Image<uint8_t> in(width, height);
    Image<uint8_t> out(width, height);
    const auto filter = [&]<class Kernel>(const char* name, std::type_identity<Kernel>, const Peer& peer,
                                          const Tolerance& tolerance, const auto&... arguments) {
        images(name, out.buffer, 2 * pixels, ties_with_peers,
               kernel<Kernel>(&in.tensor, &out.tensor, arguments..., replicate), {peer}, tolerance);
    };
    const std::type_identity<weft::MorphologyKernel> morphology;
    const std::type_identity<weft::NonLinearFilterKernel> non_linear;
    const std::type_identity<weft::ConvolutionRectangleKernel> convolution;
    const uint8_t* const no_mask = nullptr;
    filter("erode", std::type_identity<weft::ErodeKernel>{}, OPENCV(cv::erode(in.mat(), out.mat(), {})), {});
    filter("non-maxima suppression", std::type_identity<weft::NonMaximaSuppression3x3Kernel>{}, {}, {});
    filter("dilate 5x5", morphology, OPENCV(cv::dilate(in.mat(), out.mat(), cv::Mat::ones(5, 5, CV_8U))), {},
           Morphology::dilate, 5U, 5U);
    filter("erode 15x15", morphology, OPENCV(cv::erode(in.mat(), out.mat(), cv::Mat::ones(15, 15, CV_8U))), {},
           Morphology::erode, 15U, 15U);
    filter("open 3x3", morphology, OPENCV(cv::morphologyEx(in.mat(), out.mat(), cv::MORPH_OPEN, {})), {},
           Morphology::open, 3U, 3U);
    filter("median 5x5", non_linear, OPENCV(cv::medianBlur(in.mat(), out.mat(), 5)), {},
           weft::NonLinearFilterFunction::MEDIAN, 5U, weft::MatrixPattern::BOX, no_mask);
    filter("maximum of a 5x5 cross", non_linear,
           OPENCV(cv::dilate(in.mat(), out.mat(), cv::getStructuringElement(cv::MORPH_CROSS, {5, 5}))), {},
           weft::NonLinearFilterFunction::MAX, 5U, weft::MatrixPattern::CROSS, no_mask);

    std::array<int16_t, 81> weights{};
    std::ranges::generate(weights, [next = 0]() mutable { return static_cast<int16_t>(1 + next++ * 7 % 11); });
#ifdef WITH_OPENCV
    const auto convolve = [&](int side) {
        const cv::Mat mask(side, side, CV_16S, weights.data());
        cv::Mat scaled;
        mask.convertTo(scaled, CV_32F, 1 / cv::sum(mask)[0]);
        cv::filter2D(in.mat(), out.mat(), -1, scaled, {-1, -1}, 0, cv::BORDER_REPLICATE);
    };
    const cv::Mat line = cv::Mat::ones(9, 1, CV_32F) / 9;
#endif
    filter("convolution 3x3", convolution, OPENCV(convolve(3)), one_level, weights.data(), 3U, 3U, 0U);
    filter("convolution 7x7", convolution, OPENCV(convolve(7)), one_level, weights.data(), 7U, 7U, 0U);
    weights.fill(1);
    filter("convolution 9x9, separable", convolution,
           OPENCV(cv::sepFilter2D(in.mat(), out.mat(), -1, line, line, {-1, -1}, 0, cv::BORDER_REPLICATE)), one_level,
           weights.data(), 9U, 9U, 0U);

    const Image<weft::Rgb888> colour(width, height);
    Image<weft::Rgb888> blurred(width, height);
    images(
        "gaussian5x5 RGB", blurred.buffer, 6 * pixels, ties_with_peers,
        kernel<weft::Gaussian5x5Kernel>(&colour.tensor, &blurred.tensor, replicate, uint8_t{0}, rounded),
        {OPENCV(cv::GaussianBlur(cv::Mat(height, width, CV_8UC3, colour.data),
                                 cv::Mat(height, width, CV_8UC3, blurred.data), {5, 5}, 0, 0, cv::BORDER_REPLICATE))});
}

void histograms() {
    const Image<uint8_t> in(width, height);
    const Image<uint8_t> flat = noise<uint8_t>(width, height, 77, 77);
    weft::Distribution1D distribution(256, 0, 256);
    const Buffer counts(Index{256} * 4);
    for (const auto* const image : {&in, &flat}) {
        const auto count = [&, run = kernel<weft::HistogramKernel>(&image->tensor, &distribution)] {
            run();
            std::copy_n(distribution.buffer(), 256, counts.data<float>());
        };
        images(image == &in ? "histogram" : "histogram of a flat image", counts, pixels, ties_with_peers, count,
               {{"typed", [&] { std::ranges::copy(weft::histogram(image->view).value, counts.data<float>()); }},
                OPENCV(cv::calcHist(std::vector{image->mat()}, {0}, {}, cv::Mat(256, 1, CV_32F, counts.data()), {256},
                                    {0, 256}))});
    }
    Image<uint8_t> out(width, height);
    images("equalise", out.buffer, 3 * pixels, ties_with_peers,
           kernel<weft::EqualizeHistogramKernel>(&in.tensor, &out.tensor),
           {OPENCV(cv::equalizeHist(in.mat(), out.mat()))}, one_level);
}

void whole_image() {
    const Image<uint8_t> in(width, height);
    // OpenCV's has a first row and column of zeros.
    const Image<std::int32_t> framed(width + 1, height + 1);
    std::ranges::fill(framed.buffer.bytes(), 0);
    Image<std::uint32_t> sums(width, height);
    const Buffer result(8);
    const auto last_of = [&](const auto& image) { *result.data<std::int64_t>() = image.data[image.count() - 1]; };
    [[maybe_unused]] const bool has_run =
        images("integral image", result, 5 * pixels, {"OpenCV", 1 / 1.5},
               [&, run = kernel<weft::IntegralImageKernel>(&in.tensor, &sums.tensor)] { run(), last_of(sums); },
               {{"typed", [&] { weft::assign(sums.view, weft::integral(in.view)).throw_if_error(), last_of(sums); }},
                OPENCV(cv::integral(in.mat(), framed.mat()), last_of(framed))});
#ifdef WITH_OPENCV
    if (has_run) {
        check_same_numbers("integral image", cv::Mat(height, width, CV_32S, sums.data),
                           framed.mat()(cv::Rect(1, 1, width, height)));
    }
#endif

    auto* const total = result.data<std::int64_t>();
    auto* const pair = result.data<float>();
    images("sum", result, pixels, ties_with_peers, kernel<weft::SumKernel>(&in.tensor, total),
           {OPENCV(*total = static_cast<std::int64_t>(cv::sum(in.mat())[0]))});
    images("count of non-zeros", result, pixels, ties_with_peers,
           kernel<weft::CountNonZeroKernel>(&in.tensor, result.data<std::uint64_t>()),
           {OPENCV(*total = cv::countNonZero(in.mat()))});
    images("mean and deviation", result, pixels, ties_with_peers,
           kernel<weft::MeanStdDevKernel>(&in.tensor, pair, pair + 1),
           {
               OPENCV(cv::Scalar mean; cv::Scalar deviation; cv::meanStdDev(in.mat(), mean, deviation);
                      pair[0] = static_cast<float>(mean[0]); pair[1] = static_cast<float>(deviation[0]))
           },
           {.relative = 1e-6, .type = weft::DataType::F32});

    const Image<float> floats(width, height);
    weft::Coordinates2DArray lows(1);
    weft::Coordinates2DArray highs(1);
    const Buffer extremes(2 * sizeof(float) + 2 * sizeof(weft::Coordinates2D));
    auto* const values = extremes.data<float>();
    auto* const places = extremes.data<weft::Coordinates2D>() + 1;
    const auto find = kernel<weft::MinMaxLocationKernel>(&floats.tensor, values, values + 1, &lows, &highs);
    const auto first_places = [&] {
        find();
        places[0] = lows.at(0);
        places[1] = highs.at(0);
    };
    images("minimum and maximum f32, with locations", extremes, 4 * pixels, ties_with_peers, first_places, {
        OPENCV(double low = 0; double high = 0; cv::Point a; cv::Point b;
               cv::minMaxLoc(floats.mat(), &low, &high, &a, &b); values[0] = static_cast<float>(low);
               values[1] = static_cast<float>(high); places[0] = {a.x, a.y}; places[1] = {b.x, b.y})
    });

    Image<float> row(width, 1);
    Image<float> column(1, height);
    Image<std::int32_t> indices(1, height);
    const Tolerance in_any_order{.absolute = 1e-3, .type = weft::DataType::F32};
    images("sum of each row f32", column.buffer, 4 * pixels, ties_with_peers,
           kernel<weft::ReductionKernel>(&floats.tensor, &column.tensor, 0U, ReductionOperation::SUM),
           {OPENCV(cv::reduce(floats.mat(), column.mat(), 1, cv::REDUCE_SUM))}, in_any_order);
    images("mean of each column f32", row.buffer, 4 * pixels, ties_with_peers,
           kernel<weft::ReductionKernel>(&floats.tensor, &row.tensor, 1U, ReductionOperation::MEAN_SUM),
           {OPENCV(cv::reduce(floats.mat(), row.mat(), 0, cv::REDUCE_AVG))}, in_any_order);
    images("arg-max of each row f32", indices.buffer, 4 * pixels, ties_with_peers,
           kernel<weft::ReductionKernel>(&floats.tensor, &indices.tensor, 0U, ReductionOperation::ARG_IDX_MAX),
           {OPENCV(cv::reduceArgMax(floats.mat(), indices.mat(), 1))});
}

} // namespace

void image_contests() {
    headline_filters();
    gradients();
    other_filters();
    histograms();
    whole_image();
}

} // namespace bench
