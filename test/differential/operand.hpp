#pragma once

#include "library.hpp"

#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace differential {

/// A tensor of a case, and what it holds before the run. Values are raw codes, also in a quantised tensor.
struct Operand {
    explicit Operand(DataType element = DataType::UNKNOWN) : type(element) {}

    Operand quantized(const QuantizationInfo& info) const { return with(&Operand::quantization, info); }
    Operand shaped(const TensorShape& sizes) const { return with(&Operand::shape, sizes); }
    Operand laid_out(DataLayout tag) const { return with(&Operand::layout, tag); }
    Operand with_channels(std::size_t count) const { return with(&Operand::channels, count); }
    Operand broadcast(std::size_t axis) const { return with(&Operand::broadcast_axis, axis); }
    /// Uniformly random, ends included.
    Operand between(double low, double high) const { return with(&Operand::range, Range{low, high}); }
    /// These values over and over, in the order of the elements.
    Operand repeating(const std::vector<double>& values) const { return with(&Operand::cycle, values); }

    struct Range {
        double low;
        double high;
    };

    /// UNKNOWN leaves an output for `configure` to describe.
    DataType type;
    QuantizationInfo quantization;
    /// The case's shape, if absent.
    std::optional<TensorShape> shape;
    DataLayout layout = DataLayout::NCHW;
    std::size_t channels = 1;
    std::optional<std::size_t> broadcast_axis;
    /// With neither of these, F32 is within ±8 and other types mix any bits, small values and extremes.
    std::optional<Range> range;
    std::vector<double> cycle;

private:
    template <class Member, class Value>
    Operand with(Member Operand::* member, const Value& value) const {
        Operand changed = *this;
        changed.*member = value;
        return changed;
    }
};

/// As in the names of cases: u8, qa8s, f32.
std::string short_name(DataType type);

/// As in "(79,6,3)".
std::string shape_text(const TensorShape& shape);

/// How Python's `struct` reads one channel.
char struct_code(DataType type);

inline const Operand inferred;
inline const Operand u8(DataType::U8);
inline const Operand s8(DataType::S8);
inline const Operand u16(DataType::U16);
inline const Operand s16(DataType::S16);
inline const Operand u32(DataType::U32);
inline const Operand s32(DataType::S32);
inline const Operand f16(DataType::F16);
inline const Operand f32(DataType::F32);
// Scales with no simple ratio to one another keep results away from ties.
inline const Operand qa8 = Operand(DataType::QASYMM8).quantized({0.04713F, 117});
inline const Operand qa8s = Operand(DataType::QASYMM8_SIGNED).quantized({0.04713F, -11});
inline const Operand qs16 = Operand(DataType::QSYMM16).quantized({0.00018413F, 0});
inline const Operand qa16 = Operand(DataType::QASYMM16).quantized({0.00018413F, 30011});

/// The types of 1, 2 and 4 bytes that stand for all in functions that only move elements.
inline const std::vector<Operand> each_size{u8, s16, f32};

/// A tensor of rank 1 that holds these values.
inline Operand list_of(const Operand& type, const std::vector<double>& values) {
    return type.shaped(TensorShape(values.size())).repeating(values);
}

/// 0, 1, 2 and so on.
std::vector<double> counting(std::size_t count);

/// The same type with another scale, and the offset moved if the type has one.
Operand rescaled(const Operand& operand, float factor, int offset_change);

/// The same type with a scale and no offset.
inline Operand with_scale(const Operand& operand, float scale) { return operand.quantized({scale, 0}); }

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

} // namespace differential
