#pragma once

#include <weft/runtime/types.hpp>

#include <bit>
#include <cstring>

namespace weft {

/// One element. A number remembers its type, and kernels convert it to their tensor's. What is written to `value`
/// counts as plain bytes.
class PixelValue {
public:
    /// All bytes 0.
    PixelValue() = default;

    template <class T>
        requires(std::is_arithmetic_v<T> || data_type_of<T> != DataType::UNKNOWN)
    PixelValue(T element) {
        static_assert(sizeof(T) <= sizeof(value));
        std::memcpy(static_cast<void*>(&value), &element, sizeof(T));
        type_ = type_of_number<T>();
        number_ = value.u64;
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

    /// As an element of that type. An integer is a code of a quantised type, and a float its real value. Integer
    /// channels take an integer's bytes, as a packed pixel. Throws Error for a number that an integer type does not
    /// hold.
    PixelValue as_element(DataType type, std::size_t channels, const QuantizationInfo& quantization = {}) const;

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

private:
    template <class T>
    static constexpr DataType type_of_number() {
        using enum DataType;
        if constexpr (std::is_integral_v<T>) {
            constexpr std::array types =
                std::is_signed_v<T> ? std::array{S8, S16, S32, S64} : std::array{U8, U16, U32, U64};
            return types[std::countr_zero(sizeof(T))];
        } else {
            return data_size_from_type(data_type_of<T>) == sizeof(T) ? data_type_of<T> : UNKNOWN;
        }
    }

    /// The number that it was built from: its type, or UNKNOWN, and its bytes.
    DataType type_ = DataType::UNKNOWN;
    std::uint64_t number_ = 0;
};

} // namespace weft
