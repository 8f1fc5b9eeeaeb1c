#pragma once

#include <weft/acl/older_forms.hpp>

// ACL's names for the kernels, and for the functions that run them.
namespace arm_compute {

using CPPPermuteKernel = weft::PermuteKernel;
using CPPUpsampleKernel = weft::UpsampleKernel;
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
using NEBox3x3Kernel = weft::Box3x3Kernel;
using NEChannelCombineKernel = weft::ChannelCombineKernel;
using NEChannelExtractKernel = weft::ChannelExtractKernel;
using NEChannelShuffleLayerKernel = weft::ChannelShuffleKernel;
using NEColorConvertKernel = weft::ColorConvertKernel;
using NEComplexPixelWiseMultiplicationKernel = weft::ComplexPixelWiseMultiplicationKernel;
using NEConvertQuantizedSignednessKernel = weft::SignednessKernel;
using NEConvolutionRectangleKernel = weft::ConvolutionRectangleKernel;
using NECopyKernel = weft::CopyKernel;
using NECropKernel = weft::CropKernel;
using NECumulativeDistributionKernel = weft::CumulativeDistributionKernel;
using NEDepthConvertLayerKernel = weft::DepthConvertKernel;
using NEDepthToSpaceLayerKernel = weft::DepthToSpaceKernel;
using NEDequantizationLayerKernel = weft::DequantizationKernel;
using NEDerivativeKernel = weft::DerivativeKernel;
using NEDilateKernel = weft::DilateKernel;
using NEDivisionOperationKernel = weft::DivisionKernel;
using NEErodeKernel = weft::ErodeKernel;
using NEFillBorderKernel = weft::FillBorderKernel;
using NEFloorKernel = weft::FloorKernel;
using NEGatherKernel = weft::GatherKernel;
using NEGaussian3x3Kernel = weft::Gaussian3x3Kernel;
using NEHistogramKernel = weft::HistogramKernel;
using NEIntegralImageKernel = weft::IntegralImageKernel;
using NEMeanStdDevKernel = weft::MeanStdDevKernel;
using NEMedian3x3Kernel = weft::Median3x3Kernel;
using NEMemsetKernel = weft::FillKernel;
using NENonLinearFilterKernel = weft::NonLinearFilterKernel;
using NENonMaximaSuppression3x3Kernel = weft::NonMaximaSuppression3x3Kernel;
using NEPadLayerKernel = weft::PadKernel;
using NEPermuteKernel = weft::PermuteKernel;
using NEPixelWiseMultiplicationKernel = weft::MultiplicationKernel;
using NEPowerOperationKernel = weft::PowerKernel;
using NEQuantizationLayerKernel = weft::QuantizationKernel;
using NERangeKernel = weft::RangeKernel;
using NEReductionOperationKernel = weft::ReductionKernel;
using NEReorgLayerKernel = weft::SpaceToDepthKernel;
using NEReshapeLayerKernel = weft::ReshapeKernel;
using NEReverseKernel = weft::ReverseKernel;
using NEScharr3x3Kernel = weft::Scharr3x3Kernel;
using NESelectKernel = weft::SelectKernel;
using NESobel3x3Kernel = weft::Sobel3x3Kernel;
using NESpaceToBatchLayerKernel = weft::SpaceToBatchKernel;
using NESpaceToDepthLayerKernel = weft::SpaceToDepthKernel;
using NEStridedSliceKernel = weft::StridedSliceKernel;
using NETableLookupKernel = weft::TableLookupKernel;
using NEThresholdKernel = weft::ThresholdKernel;
using NETileKernel = weft::TileKernel;
using NETransposeKernel = weft::TransposeKernel;

using CPPPermute = weft::Function<weft::PermuteKernel>;
using CPPUpsample = weft::Function<weft::UpsampleKernel>;
using NEAbsLayer = weft::Function<weft::AbsoluteValueKernel>;
using NEAbsoluteDifference = weft::Function<weft::AbsoluteDifferenceKernel>;
using NEAccumulate = weft::Function<weft::AccumulateKernel>;
using NEAccumulateSquared = weft::Function<weft::AccumulateSquaredKernel>;
using NEAccumulateWeighted = weft::Function<weft::AccumulateWeightedKernel>;
using NEActivationLayer = weft::Function<weft::ActivationKernel>;
using NEArgMinMaxLayer = weft::Function<weft::ArgMinMaxKernel>;
using NEArithmeticAddition = weft::Function<weft::AdditionKernel>;
using NEArithmeticSubtraction = weft::Function<weft::SubtractionKernel>;
using NEBatchToSpaceLayer = weft::Function<weft::BatchToSpaceKernel>;
using NEBitwiseAnd = weft::Function<weft::BitwiseAndKernel>;
using NEBitwiseNot = weft::Function<weft::BitwiseNotKernel>;
using NEBitwiseOr = weft::Function<weft::BitwiseOrKernel>;
using NEBitwiseXor = weft::Function<weft::BitwiseXorKernel>;
using NEBox3x3 = weft::Function<weft::Box3x3Kernel>;
using NECast = weft::Function<weft::CastKernel>;
using NEChannelCombine = weft::Function<weft::ChannelCombineKernel>;
using NEChannelExtract = weft::Function<weft::ChannelExtractKernel>;
using NEChannelShuffleLayer = weft::Function<weft::ChannelShuffleKernel>;
using NEColorConvert = weft::Function<weft::ColorConvertKernel>;
using NEComplexPixelWiseMultiplication = weft::Function<weft::ComplexPixelWiseMultiplicationKernel>;
using NEConcatenateLayer = weft::Function<weft::ConcatenateKernel>;
using NEConvolutionRectangle = weft::Function<weft::ConvolutionRectangleKernel>;
using NECopy = weft::Function<weft::CopyKernel>;
using NECropResize = weft::Function<weft::CropResizeKernel>;
using NEDepthConvertLayer = weft::Function<weft::DepthConvertKernel>;
using NEDepthToSpaceLayer = weft::Function<weft::DepthToSpaceKernel>;
using NEDequantizationLayer = weft::Function<weft::DequantizationKernel>;
using NEDerivative = weft::Function<weft::DerivativeKernel>;
using NEDilate = weft::Function<weft::DilateKernel>;
using NEElementwiseComparison = weft::Function<weft::ComparisonKernel>;
using NEElementwiseDivision = weft::Function<weft::DivisionKernel>;
using NEElementwiseMax = weft::Function<weft::MaximumKernel>;
using NEElementwiseMin = weft::Function<weft::MinimumKernel>;
using NEElementwisePower = weft::Function<weft::PowerKernel>;
using NEElementwiseSquaredDiff = weft::Function<weft::SquaredDifferenceKernel>;
using NEEqualizeHistogram = weft::Function<weft::EqualizeHistogramKernel>;
using NEErode = weft::Function<weft::ErodeKernel>;
using NEExpLayer = weft::Function<weft::ExpKernel>;
using NEFill = weft::Function<weft::FillKernel>;
using NEFillBorder = weft::Function<weft::FillBorderKernel>;
using NEFloor = weft::Function<weft::FloorKernel>;
using NEGather = weft::Function<weft::GatherKernel>;
using NEGaussian3x3 = weft::Function<weft::Gaussian3x3Kernel>;
using NEGaussian5x5 = weft::Function<weft::Gaussian5x5Kernel>;
using NEGaussianPyramidHalf = weft::GaussianPyramid;
using NEGaussianPyramidOrb = weft::GaussianPyramid;
using NEHistogram = weft::Function<weft::HistogramKernel>;
using NEIntegralImage = weft::Function<weft::IntegralImageKernel>;
using NELaplacianPyramid = weft::LaplacianPyramid;
using NELaplacianReconstruct = weft::LaplacianReconstruct;
using NELogicalAnd = weft::Function<weft::LogicalAndKernel>;
using NELogicalNot = weft::Function<weft::LogicalNotKernel>;
using NELogicalOr = weft::Function<weft::LogicalOrKernel>;
using NELogLayer = weft::Function<weft::LogKernel>;
using NEMagnitude = weft::Function<weft::MagnitudeKernel>;
using NEMeanStdDev = weft::Function<weft::MeanStdDevKernel>;
using NEMedian3x3 = weft::Function<weft::Median3x3Kernel>;
using NEMinMaxLocation = weft::Function<weft::MinMaxLocationKernel>;
using NENegLayer = weft::Function<weft::NegationKernel>;
using NENonLinearFilter = weft::Function<weft::NonLinearFilterKernel>;
using NENonMaximaSuppression3x3 = weft::Function<weft::NonMaximaSuppression3x3Kernel>;
using NEPadLayer = weft::Function<weft::PadKernel>;
using NEPermute = weft::Function<weft::PermuteKernel>;
using NEPhase = weft::Function<weft::PhaseKernel>;
using NEPixelWiseMultiplication = weft::Function<weft::MultiplicationKernel>;
using NEPReluLayer = weft::Function<weft::PReluKernel>;
using NEQuantizationLayer = weft::Function<weft::QuantizationKernel>;
using NERange = weft::Function<weft::RangeKernel>;
using NEReduceMean = weft::Function<weft::ReduceMeanKernel>;
using NEReductionOperation = weft::Function<weft::ReductionKernel>;
using NERemap = weft::Function<weft::RemapKernel>;
using NEReorgLayer = weft::Function<weft::SpaceToDepthKernel>;
using NEReshapeLayer = weft::Function<weft::ReshapeKernel>;
using NEReverse = weft::Function<weft::ReverseKernel>;
using NERoundLayer = weft::Function<weft::RoundKernel>;
using NERsqrtLayer = weft::Function<weft::RsqrtKernel>;
using NEScale = weft::Function<weft::detail::AclScaleKernel>;
using NEScharr3x3 = weft::Function<weft::Scharr3x3Kernel>;
using NESelect = weft::Function<weft::SelectKernel>;
using NESinLayer = weft::Function<weft::SinKernel>;
using NESlice = weft::Function<weft::SliceKernel>;
using NESobel3x3 = weft::Function<weft::Sobel3x3Kernel>;
using NESobel5x5 = weft::Function<weft::Sobel5x5Kernel>;
using NESobel7x7 = weft::Function<weft::Sobel7x7Kernel>;
using NESpaceToBatchLayer = weft::Function<weft::SpaceToBatchKernel>;
using NESpaceToDepthLayer = weft::Function<weft::SpaceToDepthKernel>;
using NEStackLayer = weft::Function<weft::StackKernel>;
using NEStridedSlice = weft::Function<weft::StridedSliceKernel>;
using NETableLookup = weft::Function<weft::TableLookupKernel>;
using NEThreshold = weft::detail::AclThreshold;
using NETile = weft::Function<weft::TileKernel>;
using NETranspose = weft::Function<weft::TransposeKernel>;
using NEWarpAffine = weft::Function<weft::WarpAffineKernel>;
using NEWarpPerspective = weft::Function<weft::WarpPerspectiveKernel>;

template <InterpolationPolicy Policy>
using NEWarpAffineKernel = weft::detail::FixedWarpKernel<weft::WarpAffineKernel, Policy>;
template <InterpolationPolicy Policy>
using NEWarpPerspectiveKernel = weft::detail::FixedWarpKernel<weft::WarpPerspectiveKernel, Policy>;

template <std::uint32_t Size>
using NEConvolutionKernel = weft::ConvolutionKernel<Size>;
using NEConvolution3x3Kernel = NEConvolutionKernel<3>;
using NEConvolution5x5Kernel = NEConvolutionKernel<5>;
using NEConvolution7x7Kernel = NEConvolutionKernel<7>;
using NEConvolution9x9Kernel = NEConvolutionKernel<9>;

template <std::uint32_t Size>
using NEConvolutionSquare = weft::Function<weft::ConvolutionKernel<Size>>;
using NEConvolution3x3 = NEConvolutionSquare<3>;
using NEConvolution5x5 = NEConvolutionSquare<5>;
using NEConvolution7x7 = NEConvolutionSquare<7>;
using NEConvolution9x9 = NEConvolutionSquare<9>;

template <ComparisonOperation Operation>
using NEElementwiseComparisonStatic = weft::Function<weft::FixedComparisonKernel<Operation>>;
using NEEqual = NEElementwiseComparisonStatic<ComparisonOperation::Equal>;
using NENotEqual = NEElementwiseComparisonStatic<ComparisonOperation::NotEqual>;
using NEGreater = NEElementwiseComparisonStatic<ComparisonOperation::Greater>;
using NEGreaterEqual = NEElementwiseComparisonStatic<ComparisonOperation::GreaterEqual>;
using NELess = NEElementwiseComparisonStatic<ComparisonOperation::Less>;
using NELessEqual = NEElementwiseComparisonStatic<ComparisonOperation::LessEqual>;

namespace cpu::kernels {
using CpuPermuteKernel = weft::PermuteKernel;
} // namespace cpu::kernels

} // namespace arm_compute
