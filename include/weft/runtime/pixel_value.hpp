#pragma once

#include <weft/runtime/types.hpp>

#include <cstring>

namespace weft {

/// The bytes of one element. It does not remember its type, so build it in that of the tensor it is for.
class PixelValue {
public:
    /// All bytes 0.
    PixelValue() = default;

    template <class T>
        requires(std::is_arithmetic_v<T> || data_type_of<T> != DataType::UNKNOWN)
    PixelValue(T element) {
        static_assert(sizeof(T) <= sizeof(value));
        std::memcpy(static_cast<void*>(&value), &element, sizeof(T));
    }

    /// The value of `type` for `number`. Integers truncate and saturate. A quantised type holds the code for it, and
    /// throws Error unless `quantization` has a scale.
    PixelValue(double number, DataType type, const QuantizationInfo& quantization = {});

    template <Element T>
        requires(sizeof(T) <= 8)
    T get() const {
        T element;
        std::memcpy(static_cast<void*>(&element), &value, sizeof(T));
        return element;
    }

    template <Element T>
    void get(T& element) const {
        element = get<T>();
    }

    // NOLINTBEGIN(modernize-avoid-c-arrays): ACL's members.
    union {
        std::uint64_t u64 = 0;
        std::int64_t s64;
        std::uint32_t u32;
        std::int32_t s32;
        std::uint16_t u16;
        std::int16_t s16;
        std::uint8_t u8;
        std::int8_t s8;
        double f64;
        float f32;
        Float16 f16;
        BFloat16 bf16;
        std::uint8_t rgb[3];
        std::uint8_t yuv[3];
        std::uint8_t rgbx[4];
    } value;
    // NOLINTEND(modernize-avoid-c-arrays)
};

} // namespace weft
