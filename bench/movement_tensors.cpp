// Data movement on a network's tensors. Names give shapes with axis 0 first.

#include "movement.hpp"

#include <algorithm>
#include <random>

namespace bench::movement {
namespace {

using weft::Coordinates;
using weft::DataLayout;
using weft::DataType;
using weft::PaddingList;
using weft::Size2D;

TensorInfo f32(const weft::TensorShape& shape) { return {shape, 1, DataType::F32}; }

Integers random_indices(std::size_t count, unsigned below) {
    Integers indices{std::vector<std::int32_t>(count)};
    std::ranges::generate(indices.values, [random = std::minstd_rand(below), below]() mutable {
        return static_cast<std::int32_t>(random() % below);
    });
    return indices;
}

/// Square feature maps of one type in one layout. Those of U8 have four times the batch, so the bytes are the same.
struct Features {
    TensorInfo operator()(int side, int channels, int batch = 1) const {
        const int images = type == DataType::U8 ? 4 * batch : batch;
        return {is_planar() ? weft::TensorShape(side, side, channels, images)
                            : weft::TensorShape(channels, side, side, images),
                1, type, layout};
    }

    bool is_planar() const { return layout == DataLayout::NCHW; }

    Movement named(const std::string& name, Limit in_nchw, Limit in_nhwc) const {
        return {name + (type == DataType::U8 ? " u8" : " f32") + (is_planar() ? " NCHW" : " NHWC"),
                is_planar() ? in_nchw : in_nhwc};
    }

    DataType type;
    DataLayout layout;
};

void blocks(const Features& maps) {
    maps.named("depth to space", short_runs, long_runs)
        .of<weft::DepthToSpaceKernel>(maps(56, 256), Output(), 2)
        .alone();
    maps.named("depth to space by 3 to 3 channels", short_runs, short_runs)
        .of<weft::DepthToSpaceKernel>(maps(160, 27), Output(), 3)
        .alone();
    maps.named("space to depth", short_runs, long_runs)
        .of<weft::SpaceToDepthKernel>(maps(112, 64), Output(), 2)
        .alone();
    maps.named("space to depth of 3 channels", short_runs, short_runs)
        .of<weft::SpaceToDepthKernel>(maps(640, 3), Output(), 2)
        .alone();
    maps.named("batch to space", short_runs, long_runs)
        .of<weft::BatchToSpaceKernel>(maps(56, 64, 4), 2, 2, Output())
        .alone();
    maps.named("space to batch, padded", short_runs, long_runs)
        .of<weft::SpaceToBatchKernel>(maps(112, 64), 2, 2, Size2D(2, 2), Size2D(2, 2), Output())
        .alone();
    maps.named("channel shuffle", long_runs, short_runs)
        .of<weft::ChannelShuffleKernel>(maps(56, 232), Output(), 2U)
        .alone();
}

void whole_maps(const Features& maps) {
    const bool planar = maps.is_planar();
    const PaddingList ring = planar ? PaddingList{{1, 1}, {1, 1}} : PaddingList{{0, 0}, {1, 1}, {1, 1}};
    const auto other_layout = planar ? weft::PermutationVector(2, 0, 1) : weft::PermutationVector(1, 2, 0);
    maps.named("concatenate channels", long_runs, long_runs)
        .of<weft::ConcatenateKernel>(Inputs{3, maps(56, 64)}, Output(), std::size_t{planar ? 2U : 0U})
        .alone();
    maps.named("half of the channels", long_runs, long_runs)
        .of<weft::SliceKernel>(maps(56, 256), Output(), planar ? Coordinates(0, 0, 128) : Coordinates(128),
                               Coordinates())
        .reading(0.5)
        .alone();
    maps.named("pad by 1", long_runs, long_runs).of<weft::PadKernel>(maps(112, 64), Output(), ring).alone();
    maps.named("permute from", short_runs, short_runs)
        .of<weft::PermuteKernel>(maps(112, 64), Output(), other_layout)
        .alone();
}

void matrices() {
    const TensorInfo matrix = f32({1000, 1000});
    Movement("copy f32", long_runs).of<weft::CopyKernel>(matrix, Output()).alone();
    Movement("reshape f32", long_runs).of<weft::ReshapeKernel>(matrix, Output{f32({250, 40, 100})}).alone();
    Movement("transpose f32", short_runs).of<weft::TransposeKernel>(matrix, Output()).alone();
    for (const int step : {2, 3, 4}) {
        Movement("x stride " + std::to_string(step) + " f32", short_runs)
            .of<weft::StridedSliceKernel>(matrix, Output(), Coordinates(), Coordinates(), Coordinates(step))
            .alone();
    }
    Movement("reverse axis 0 f32", short_runs)
        .of<weft::ReverseKernel>(matrix, Output(), Integers{{0}})
        .beside(OPENCV_DOES(cv::flip(in[0], out[0], 1)));
    Movement("reverse axis 1 f32", long_runs)
        .of<weft::ReverseKernel>(matrix, Output(), Integers{{1}})
        .beside(OPENCV_DOES(cv::flip(in[0], out[0], 0)));
    Movement("gather rows of 256 f32", long_runs)
        .of<weft::GatherKernel>(f32({256, 8000}), random_indices(2000, 8000), Output(), 1)
        .reading(0.25)
        .alone();
    Movement("gather single f32", no_limit)
        .of<weft::GatherKernel>(matrix, random_indices(1000, 1000), Output(), 0)
        .alone();
}

void repeats_and_joins() {
    const auto codes = [](int channels, float scale) {
        return TensorInfo({56, 56, channels}, 1, DataType::QASYMM8, weft::QuantizationInfo(scale, 120));
    };
    Movement("tile (500,500) twice each way f32", long_runs)
        .of<weft::TileKernel>(f32({500, 500}), Output(), weft::Multiples{2, 2})
        .alone();
    Movement("tile (1,16000) 64 times f32", short_runs)
        .of<weft::TileKernel>(f32({1, 16000}), Output(), weft::Multiples{64})
        .alone();
    Movement("stack 8 of (224,224,3) f32", long_runs)
        .of<weft::StackKernel>(Inputs{8, f32({224, 224, 3})}, 3, Output())
        .alone();
    Movement("concatenate requantising qa8", long_runs)
        .of<weft::ConcatenateKernel>(Inputs{2, codes(256, 0.05F)}, Output{codes(512, 0.07F)}, std::size_t{2})
        .alone();
}

} // namespace

void tensor_cases() {
    for (const DataType type : {DataType::F32, DataType::U8}) {
        for (const DataLayout layout : {DataLayout::NCHW, DataLayout::NHWC}) {
            blocks({type, layout});
            whole_maps({type, layout});
        }
    }
    matrices();
    repeats_and_joins();
}

} // namespace bench::movement
