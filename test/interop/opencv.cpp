#include "../support/tensors.hpp"
#include "inspection.hpp"

#include <weft/interop/opencv.hpp>
#include <weft/weft.hpp>

#include <opencv2/imgproc.hpp>

using namespace weft;
using std::uint8_t;
using test::error_from;
using test::mentions;

namespace {

template <class Kernel, class... Arguments>
bool gives(const cv::Mat& expected, const cv::Mat& image, const Arguments&... arguments) {
    const cv::Mat result(image.size(), image.type());
    const Tensor input = tensor_of(image);
    Tensor output = tensor_of(result);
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
    // cv::morphologyEx does not mirror an even mask for its second pass, and so moves the picture.
    const cv::Mat mask = cv::Mat::ones(4, 7, CV_8U);
    cv::Mat dilated;
    cv::dilate(image, dilated, mask, {3, 2}, 1, border, cv::Scalar::all(0));
    const int second_border = border == cv::BORDER_REFLECT_101 ? cv::BORDER_REPLICATE : border;
    cv::erode(dilated, expected, mask, {3, 1}, 1, second_border, cv::Scalar::all(0));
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

TEST_CASE("a region of a matrix is written in place, through either layer") {
    cv::Mat photo(20, 30, CV_8UC3);
    cv::RNG(2).fill(photo, cv::RNG::UNIFORM, 0, 256);
    const cv::Rect from(1, 2, 11, 7);
    const cv::Rect to(15, 10, 11, 7);
    cv::Mat expected = photo.clone();

    cv::cvtColor(photo(from), expected(to), cv::COLOR_BGR2RGB);
    REQUIRE(assign(view_of<uint8_t>(photo(to)), reverse<0>(view_of<const uint8_t>(photo(from)))));
    CHECK(cv::norm(photo, expected, cv::NORM_INF) == 0);

    cv::flip(photo(from), expected(to), 1);
    const Tensor input = tensor_of(photo(from));
    Tensor output = tensor_of(photo(to));
    Function<TurnKernel> flip;
    flip.configure(&input, &output, Turn::flip_horizontal);
    flip.run();
    CHECK(cv::norm(photo, expected, cv::NORM_INF) == 0);
    CHECK(view_of<Rgb888, 2>(photo(to))(4, 3).g == photo.at<cv::Vec3b>(13, 19)[1]);
}

TEST_CASE("matrices of any type and rank have their axes reversed") {
    const cv::Mat blob(std::vector{2, 3, 4, 5}, CV_32F);
    CHECK(view_of<float, 4>(blob).extents() == Extents(5, 4, 3, 2));
    CHECK(&view_of<float, 4>(blob)(4, 3, 2, 1) == &blob.at<float>(cv::Vec4i(1, 2, 3, 4)));
    const cv::Mat plane(2, 5, CV_32F);
    const cv::Mat_<cv::Vec2f> pairs(2, 5);
    CHECK(view_of<float>(plane).extents() == Extents(1, 5, 2));
    CHECK(view_of<std::complex<float>>(pairs).extents() == Extents(5, 2));
    CHECK(mat_of(view_of<std::complex<float>>(pairs)).size() == pairs.size());
    for (const auto& [type, name] : {std::pair(CV_8S, "S8"),
                                     {CV_16U, "U16"},
                                     {CV_16S, "S16"},
                                     {CV_32S, "S32"},
                                     {CV_64F, "F64"},
                                     {CV_16F, "F16"}}) {
        const cv::Mat image(2, 5, type);
        CHECK(to_string(*tensor_of(image).info()) == std::string(name) + " (5,2) NCHW");
    }
}

TEST_CASE("a matrix of another type is refused by name") {
    const cv::Mat floats(2, 5, CV_32FC3, cv::Scalar::all(1));
    CHECK(assign(view_of<uint8_t>(floats), 0).error_description() ==
          "assign: in the output, the array holds F32; wanted U8");
    CHECK(cv::sum(floats)[0] == 10);
    CHECK(mentions(view_of<float, 2>(floats).status().error_description(), "3 channels", "wanted 1"));
    CHECK(mentions(view_of<uint8_t>(cv::Mat()).status().error_description(), "empty"));
    CHECK(mentions(error_from([] { tensor_of(cv::Mat()); }), "tensor_of", "empty"));
    CHECK(mentions(view_of<float>(floats.clone()).status().error_description(), "temporary"));
}

TEST_CASE("a view becomes a matrix if its rows are contiguous") {
    std::array<std::int16_t, 24> values{};
    const View<std::int16_t, 3> image(values.data(), {2, 4, 3});
    mat_of(crop(image, {0, 1, 1}, {2, 2, 2})).setTo(cv::Scalar(1, 2));
    CHECK(values ==
          std::array<std::int16_t, 24>{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 1, 2, 0, 0, 0, 0, 1, 2, 1, 2, 0, 0});
    CHECK(mat_of(View<const ComplexInt16, 2>(reinterpret_cast<const ComplexInt16*>(values.data()), {4, 3})).type() ==
          CV_16SC2);
    CHECK(mentions(error_from([&] { mat_of(at<0>(image, 1)); }), "mat_of", "(4,3) by (4,16) bytes"));
    CHECK(mentions(error_from([&] { mat_of(reverse<2>(image)); }), "-16"));
    CHECK(mentions(error_from([&] { mat_of(slice<0>(image, 0, 9)); }), "up to 9"));
}

TEST_CASE("a tensor keeps a temporary's pixels, and then lets them go") {
    const auto load = [] { return cv::Mat(20, 30, CV_8U, cv::Scalar(7)); };
    const Tensor whole = tensor_of(load());
    const Tensor region = tensor_of(load()(cv::Rect(2, 3, 5, 4)));
    const cv::Mat next(20, 30, CV_8U, cv::Scalar(9));
    CHECK(cv::sum(mat_of(view_of<const uint8_t, 2>(whole)))[0] == 7 * 600);
    CHECK(cv::sum(mat_of(view_of<const uint8_t, 2>(region)))[0] == 7 * 20);

    Tensor shared = tensor_of(next(cv::Rect(2, 3, 5, 4)));
    CHECK(next.u->refcount == 2);
    shared.allocator()->free();
    CHECK(next.u->refcount == 1);
}

TEST_CASE("a matrix may hold codes, name its layout or have no rows") {
    const cv::Mat pixels(2, 5, CV_8UC3);
    CHECK(to_string(*tensor_of(pixels, DataType::QASYMM8, {0.5F, 128}).info()) ==
          "QASYMM8 (3,5,2) NHWC, scale 0.5, offset 128");
    const cv::Mat from_numpy(std::vector{6, 5, 3}, CV_8U);
    CHECK(tensor_of(from_numpy).info()->data_layout() == DataLayout::UNKNOWN);
    CHECK(tensor_of(from_numpy, DataLayout::NHWC).info()->data_layout() == DataLayout::NHWC);

    const cv::Mat no_rows(0, 5, CV_32F);
    CHECK(view_of<float, 2>(no_rows).extents() == Extents(5, 0));
    CHECK(assign(view_of<float, 2>(no_rows), 1.0F));
    CHECK(tensor_of(no_rows).info()->tensor_shape() == TensorShape(5, 0));
}

TEST_CASE("a matrix of one axis is a column before OpenCV 5, and then a row") {
    const cv::Mat line(std::vector{5}, CV_32F);
    CHECK(view_of<float, 2>(line).extents() == Extents(line.cols, line.rows));
    CHECK(view_of<float>(line).extents() == Extents(1, line.cols, line.rows));
    CHECK(&view_of<float, 2>(line)(line.cols - 1, line.rows - 1) == &line.at<float>(4));
    CHECK(tensor_of(line).info()->dimension(0) == static_cast<std::size_t>(line.cols));
}

#if CV_VERSION_MAJOR >= 5
TEST_CASE("OpenCV 5's ranks and depths") {
    const cv::Mat line(std::vector{5}, CV_32F);
    CHECK(view_of<float, 2>(line).extents() == Extents(5, 1));
    CHECK(view_of<float, 1>(line).extent(0) == 5);
    const cv::Mat scalar(0, nullptr, CV_32F, cv::Scalar(3));
    CHECK(view_of<float, 2>(scalar).extents() == Extents(1, 1));
    CHECK(test::values_of<float>(tensor_of(scalar)) == std::vector<float>{3});

    const auto round_trip = []<class T>(int depth, T /*element*/) {
        const cv::Mat image(2, 5, CV_MAKETYPE(depth, 3));
        CHECK(tensor_of(image).info()->data_type() == data_type_of<T>);
        return mat_of(view_of<T>(image)).type();
    };
    CHECK(round_trip(CV_16BF, BFloat16{}) == CV_16BFC3);
    CHECK(round_trip(CV_32U, std::uint32_t{}) == CV_32UC3);
    CHECK(round_trip(CV_64U, std::uint64_t{}) == CV_64UC3);
    CHECK(round_trip(CV_64S, std::int64_t{}) == CV_64SC3);
    CHECK(round_trip(CV_Bool, uint8_t{}) == CV_8UC3);
}
#endif

TEST_CASE("the example of inspection finds the blobs that OpenCV finds") {
    inspection::Shots shots = inspection::drawn_shots(720, 480);
    std::vector<ConnectedComponent> blobs(24);
    REQUIRE(inspection::Inspector(shots.dark, shots.flat).inspect(shots.raw, blobs) == blobs.size());
    inspection::OpenCvInspector peer(shots);
    peer.inspect();
    CHECK(peer.agrees_with(blobs));
}
