#pragma once

#include <weft/acl/types.hpp>

// ACL's names for the steps of a detector.
namespace weft::detail {

/// With ACL's info alone, so that braces make one.
template <class Kernel, class Info, class... Tensors>
struct AclDetectionKernel : KernelTaking<AclDetectionKernel<Kernel, Info, Tensors...>, Tensors..., Info> {
    static constexpr const char* kernel_name = Kernel::kernel_name;
    static Prepared prepare(typename Role<Tensors>::Checked... tensors, const Info& info) {
        return Kernel::prepare(tensors..., info);
    }
};

} // namespace weft::detail

namespace arm_compute {

using weft::BoundingBoxTransformInfo;
using weft::BoxNMSLimitInfo;
using weft::ComputeAnchorsInfo;
using weft::DetectionPostProcessLayerInfo;
using weft::NMSType;
using weft::PriorBoxLayerInfo;
using weft::ROIPoolingLayerInfo;

using CPPBoxWithNonMaximaSuppressionLimitKernel = weft::BoxWithNonMaxLimitKernel;
using CPPNonMaximumSuppressionKernel = weft::NonMaxIndicesKernel;
using CPPTopKVKernel = weft::InTopKKernel;
using NEBoundingBoxTransformKernel =
    weft::detail::AclDetectionKernel<weft::BoxTransformKernel, BoundingBoxTransformInfo, const ITensor*, ITensor*,
                                     const ITensor*>;
using NEComputeAllAnchorsKernel =
    weft::detail::AclDetectionKernel<weft::AnchorsKernel, ComputeAnchorsInfo, const ITensor*, ITensor*>;
using NEPriorBoxLayerKernel = weft::PriorBoxKernel;
using NEROIAlignLayerKernel = weft::detail::AclDetectionKernel<weft::RoiAlignKernel, ROIPoolingLayerInfo,
                                                               const ITensor*, const ITensor*, ITensor*>;
using NEROIPoolingLayerKernel = weft::detail::AclDetectionKernel<weft::RoiPoolKernel, ROIPoolingLayerInfo,
                                                                 const ITensor*, const ITensor*, ITensor*>;

using CPPBoxWithNonMaximaSuppressionLimit = weft::Function<CPPBoxWithNonMaximaSuppressionLimitKernel>;
using CPPDetectionPostProcessLayer = weft::Function<weft::DetectionPostProcessKernel>;
using CPPNonMaximumSuppression = weft::Function<CPPNonMaximumSuppressionKernel>;
using CPPTopKV = weft::Function<CPPTopKVKernel>;
using NEBoundingBoxTransform = weft::Function<NEBoundingBoxTransformKernel>;
using NEComputeAllAnchors = weft::Function<NEComputeAllAnchorsKernel>;
using NEDetectionPostProcessLayer = weft::Function<weft::DetectionPostProcessKernel>;
using NEPriorBoxLayer = weft::Function<NEPriorBoxLayerKernel>;
using NEROIAlignLayer = weft::Function<NEROIAlignLayerKernel>;
using NEROIPoolingLayer = weft::Function<NEROIPoolingLayerKernel>;

} // namespace arm_compute
