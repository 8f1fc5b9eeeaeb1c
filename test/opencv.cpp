#include "support/doctest.hpp"

#include <weft/runtime.hpp>

#include <opencv2/imgproc.hpp>

using namespace weft;

namespace {

Tensor borrowed(const cv::Mat& image) {
    Tensor tensor;
    tensor.allocator()->init(
        TensorInfo({image.cols, image.rows}, static_cast<std::size_t>(image.channels()), DataType::U8));
    REQUIRE(tensor.allocator()->import_memory(image.data));
    return tensor;
}

template <class Kernel, class... Arguments>
bool gives(const cv::Mat& expected, const cv::Mat& image, const Arguments&... arguments) {
    const cv::Mat result(image.size(), image.type());
    const Tensor input = borrowed(image);
    Tensor output = borrowed(result);
    Function<Kernel> function;
    function.configure(&input, &output, arguments...);
    function.run();
    return cv::norm(result, expected, cv::NORM_INF) == 0;
}

void compare(const cv::Mat& image, BorderMode mode, int border) {
    constexpr std::uint8_t zero = 0;
    const FilterOptions nearest(RoundingPolicy::TO_NEAREST_UP);
    cv::Mat expected;
    cv::blur(image, expected, {3, 3}, {-1, -1}, border);
    CHECK(gives<Box3x3Kernel>(expected, image, mode, zero, nearest));
    cv::GaussianBlur(image, expected, {3, 3}, 0, 0, border);
    CHECK(gives<Gaussian3x3Kernel>(expected, image, mode, zero, nearest));
    cv::GaussianBlur(image, expected, {5, 5}, 0, 0, border);
    CHECK(gives<Gaussian5x5Kernel>(expected, image, mode, zero, nearest));
    cv::morphologyEx(image, expected, cv::MORPH_CLOSE, cv::Mat::ones(4, 7, CV_8U), {-1, -1}, 1, border,
                     cv::Scalar::all(0));
    CHECK(gives<MorphologyKernel>(expected, image, Morphology::close, 7U, 4U, mode));
}

} // namespace

TEST_CASE("rounded blurs and morphology give OpenCV's bits") {
    for (const int channels : {1, 3, 4}) {
        for (const cv::Size& size : {cv::Size(5, 6), cv::Size(333, 71)}) {
            cv::Mat image(size, CV_8UC(channels));
            cv::RNG(1).fill(image, cv::RNG::UNIFORM, 0, 256);
            compare(image, BorderMode::CONSTANT, cv::BORDER_CONSTANT);
            compare(image, BorderMode::REPLICATE, cv::BORDER_REPLICATE);
            compare(image, BorderMode::REFLECT_101, cv::BORDER_REFLECT_101);
        }
    }
}
