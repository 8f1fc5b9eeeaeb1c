#include "operation.hpp"

#ifdef WITH_OPENCV
#include <opencv2/imgproc.hpp>
#endif

namespace bench::operations {
namespace {

void bitwise() {
    const auto a = image<uint8_t>();
    const auto b = image<uint8_t>();
    auto out = image<uint8_t>();
    Operation("bitwise and u8")
        .of<weft::BitwiseAndKernel>(a, b, out)
        .beside({OPENCV(cv::bitwise_and(a.mat(), b.mat(), out.mat()))});
    Operation("bitwise or u8")
        .of<weft::BitwiseOrKernel>(a, b, out)
        .beside({OPENCV(cv::bitwise_or(a.mat(), b.mat(), out.mat()))});
    Operation("bitwise xor u8")
        .of<weft::BitwiseXorKernel>(a, b, out)
        .beside({OPENCV(cv::bitwise_xor(a.mat(), b.mat(), out.mat()))});
    Operation("bitwise not u8")
        .of<weft::BitwiseNotKernel>(a, out)
        .beside({OPENCV(cv::bitwise_not(a.mat(), out.mat()))});
}

void logical() {
    const Image<uint8_t> a(width, height, Buffer::Content::mask);
    const Image<uint8_t> b(width, height, Buffer::Content::mask);
    auto out = image<uint8_t>();
    Operation("logical and u8")
        .of<weft::LogicalAndKernel>(a, b, out)
        .beside({EIGEN(out.array() = a.array().min(b.array()).min(uint8_t{1}))});
    Operation("logical or u8")
        .of<weft::LogicalOrKernel>(a, b, out)
        .beside({EIGEN(out.array() = a.array().max(b.array()).min(uint8_t{1}))});
    Operation("logical not u8")
        .of<weft::LogicalNotKernel>(a, out)
        .beside({EIGEN(out.array() = (a.array() == 0).cast<uint8_t>()),
                 OPENCV(cv::threshold(a.mat(), out.mat(), 0, 1, cv::THRESH_BINARY_INV))});

    const auto x = image<int16_t>();
    const auto y = image<int16_t>();
    auto chosen = image<int16_t>();
    Operation("select s16")
        .of<weft::SelectKernel>(a, x, y, chosen)
        .beside({OPENCV(y.mat().copyTo(chosen.mat()), x.mat().copyTo(chosen.mat(), a.mat())),
                 EIGEN(chosen.array() = (a.array() != 0).select(x.array(), y.array()))});
}

void comparisons() {
    using enum weft::ComparisonOperation;
    using Limits = weft::ThresholdKernelInfo;
    const auto a = image<uint8_t>();
    const auto b = image<uint8_t>();
    const auto x = image<float>();
    const auto y = image<float>();
    auto out = image<uint8_t>();
    Operation("equal u8")
        .of<weft::ComparisonKernel>(a, b, out, Equal)
        .beside({OPENCV(cv::compare(a.mat(), b.mat(), out.mat(), cv::CMP_EQ)),
                 EIGEN(out.array() = (a.array() == b.array()).cast<uint8_t>() * 255)});
    Operation("greater f32")
        .of<weft::ComparisonKernel>(x, y, out, Greater)
        .beside({OPENCV(cv::compare(x.mat(), y.mat(), out.mat(), cv::CMP_GT)),
                 EIGEN(out.array() = (x.array() > y.array()).cast<uint8_t>() * 255)});
    Operation("threshold u8")
        .of<weft::ThresholdKernel>(a, out, Limits(100, 0, 255, weft::ThresholdType::BINARY, 0))
        .beside({OPENCV(cv::threshold(a.mat(), out.mat(), 100, 255, cv::THRESH_BINARY)),
                 OPENCV(cv::compare(a.mat(), 100, out.mat(), cv::CMP_GT))});
    Operation("threshold u8, range")
        .of<weft::ThresholdKernel>(a, out, Limits(50, 0, 255, weft::ThresholdType::RANGE, 200))
        .beside({OPENCV(cv::inRange(a.mat(), 50, 200, out.mat()))});
}

} // namespace

void logic_cases() {
    bitwise();
    logical();
    comparisons();
}

} // namespace bench::operations
