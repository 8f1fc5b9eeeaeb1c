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
