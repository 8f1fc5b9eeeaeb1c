#pragma once

// Arm Compute Library's names for the facade.

#include <weft/runtime.hpp>
#include <weft/runtime/acl_macros.hpp>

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
using weft::ACL_SRC_DST;
using weft::ACL_SRC_VEC;
using weft::ACL_UNKNOWN;
using weft::ActivationLayerInfo;
using weft::auto_init_if_empty;
using weft::BiStrides;
using weft::BorderSize;
using weft::calculate_max_window;
using weft::Channel;
using weft::ComparisonOperation;
using weft::ConvertPolicy;
using weft::Coordinates;
using weft::CPPScheduler;
using weft::CPUInfo;
using weft::data_size_from_type;
using weft::DataLayout;
using weft::DataType;
using weft::Dimensions;
using weft::ErrorCode;
using weft::execute_window_loop;
using weft::Format;
using weft::ICPPKernel;
using weft::IFunction;
using weft::IImage;
using weft::IKernel;
using weft::ILut;
using weft::Image;
using weft::IMultiImage;
using weft::is_data_type_quantized;
using weft::IScheduler;
using weft::ITensor;
using weft::ITensorInfo;
using weft::ITensorPack;
using weft::Iterator;
using weft::Lut;
using weft::MagnitudeType;
using weft::MAX_DIMS;
using weft::MultiImage;
using weft::MultiImageInfo;
using weft::Multiples;
using weft::PaddingInfo;
using weft::PaddingList;
using weft::PaddingMode;
using weft::PaddingSize;
using weft::PermutationVector;
using weft::PhaseType;
using weft::PixelValue;
using weft::QuantizationInfo;
using weft::RoundingPolicy;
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

using INEKernel = weft::ICPPKernel;
using NEScheduler = weft::Scheduler;

using NEAbsoluteDifferenceKernel = weft::AbsoluteDifferenceKernel;
using NEAccumulateKernel = weft::AccumulateKernel;
using NEAccumulateSquaredKernel = weft::AccumulateSquaredKernel;
using NEAccumulateWeightedKernel = weft::AccumulateWeightedKernel;
using NEActivationLayerKernel = weft::ActivationKernel;
using NEArithmeticAdditionKernel = weft::AdditionKernel;
using NEArithmeticSubtractionKernel = weft::SubtractionKernel;
using NEBatchToSpaceLayerKernel = weft::BatchToSpaceKernel;
using NEBitwiseAndKernel = weft::BitwiseAndKernel;
using NEBitwiseNotKernel = weft::BitwiseNotKernel;
using NEBitwiseOrKernel = weft::BitwiseOrKernel;
using NEBitwiseXorKernel = weft::BitwiseXorKernel;
using NEChannelCombineKernel = weft::ChannelCombineKernel;
using NEChannelExtractKernel = weft::ChannelExtractKernel;
using NEChannelShuffleLayerKernel = weft::ChannelShuffleKernel;
using NEComplexPixelWiseMultiplicationKernel = weft::ComplexPixelWiseMultiplicationKernel;
using NEConvertQuantizedSignednessKernel = weft::SignednessKernel;
using NECopyKernel = weft::CopyKernel;
using NEDepthConvertLayerKernel = weft::DepthConvertKernel;
using NEDepthToSpaceLayerKernel = weft::DepthToSpaceKernel;
using NEDequantizationLayerKernel = weft::DequantizationKernel;
using NEDivisionOperationKernel = weft::DivisionKernel;
using NEFloorKernel = weft::FloorKernel;
using NEGatherKernel = weft::GatherKernel;
using NEMemsetKernel = weft::FillKernel;
using NEPadLayerKernel = weft::PadKernel;
using NEPermuteKernel = weft::PermuteKernel;
using NEPixelWiseMultiplicationKernel = weft::MultiplicationKernel;
using NEPowerOperationKernel = weft::PowerKernel;
using NEQuantizationLayerKernel = weft::QuantizationKernel;
using NERangeKernel = weft::RangeKernel;
using NEReorgLayerKernel = weft::SpaceToDepthKernel;
using NEReshapeLayerKernel = weft::ReshapeKernel;
using NEReverseKernel = weft::ReverseKernel;
using NESelectKernel = weft::SelectKernel;
using NESpaceToBatchLayerKernel = weft::SpaceToBatchKernel;
using NESpaceToDepthLayerKernel = weft::SpaceToDepthKernel;
using NEStridedSliceKernel = weft::StridedSliceKernel;
using NETableLookupKernel = weft::TableLookupKernel;
using NEThresholdKernel = weft::ThresholdKernel;
using NETileKernel = weft::TileKernel;
using NETransposeKernel = weft::TransposeKernel;

using NEAbsLayer = weft::Function<weft::AbsoluteValueKernel>;
using NEAbsoluteDifference = weft::Function<weft::AbsoluteDifferenceKernel>;
using NEAccumulate = weft::Function<weft::AccumulateKernel>;
using NEAccumulateSquared = weft::Function<weft::AccumulateSquaredKernel>;
using NEAccumulateWeighted = weft::Function<weft::AccumulateWeightedKernel>;
using NEActivationLayer = weft::Function<weft::ActivationKernel>;
using NEArithmeticAddition = weft::Function<weft::AdditionKernel>;
using NEArithmeticSubtraction = weft::Function<weft::SubtractionKernel>;
using NEBatchToSpaceLayer = weft::Function<weft::BatchToSpaceKernel>;
using NEBitwiseAnd = weft::Function<weft::BitwiseAndKernel>;
using NEBitwiseNot = weft::Function<weft::BitwiseNotKernel>;
using NEBitwiseOr = weft::Function<weft::BitwiseOrKernel>;
using NEBitwiseXor = weft::Function<weft::BitwiseXorKernel>;
using NECast = weft::Function<weft::CastKernel>;
using NEChannelCombine = weft::Function<weft::ChannelCombineKernel>;
using NEChannelExtract = weft::Function<weft::ChannelExtractKernel>;
using NEChannelShuffleLayer = weft::Function<weft::ChannelShuffleKernel>;
using NEComplexPixelWiseMultiplication = weft::Function<weft::ComplexPixelWiseMultiplicationKernel>;
using NEConcatenateLayer = weft::Function<weft::ConcatenateKernel>;
using NECopy = weft::Function<weft::CopyKernel>;
using NEDepthConvertLayer = weft::Function<weft::DepthConvertKernel>;
using NEDepthToSpaceLayer = weft::Function<weft::DepthToSpaceKernel>;
using NEDequantizationLayer = weft::Function<weft::DequantizationKernel>;
using NEElementwiseComparison = weft::Function<weft::ComparisonKernel>;
using NEElementwiseDivision = weft::Function<weft::DivisionKernel>;
using NEElementwiseMax = weft::Function<weft::MaximumKernel>;
using NEElementwiseMin = weft::Function<weft::MinimumKernel>;
using NEElementwisePower = weft::Function<weft::PowerKernel>;
using NEElementwiseSquaredDiff = weft::Function<weft::SquaredDifferenceKernel>;
using NEExpLayer = weft::Function<weft::ExpKernel>;
using NEFill = weft::Function<weft::FillKernel>;
using NEFloor = weft::Function<weft::FloorKernel>;
using NEGather = weft::Function<weft::GatherKernel>;
using NELogicalAnd = weft::Function<weft::LogicalAndKernel>;
using NELogicalNot = weft::Function<weft::LogicalNotKernel>;
using NELogicalOr = weft::Function<weft::LogicalOrKernel>;
using NELogLayer = weft::Function<weft::LogKernel>;
using NEMagnitude = weft::Function<weft::MagnitudeKernel>;
using NENegLayer = weft::Function<weft::NegationKernel>;
using NEPadLayer = weft::Function<weft::PadKernel>;
using NEPermute = weft::Function<weft::PermuteKernel>;
using NEPhase = weft::Function<weft::PhaseKernel>;
using NEPixelWiseMultiplication = weft::Function<weft::MultiplicationKernel>;
using NEPReluLayer = weft::Function<weft::PReluKernel>;
using NEQuantizationLayer = weft::Function<weft::QuantizationKernel>;
using NERange = weft::Function<weft::RangeKernel>;
using NEReorgLayer = weft::Function<weft::SpaceToDepthKernel>;
using NEReshapeLayer = weft::Function<weft::ReshapeKernel>;
using NEReverse = weft::Function<weft::ReverseKernel>;
using NERoundLayer = weft::Function<weft::RoundKernel>;
using NERsqrtLayer = weft::Function<weft::RsqrtKernel>;
using NESelect = weft::Function<weft::SelectKernel>;
using NESinLayer = weft::Function<weft::SinKernel>;
using NESlice = weft::Function<weft::SliceKernel>;
using NESpaceToBatchLayer = weft::Function<weft::SpaceToBatchKernel>;
using NESpaceToDepthLayer = weft::Function<weft::SpaceToDepthKernel>;
using NEStackLayer = weft::Function<weft::StackKernel>;
using NEStridedSlice = weft::Function<weft::StridedSliceKernel>;
using NETableLookup = weft::Function<weft::TableLookupKernel>;
using NEThreshold = weft::Function<weft::ThresholdKernel>;
using NETile = weft::Function<weft::TileKernel>;
using NETranspose = weft::Function<weft::TransposeKernel>;

template <ComparisonOperation Operation>
using NEElementwiseComparisonStatic = weft::Function<weft::FixedComparisonKernel<Operation>>;
using NEEqual = NEElementwiseComparisonStatic<ComparisonOperation::Equal>;
using NENotEqual = NEElementwiseComparisonStatic<ComparisonOperation::NotEqual>;
using NEGreater = NEElementwiseComparisonStatic<ComparisonOperation::Greater>;
using NEGreaterEqual = NEElementwiseComparisonStatic<ComparisonOperation::GreaterEqual>;
using NELess = NEElementwiseComparisonStatic<ComparisonOperation::Less>;
using NELessEqual = NEElementwiseComparisonStatic<ComparisonOperation::LessEqual>;

/// Size i becomes what size perm[i] was.
inline void permute(TensorShape& shape, const PermutationVector& perm) {
    const TensorShape before = shape;
    for (std::size_t axis = 0; axis < perm.num_dimensions(); ++axis) {
        shape.set(axis, before[perm[axis]]);
    }
}

inline bool auto_init_if_empty(ITensorInfo& info, const TensorShape& shape, std::size_t channels, DataType type,
                               const QuantizationInfo& quantization = {}) {
    return auto_init_if_empty(info, TensorInfo(shape, channels, type, quantization));
}

namespace cpu::kernels {
using CpuPermuteKernel = weft::PermuteKernel;
} // namespace cpu::kernels

} // namespace arm_compute
