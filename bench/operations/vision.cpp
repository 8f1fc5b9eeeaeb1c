#include "operation.hpp"

#ifdef WITH_OPENCV
#include <opencv2/imgproc.hpp>
#endif

namespace bench::operations {
namespace {

void lookups() {
    const auto bytes = image<uint8_t>();
    auto out = image<uint8_t>();
    const weft::Lut table(256, DataType::U8);
    std::ranges::copy(Buffer(256).bytes(), table.buffer());
    Operation("table lookup u8")
        .of<weft::TableLookupKernel>(bytes, &table, out)
        .beside({OPENCV(cv::LUT(bytes.mat(), cv::Mat(1, 256, CV_8U, table.buffer()), out.mat()))});

    const auto shorts = image<int16_t>(-2048, 2047);
    auto wide = image<int16_t>();
    const weft::Lut long_table(4096, DataType::S16);
    Operation("table lookup s16, 4096 entries").of<weft::TableLookupKernel>(shorts, &long_table, wide).alone();
}

void accumulators() {
    // Never 0, or a float average would decay into subnormals as the same frame comes again and again.
    const auto frame = image<uint8_t>(1, 255);
    auto sum = image<int16_t>(0, 10000);
    auto squares = image<int16_t>(0, 10000);
    auto mean = image<float>(0, 255);
    auto byte_mean = image<uint8_t>();
    Operation("accumulate u8 to s16")
        .of<weft::AccumulateKernel>(frame, sum)
        .accumulating()
        .beside(
            {OPENCV(cv::add(sum.mat(), frame.mat(), sum.mat(), cv::noArray(), CV_16S)),
             EIGEN(sum.array() = (sum.array().cast<int>() + frame.array().cast<int>()).min(32767).cast<int16_t>())});
    Operation("accumulate squared u8 to s16")
        .of<weft::AccumulateSquaredKernel>(frame, 4U, squares)
        .accumulating()
        .beside(
            {EIGEN(squares.array() = (squares.array().cast<int>() + frame.array().cast<int>().square().shiftRight<4>())
                                         .min(32767)
                                         .cast<int16_t>())});
    Operation("accumulate weighted u8", one_step)
        .of<weft::AccumulateWeightedKernel>(frame, 0.1F, byte_mean)
        .accumulating()
        .beside({OPENCV(cv::addWeighted(byte_mean.mat(), 0.9, frame.mat(), 0.1, 0, byte_mean.mat()))});
    Operation("accumulate weighted u8 to f32", last_bits)
        .of<weft::AccumulateWeightedKernel>(frame, 0.1F, mean)
        .accumulating()
        .beside({OPENCV(cv::accumulateWeighted(frame.mat(), mean.mat(), 0.1)),
                 EIGEN(mean.array() += (frame.array().cast<float>() - mean.array()) * 0.1F)});
}

void gradients() {
    // The range of a 3x3 Sobel filter.
    const auto gx = image<int16_t>(-1020, 1020);
    const auto gy = image<int16_t>(-1020, 1020);
    auto norm = image<int16_t>();
    auto angle = image<uint8_t>();
    // OpenCV has these only in floats.
    const auto x = image<float>();
    const auto y = image<float>();
    const auto real = image<float>();
    Operation("magnitude s16, L1 (Eigen does not saturate)")
        .of<weft::MagnitudeKernel>(gx, gy, norm, weft::MagnitudeType::L1NORM)
        .beside({EIGEN(norm.array() = gx.array().abs() + gy.array().abs())});
    Operation("magnitude s16, L2", one_step)
        .of<weft::MagnitudeKernel>(gx, gy, norm)
        .beside({OPENCV(gx.mat().convertTo(x.mat(), CV_32F), gy.mat().convertTo(y.mat(), CV_32F),
                        cv::magnitude(x.mat(), y.mat(), real.mat()), real.mat().convertTo(norm.mat(), CV_16S))});
    Operation("phase s16 to u8", {.absolute = 1, .period = 256})
        .of<weft::PhaseKernel>(gx, gy, angle)
        .beside({OPENCV(gx.mat().convertTo(x.mat(), CV_32F), gy.mat().convertTo(y.mat(), CV_32F),
                        cv::phase(x.mat(), y.mat(), real.mat(), true),
                        real.mat().convertTo(angle.mat(), CV_8U, 256.0 / 360))});
    Operation("phase s16 to u8, unsigned").of<weft::PhaseKernel>(gx, gy, angle, weft::PhaseType::UNSIGNED).alone();
}

} // namespace

void vision_cases() {
    lookups();
    accumulators();
    gradients();
}

} // namespace bench::operations
