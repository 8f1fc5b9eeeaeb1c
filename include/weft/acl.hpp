#pragma once

// Arm Compute Library's names for the facade.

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
using weft::ACL_SRC_DST;
using weft::ACL_SRC_VEC;
using weft::ACL_UNKNOWN;
using weft::ActivationLayerInfo;
using weft::BorderSize;
using weft::calculate_max_window;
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
using weft::Image;
using weft::is_data_type_quantized;
using weft::IScheduler;
using weft::ITensor;
using weft::ITensorInfo;
using weft::ITensorPack;
using weft::Iterator;
using weft::MAX_DIMS;
using weft::PaddingSize;
using weft::PermutationVector;
using weft::QuantizationInfo;
using weft::Scheduler;
using weft::SingleThreadScheduler;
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
using weft::UniformQuantizationInfo;
using weft::ValidRegion;
using weft::Window;

using INEKernel = weft::ICPPKernel;
using NEScheduler = weft::Scheduler;

using NEAbsoluteDifferenceKernel = weft::AbsoluteDifferenceKernel;
using NEComplexPixelWiseMultiplicationKernel = weft::ComplexPixelWiseMultiplicationKernel;
using NEPermuteKernel = weft::PermuteKernel;
using NESelectKernel = weft::SelectKernel;

using NEAbsoluteDifference = weft::Function<NEAbsoluteDifferenceKernel>;
using NEComplexPixelWiseMultiplication = weft::Function<NEComplexPixelWiseMultiplicationKernel>;
using NEPermute = weft::Function<NEPermuteKernel>;
using NESelect = weft::Function<NESelectKernel>;

namespace cpu::kernels {
using CpuPermuteKernel = weft::PermuteKernel;
} // namespace cpu::kernels

} // namespace arm_compute

namespace weft::detail {

template <class... Ignored>
constexpr void ignore(const Ignored&... /*values*/) {}

template <class... Pointers>
constexpr bool any_null(const Pointers&... pointers) {
    return ((pointers == nullptr) || ...);
}

} // namespace weft::detail

// Unlike ACL's, these check in every build type.
#define ARM_COMPUTE_UNUSED(...) ::weft::detail::ignore(__VA_ARGS__)
#define ARM_COMPUTE_ERROR(message) throw ::weft::Error(::weft::detail::concatenate_text("in ", __func__, ": ", message))
#define ARM_COMPUTE_ERROR_ON_MSG(condition, message) ((condition) ? ARM_COMPUTE_ERROR(message) : void())
#define ARM_COMPUTE_ERROR_ON(condition) ARM_COMPUTE_ERROR_ON_MSG(condition, #condition)
#define ARM_COMPUTE_ERROR_ON_NULLPTR(...) \
    ARM_COMPUTE_ERROR_ON_MSG(::weft::detail::any_null(__VA_ARGS__), "null among " #__VA_ARGS__)
#define ARM_COMPUTE_ERROR_THROW_ON(status) (status).throw_if_error()
#define ARM_COMPUTE_ERROR_ON_UNCONFIGURED_KERNEL(kernel) \
    ARM_COMPUTE_ERROR_ON_MSG(!(kernel)->is_window_configured(), "the kernel is not configured")
#define ARM_COMPUTE_ERROR_ON_INVALID_SUBWINDOW(whole, part) \
    ARM_COMPUTE_ERROR_ON_MSG(!(whole).contains(part), "the window is not a part of the kernel's")
#define ARM_COMPUTE_RETURN_ERROR_ON_MSG(condition, message) \
    do { \
        if (condition) { \
            return ::weft::detail::failure("in ", __func__, ": ", message); \
        } \
    } while (false)
#define ARM_COMPUTE_RETURN_ERROR_ON(condition) ARM_COMPUTE_RETURN_ERROR_ON_MSG(condition, #condition)
#define ARM_COMPUTE_RETURN_ON_ERROR(status) \
    do { \
        if (::weft::Status weft_status = (status); !weft_status) { \
            return weft_status; \
        } \
    } while (false)
