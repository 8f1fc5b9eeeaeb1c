#pragma once

#include <weft/acl/feature_types.hpp>

// ACL's feature detectors, which have its conventions: docs/features.md lists them. They borrow their lists and models.
namespace weft::detail {

struct AclCannyKernel : KernelTaking<AclCannyKernel, Input, Output, int, int, int, int, BorderMode, std::uint8_t> {
    static constexpr const char* kernel_name = "NECannyEdge";
    static Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, int upper, int lower,
                            int gradient_size, int norm, BorderMode mode, std::uint8_t constant = 0);
};

struct AclFillArrayKernel : KernelTaking<AclFillArrayKernel, Input, std::uint8_t, arm_compute::KeyPointArray*> {
    static constexpr const char* kernel_name = "NEFillArrayKernel";
    static Prepared prepare(const ITensorInfo* input, std::uint8_t threshold, arm_compute::KeyPointArray* points);
};

struct AclFastKernel
    : KernelTaking<AclFastKernel, Input, float, bool, arm_compute::KeyPointArray*, BorderMode, std::uint8_t> {
    static constexpr const char* kernel_name = "NEFastCorners";
    static Prepared prepare(const ITensorInfo* input, float threshold, bool suppresses,
                            arm_compute::KeyPointArray* corners, BorderMode mode, std::uint8_t constant = 0);
};

struct AclHarrisKernel : KernelTaking<AclHarrisKernel, Input, float, float, float, int, int,
                                      arm_compute::KeyPointArray*, BorderMode, std::uint8_t> {
    static constexpr const char* kernel_name = "NEHarrisCorners";
    static Prepared prepare(const ITensorInfo* input, float threshold, float min_distance, float sensitivity,
                            int gradient_size, int block_size, arm_compute::KeyPointArray* corners, BorderMode mode,
                            std::uint8_t constant = 0);
};

struct AclHogKernel : KernelTaking<AclHogKernel, Input, Output, const arm_compute::IHOG*, BorderMode, std::uint8_t> {
    static constexpr const char* kernel_name = "NEHOGDescriptor";
    static Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const arm_compute::IHOG* hog,
                            BorderMode mode, std::uint8_t constant = 0);
};

struct AclHogDetectorKernel : KernelTaking<AclHogDetectorKernel, Input, const arm_compute::IHOG*,
                                           arm_compute::DetectionWindowArray*, Size2D, float, std::size_t> {
    static constexpr const char* kernel_name = "NEHOGDetector";
    static Prepared prepare(const ITensorInfo* input, const arm_compute::IHOG* hog,
                            arm_compute::DetectionWindowArray* windows, const Size2D& step, float threshold = 0,
                            std::size_t class_index = 0);
};

struct AclMultiHogKernel
    : KernelTaking<AclMultiHogKernel, Input, const arm_compute::IMultiHOG*, arm_compute::DetectionWindowArray*,
                   const arm_compute::Size2DArray*, BorderMode, std::uint8_t, float, bool, float> {
    static constexpr const char* kernel_name = "NEHOGMultiDetection";
    static Prepared prepare(const ITensorInfo* input, const arm_compute::IMultiHOG* models,
                            arm_compute::DetectionWindowArray* windows, const arm_compute::Size2DArray* steps,
                            BorderMode mode, std::uint8_t constant = 0, float threshold = 0, bool suppresses = false,
                            float min_distance = 1);
};

struct AclFlowKernel
    : KernelTaking<AclFlowKernel, const IPyramid*, const IPyramid*, const arm_compute::KeyPointArray*,
                   const arm_compute::KeyPointArray*, arm_compute::KeyPointArray*, arm_compute::Termination, float,
                   unsigned, std::size_t, bool, BorderMode, std::uint8_t> {
    static constexpr const char* kernel_name = "NEOpticalFlow";
    static Prepared prepare(const IPyramid* before, const IPyramid* after, const arm_compute::KeyPointArray* points,
                            const arm_compute::KeyPointArray* estimates, arm_compute::KeyPointArray* results,
                            arm_compute::Termination termination, float epsilon, unsigned iterations,
                            std::size_t window, bool uses_estimates, BorderMode mode, std::uint8_t constant = 0);
};

} // namespace weft::detail

namespace arm_compute {

using NEFillArrayKernel = weft::detail::AclFillArrayKernel;
using NEHOGDetectorKernel = weft::detail::AclHogDetectorKernel;

using NECannyEdge = weft::Function<weft::detail::AclCannyKernel>;
using NEFastCorners = weft::Function<weft::detail::AclFastKernel>;
using NEHarrisCorners = weft::Function<weft::detail::AclHarrisKernel>;
using NEHOGDescriptor = weft::Function<weft::detail::AclHogKernel>;
using NEHOGDetector = weft::Function<NEHOGDetectorKernel>;
using NEHOGMultiDetection = weft::Function<weft::detail::AclMultiHogKernel>;
using NEOpticalFlow = weft::Function<weft::detail::AclFlowKernel>;

/// The magnitude, as S16, and the phase, as U8, of an image's plain derivatives.
class NEHOGGradient : public weft::detail::SequenceFunction {
public:
    NEHOGGradient(const std::shared_ptr<IMemoryManager>& /*memory*/ = nullptr) {}
    void configure(const ITensor* input, ITensor* magnitude, ITensor* phase, PhaseType type, BorderMode mode,
                   std::uint8_t constant = 0);
};

/// Sorts by rising class, falling score, y and x. Then it drops each window whose centre is nearer than `min_distance`
/// to that of one of its class which is kept. A list that has overflowed stays so only if nothing is dropped.
class CPPDetectionWindowNonMaximaSuppressionKernel : public ICPPKernel {
public:
    const char* name() const override { return "CPPDetectionWindowNonMaximaSuppressionKernel"; }
    bool is_parallelisable() const override { return false; }
    void configure(DetectionWindowArray* windows, float min_distance);
    void run(const Window& window, const ThreadInfo& info) override;

private:
    DetectionWindowArray* windows_ = nullptr;
    float min_distance_ = 0;
};

} // namespace arm_compute
