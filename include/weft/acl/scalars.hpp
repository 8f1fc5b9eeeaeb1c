#pragma once

#include <weft/acl/small_float.hpp>
#include <weft/core/data_type.hpp>

// ACL's element types. ACL takes its 16-bit floats from the folder `support/`, which programs copy and include
// themselves. Where that is on the include path they are the same types here, since two would clash.

#if __has_include("support/Half.h") && __has_include("half/half.hpp")
#include "support/Half.h"
namespace arm_compute {
using half = half_float::half;
} // namespace arm_compute
#else
namespace arm_compute {
using half = weft::detail::SmallFloat<weft::Float16>;
} // namespace arm_compute
#endif

#if __has_include("support/Bfloat16.h")
#include "support/Bfloat16.h"
#else
namespace arm_compute {
using bfloat16 = weft::detail::SmallFloat<weft::BFloat16>;
} // namespace arm_compute
#endif

namespace arm_compute {

using qasymm8_t = std::uint8_t;
using qasymm8_signed_t = std::int8_t;
using qasymm16_t = std::uint16_t;
using qsymm16_t = std::int16_t;

} // namespace arm_compute

// So that a PixelValue takes them.
template <>
inline constexpr weft::DataType weft::data_type_of<arm_compute::half> = weft::DataType::F16;
template <>
inline constexpr weft::DataType weft::data_type_of<arm_compute::bfloat16> = weft::DataType::BFLOAT16;
