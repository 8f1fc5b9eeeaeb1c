#include "entrants.hpp"
#include "frame.hpp"
#include "image.hpp"

#ifdef WITH_OPENCV
#include <opencv2/imgproc.hpp>
#endif

// Statistics of the wider types, under masks and in bins, and connected components, at 1080p.
namespace bench {
namespace {

using std::uint16_t;
using std::uint8_t;

constexpr Group statistics{"statistics"};
const Target level_with_opencv{"OpenCV", 1.05};

template <class T>
std::string of_type(const std::string& name) {
    return name + ", " + weft::to_string(weft::data_type_of<T>);
}

/// 12 bits of noise, or all of a byte.
template <class T>
Image<T> deep_noise() {
    return noise<T>(width, height, 0, sizeof(T) == 1 ? 255 : 4095);
}

template <class T>
void totals() {
    const Image<T> a = deep_noise<T>();
    const Image<T> b = deep_noise<T>();
    const Image<uint8_t> mask(width, height, Buffer::Content::mask);
    const Buffer result(8);
    std::array<double, 2> values{};
    // OpenCV adds some floats as floats.
    const auto contest = [&](const char* name, Index bytes, const Contest::Run& facade, const Contest::Run& typed_form,
                             const Peer& peer) {
        const auto published = [&](const Contest::Run& run) -> Contest::Run {
            return [&, run] { run(), std::ranges::copy(values, result.data<float>()); };
        };
        values = {};
        statistics(of_type<T>(name), result, bytes * pixels, level_with_opencv, published(facade),
                   {{"typed", published(typed_form)}, peer.second ? Peer(peer.first, published(peer.second)) : peer},
                   {.relative = 1e-4});
    };
    const auto take = [&](const auto& pair) {
        const auto [first, second] = pair.value;
        values = {static_cast<double>(first), static_cast<double>(second)};
    };
    double* const first = values.data();
    double* const second = first + 1;
    constexpr Index size = sizeof(T);
    contest(
        "sum", size, kernel<weft::SumKernel>(&a.tensor, first),
        [&] { *first = static_cast<double>(weft::sum(a.view).value); }, OPENCV(*first = cv::sum(a.mat())[0]));
    contest(
        "dot product", 2 * size, kernel<weft::DotKernel>(&a.tensor, &b.tensor, first),
        [&] { *first = static_cast<double>(weft::dot(a.view, b.view).value); }, OPENCV(*first = a.mat().dot(b.mat())));
    contest(
        "sum of squares", size, kernel<weft::SumOfSquaresKernel>(&a.tensor, first),
        [&] { *first = static_cast<double>(weft::sum_of_squares(a.view).value); },
        OPENCV(*first = cv::norm(a.mat(), cv::NORM_L2SQR)));
    contest(
        "mean and deviation", size, kernel<weft::MeanStdDevKernel>(&a.tensor, first, second),
        [&] { take(weft::mean_stddev(a.view)); },
        OPENCV(cv::meanStdDev(a.mat(), cv::Mat(1, 1, CV_64F, first), cv::Mat(1, 1, CV_64F, second))));
    contest(
        "mean and deviation under a mask", size + 1,
        kernel<weft::MeanStdDevKernel>(&a.tensor, first, second, &mask.tensor),
        [&] { take(weft::mean_stddev(a.view, mask.view)); },
        OPENCV(cv::meanStdDev(a.mat(), cv::Mat(1, 1, CV_64F, first), cv::Mat(1, 1, CV_64F, second), mask.mat())));
    contest(
        "minimum and maximum", size, kernel<weft::MinMaxKernel>(&a.tensor, first, second),
        [&] { take(weft::min_max(a.view)); }, OPENCV(cv::minMaxIdx(a.mat(), first, second)));
    contest(
        "minimum and maximum under a mask", size + 1,
        kernel<weft::MinMaxKernel>(&a.tensor, first, second, &mask.tensor),
        [&] { take(weft::min_max(a.view, mask.view)); },
        OPENCV(cv::minMaxIdx(a.mat(), first, second, nullptr, nullptr, mask.mat())));
}

template <class T>
void binned(int bins) {
    const Image<T> image = deep_noise<T>();
    std::vector<std::uint64_t> counts(static_cast<std::size_t>(bins));
    const Buffer result(Index{4} * bins);
    constexpr weft::ValueRange range{0, 4096};
    const auto count = kernel<weft::HistogramKernel>(&image.tensor, std::span(counts), range);
    const auto publish = [&] { std::ranges::copy(counts, result.data<float>()); };
    statistics(of_type<T>("histogram of " + std::to_string(bins) + " bins"), result, Index{sizeof(T)} * pixels,
               level_with_opencv, [&] { count(), publish(); },
               {{"typed", [&] { weft::histogram(image.view, counts, range).throw_if_error(), publish(); }},
                OPENCV(cv::calcHist(std::vector{image.mat()}, {0}, {}, cv::Mat(bins, 1, CV_32F, result.data()), {bins},
                                    {0, 4096}))});
}

/// With the threshold applied, since OpenCV does both.
template <class T>
void otsu() {
    const Image<T> image = deep_noise<T>();
    Image<T> out(width, height);
    const auto facade = [&] {
        double level = 0;
        weft::OtsuThresholdKernel::run_once(&image.tensor, &level).throw_if_error();
        kernel<weft::ThresholdKernel>(&image.tensor, &out.tensor, weft::ThresholdKernelInfo(level, 0, 255))();
    };
    const auto in_types = [&] {
        weft::assign(out.view, weft::threshold(image.view, weft::otsu_threshold(image.view).value, 255, 0))
            .throw_if_error();
    };
    statistics(of_type<T>("Otsu's threshold"), out.buffer, 3 * Index{sizeof(T)} * pixels, level_with_opencv, facade,
               {{"typed", in_types}, OPENCV(cv::threshold(image.mat(), out.mat(), 0, 255, cv::THRESH_OTSU))});
}

void along_axes() {
    using weft::ReductionOperation;
    const Image<uint16_t> image = deep_noise<uint16_t>();
    Image<uint16_t> row(width, 1);
    statistics("maximum of each column, U16", row.buffer, 2 * pixels, level_with_opencv,
               kernel<weft::ReductionKernel>(&image.tensor, &row.tensor, 1U, ReductionOperation::MAX),
               {typed(row.view, weft::reduce<1, ReductionOperation::MAX>(image.view)),
                OPENCV(cv::reduce(image.mat(), row.mat(), 0, cv::REDUCE_MAX))});
    Image<uint16_t> column(1, height);
    statistics("maximum of each row, U16", column.buffer, 2 * pixels, level_with_opencv,
               kernel<weft::ReductionKernel>(&image.tensor, &column.tensor, 0U, ReductionOperation::MAX),
               {typed(column.view, weft::reduce<0, ReductionOperation::MAX>(image.view)),
                OPENCV(cv::reduce(image.mat(), column.mat(), 1, cv::REDUCE_MAX))});
    const Picture<uint16_t> colours(3, width, height);
    Picture<uint16_t> mean(3, 1, 1);
    statistics("mean of each of 3 channels, U16", mean.flat.buffer, 6 * pixels, level_with_opencv,
               kernel<weft::ReductionKernel>(&colours.tensor, &mean.tensor, weft::Coordinates(1, 2),
                                             ReductionOperation::MEAN_SUM),
               {typed(mean.view, weft::reduce<weft::AxisSet{1, 2}, ReductionOperation::MEAN_SUM>(colours.view)),
                OPENCV(mean.mat() = cv::mean(colours.mat()))},
               {.absolute = 1, .type = weft::DataType::U16});
}

/// Of noise that is blurred by `sigma`, if that is not 0. OpenCV numbers them in another order, so their count is
/// compared.
void components(const std::string& name, double sigma, weft::Connectivity connectivity) {
    const Image<uint8_t> speckle(width, height);
    const Image<uint8_t> image(width, height);
    (sigma == 0 ? weft::assign(image.view, speckle.view > 127)
                : weft::assign(image.view, weft::gaussian_blur(speckle.view, weft::Sigma{sigma}) > 128))
        .throw_if_error();
    Image<std::int32_t> labels(width, height);
    std::vector<weft::ConnectedComponent> listed(weft::connected_components(image.view, {}, connectivity).value);
    const Buffer result(8);
    auto* const found = result.data<std::size_t>();
#ifdef WITH_OPENCV
    cv::Mat boxes;
    cv::Mat centres;
#endif
    statistics(
        "labelled components " + name, result, 5 * pixels, level_with_opencv,
        kernel<weft::ConnectedComponentsKernel>(&image.tensor, std::span(listed), found, connectivity, &labels.tensor),
        {{"typed", [&] { *found = weft::label_components(labels.view, image.view, listed, connectivity).value; }},
         OPENCV(*found = static_cast<std::size_t>(
                    cv::connectedComponentsWithStats(image.mat(), labels.mat(), boxes, centres,
                                                     connectivity == weft::Connectivity::four ? 4 : 8) -
                    1))});
}

} // namespace

void statistics_contests() {
    totals<uint8_t>();
    totals<uint16_t>();
    totals<float>();
    binned<uint16_t>(4096);
    binned<float>(256);
    otsu<uint8_t>();
    otsu<uint16_t>();
    along_axes();
    components("of blobs", 4, weft::Connectivity::eight);
    components("of noise", 0, weft::Connectivity::eight);
    components("of noise, by sides only", 0, weft::Connectivity::four);
}

} // namespace bench
