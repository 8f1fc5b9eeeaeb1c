#include "operation.hpp"

namespace bench::operations {

void generator_cases() {
    auto bytes = image<uint8_t>();
    auto reals = image<float>();
    Operation("fill u8")
        .of<weft::FillKernel>(bytes, weft::PixelValue(uint8_t{7}))
        .beside({OPENCV(bytes.mat() = cv::Scalar(7)), EIGEN(bytes.array().setConstant(7))});
    Operation("fill f32")
        .of<weft::FillKernel>(reals, weft::PixelValue(1.5F))
        .beside({OPENCV(reals.mat() = cv::Scalar(1.5)), EIGEN(reals.array().setConstant(1.5F))});

    Image<float> ramp(count, 1);
    Image<int32_t> indices(count, 1);
    Operation("range f32")
        .of<weft::RangeKernel>(ramp, 0.0F, count * 0.5F, 0.5F)
        .beside({EIGEN(ramp.array().setLinSpaced(0, (count - 1) * 0.5F))});
    Operation("range s32")
        .of<weft::RangeKernel>(indices, 0.0F, float{count})
        .beside({EIGEN(indices.array().setLinSpaced(0, count - 1))});
}

} // namespace bench::operations
