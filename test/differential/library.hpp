#pragma once

// The library under test: weft through `weft-acl`, or with -DREAL_ACL Arm Compute Library, whose headers need C++17.

#include <arm_compute/core/NEON/kernels/NEConvertQuantizedSignednessKernel.h>
#include <arm_compute/runtime/Array.h>
#include <arm_compute/runtime/CPP/functions/CPPBoxWithNonMaximaSuppressionLimit.h>
#include <arm_compute/runtime/CPP/functions/CPPNonMaximumSuppression.h>
#include <arm_compute/runtime/CPP/functions/CPPTopKV.h>
#include <arm_compute/runtime/CPP/functions/CPPUpsample.h>
#include <arm_compute/runtime/Distribution1D.h>
#include <arm_compute/runtime/Lut.h>
#include <arm_compute/runtime/MultiImage.h>
#include <arm_compute/runtime/NEON/NEFunctions.h>
#include <arm_compute/runtime/NEON/NEScheduler.h>
#include <arm_compute/runtime/Pyramid.h>
#include <arm_compute/runtime/Tensor.h>

namespace differential {

using namespace arm_compute;

inline void use_one_thread() {
#ifndef REAL_ACL
    // A pool's idle workers would garble qemu's trace. Jobs this small take the same path in every scheduler.
    NEScheduler::set(NEScheduler::Type::ST);
#endif
    NEScheduler::get().set_num_threads(1);
}

} // namespace differential
