#pragma once

#include <weft/runtime.hpp>

// One declaration for each name: a using-directive would bring `View` and the rest into users' code.
namespace arm_compute {

using weft::ACL_DST;
using weft::ACL_DST_0;
using weft::ACL_DST_1;
using weft::ACL_DST_2;
using weft::ACL_INT;
using weft::ACL_INT_0;
using weft::ACL_INT_1;
using weft::ACL_INT_2;
using weft::ACL_INT_3;
using weft::ACL_SRC;
using weft::ACL_SRC_0;
using weft::ACL_SRC_1;
using weft::ACL_SRC_2;
using weft::ACL_SRC_3;
using weft::ACL_SRC_4;
using weft::ACL_SRC_5;
using weft::ACL_SRC_DST;
using weft::ACL_SRC_VEC;
using weft::ACL_UNKNOWN;
using weft::ActivationLayerInfo;
using weft::Allocator;
using weft::auto_init_if_empty;
using weft::BiStrides;
using weft::BlobLifetimeManager;
using weft::BorderMode;
using weft::BorderSize;
using weft::calculate_max_window;
using weft::Channel;
using weft::ComparisonOperation;
using weft::ConvertPolicy;
using weft::Coordinates;
using weft::Coordinates2D;
using weft::Coordinates2DArray;
using weft::CPPScheduler;
using weft::CPUInfo;
using weft::data_size_from_type;
using weft::DataLayout;
using weft::DataLayoutDimension;
using weft::DataType;
using weft::DimensionRoundingType;
using weft::Dimensions;
using weft::Distribution1D;
using weft::ErrorCode;
using weft::execute_window_loop;
using weft::Format;
using weft::FullyConnectedLayerInfo;
using weft::FuseBatchNormalizationType;
using weft::GEMMInfo;
using weft::GEMMLowpOutputStageInfo;
using weft::GEMMLowpOutputStageType;
using weft::get_data_layout_dimension_index;
using weft::IAllocator;
using weft::ICPPKernel;
using weft::IDistribution1D;
using weft::IFunction;
using weft::IImage;
using weft::IKernel;
using weft::ILifetimeManager;
using weft::ILut;
using weft::Image;
using weft::IMemoryGroup;
using weft::IMemoryManager;
using weft::IMemoryRegion;
using weft::IMultiImage;
using weft::InterpolationPolicy;
using weft::IPoolManager;
using weft::IPyramid;
using weft::is_data_type_quantized;
using weft::IScheduler;
using weft::ITensor;
using weft::ITensorInfo;
using weft::ITensorPack;
using weft::Iterator;
using weft::IWeightsManager;
using weft::Lut;
using weft::MagnitudeType;
using weft::MatrixPattern;
using weft::MAX_DIMS;
using weft::MemoryGroup;
using weft::MemoryGroupResourceScope;
using weft::MemoryManagerOnDemand;
using weft::MultiImage;
using weft::MultiImageInfo;
using weft::Multiples;
using weft::NonLinearFilterFunction;
using weft::NormalizationLayerInfo;
using weft::NormType;
using weft::OffsetLifetimeManager;
using weft::PaddingInfo;
using weft::PaddingList;
using weft::PaddingMode;
using weft::PaddingSize;
using weft::PadStrideInfo;
using weft::PermutationVector;
using weft::PhaseType;
using weft::PixelValue;
using weft::PoolingLayerInfo;
using weft::PoolingType;
using weft::PoolManager;
using weft::Pyramid;
using weft::PyramidInfo;
using weft::QuantizationInfo;
using weft::ReductionOperation;
using weft::RoundingPolicy;
using weft::SamplingPolicy;
using weft::SCALE_PYRAMID_HALF;
using weft::SCALE_PYRAMID_ORB;
using weft::ScaleKernelInfo;
using weft::Scheduler;
using weft::SingleThreadScheduler;
using weft::Size2D;
using weft::Status;
using weft::Steps;
using weft::Strides;
using weft::SubTensor;
using weft::Tensor;
using weft::TensorAllocator;
using weft::TensorInfo;
using weft::TensorShape;
using weft::TensorType;
using weft::ThreadInfo;
using weft::ThresholdKernelInfo;
using weft::ThresholdType;
using weft::UniformQuantizationInfo;
using weft::ValidRegion;
using weft::Window;

using ICoordinates2DArray = weft::Coordinates2DArray;
using IDistribution = weft::IDistribution1D;
using INEKernel = weft::ICPPKernel;
using ITensorAllocator = weft::TensorAllocator;
using NEScheduler = weft::Scheduler;

// For users' own kernels. None of weft's takes these.
enum class ArithmeticOperation { ADD, SUB, DIV, MIN, MAX, SQUARED_DIFF, POWER, PRELU };
enum class ElementWiseUnary { RSQRT, EXP, NEG, LOG, ABS, SIN, ROUND, LOGICAL_NOT };
inline constexpr std::uint8_t CONSTANT_BORDER_VALUE = 199;

/// A box in an image, and what was found there.
struct DetectionWindow {
    std::uint16_t x = 0;
    std::uint16_t y = 0;
    std::uint16_t width = 0;
    std::uint16_t height = 0;
    std::uint16_t idx_class = 0;
    float score = 0;
};

} // namespace arm_compute
