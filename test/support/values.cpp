#include "values.hpp"

#include "random.hpp"

#include <map>

namespace test {
namespace {

using weft::DataType;
using enum DataType;

static_assert(std::endian::native == std::endian::little);

constexpr double endless = std::numeric_limits<double>::infinity();

struct FloatFormat {
    int fraction_bits;
    int exponent_bits;

    int bias() const { return (1 << (exponent_bits - 1)) - 1; }
    Bits hidden_bit() const { return 1U << fraction_bits; }
    Bits infinity_bits() const { return ((1U << exponent_bits) - 1) << fraction_bits; }
    Bits sign_bit() const { return 1U << (fraction_bits + exponent_bits); }
    /// Subnormal numbers share that of the smallest normal one.
    int exponent_of(double value) const { return std::max(std::ilogb(value), 1 - bias()); }
};

FloatFormat format_of(DataType type) {
    switch (type) {
    case F16: return {10, 5};
    case BFLOAT16: return {7, 8};
    default: return {23, 8};
    }
}

int width_of(DataType type) { return 8 * static_cast<int>(weft::data_size_from_type(type)); }

bool is_unsigned(DataType type) {
    return type == U8 || type == QASYMM8 || type == U16 || type == QASYMM16 || type == U32;
}

double decode_float(FloatFormat format, Bits bits) {
    const Bits fraction = bits & (format.hidden_bit() - 1);
    const auto exponent = static_cast<int>((bits & format.infinity_bits()) >> format.fraction_bits);
    double magnitude = fraction == 0 ? endless : std::numeric_limits<double>::quiet_NaN();
    if ((bits & format.infinity_bits()) != format.infinity_bits()) {
        magnitude = std::ldexp(exponent == 0 ? fraction : fraction + format.hidden_bit(),
                               std::max(exponent, 1) - format.bias() - format.fraction_bits);
    }
    return (bits & format.sign_bit()) == 0 ? magnitude : -magnitude;
}

/// For a value that the format holds.
Bits encode_float(FloatFormat format, double value) {
    const Bits sign = std::signbit(value) ? format.sign_bit() : 0;
    if (!std::isfinite(value)) {
        return sign | format.infinity_bits() | (std::isnan(value) ? format.hidden_bit() / 2 : 0);
    }
    const int exponent = format.exponent_of(value);
    const auto significand = static_cast<Bits>(std::ldexp(std::fabs(value), format.fraction_bits - exponent));
    return sign | (static_cast<Bits>(exponent + format.bias() - 1) * format.hidden_bit() + significand);
}

std::vector<Bits> float_edges(DataType type) {
    const FloatFormat format = format_of(type);
    std::vector<Bits> edges;
    for (const float value : edge_values<float>()) {
        edges.push_back(bits_of(type, value));
    }
    // Where activations bend, where exp overflows and underflows, and where F16 does.
    for (const double value :
         {2.0, 3.0, 6.0, 12.0, 12.01, 88.7, 88.8, 100.0, 104.0, 65504.0, 65519.99, 65520.0, 0x1p-25}) {
        edges.insert(edges.end(), {bits_of(type, value), bits_of(type, -value)});
    }
    // The type's own limits, and NaNs that a careless narrowing turns into an infinity or carries into the sign.
    for (const Bits bits : {Bits{1}, format.hidden_bit(), format.infinity_bits() - 1, format.infinity_bits() + 1,
                            format.sign_bit() - 1}) {
        edges.insert(edges.end(), {bits, bits | format.sign_bit()});
    }
    return edges;
}

Bits draw(Random& random, DataType type, const std::vector<Bits>& notable) {
    const auto within = [&](Index limit) { return static_cast<double>(random.between(-limit, limit)); };
    const double fraction = is_float(type) ? 0.25 : 1;
    switch (random.between(0, 7)) {
    case 0: return random.pick(notable);
    case 1: return bits_of(type, within(12) * fraction);
    case 2: return bits_of(type, within(1200) * fraction);
    case 3: return bits_of(type, is_float(type) ? within(1 << 24) * 0x1p-21 : within(100));
    case 4: return bits_of(type, is_float(type) ? within(300000) / 1000 : within(70000));
    default: return static_cast<Bits>(random.bits() >> (64 - width_of(type)));
    }
}

template <class Stored>
std::vector<double> convert_all(const std::vector<std::byte>& row) {
    const auto* const first = reinterpret_cast<const Stored*>(row.data());
    const std::size_t count = row.size() / sizeof(Stored);
    return {first, first + count};
}

std::vector<DataType> followed_by(std::vector<DataType> types, const std::vector<DataType>& others) {
    types.insert(types.end(), others.begin(), others.end());
    return types;
}

} // namespace

std::vector<DataType> integer_types(const std::vector<DataType>& others) {
    return followed_by({U8, S8, U16, S16, U32, S32}, others);
}
std::vector<DataType> float_types(const std::vector<DataType>& others) {
    return followed_by({F32, F16, BFLOAT16}, others);
}
std::vector<DataType> number_types(const std::vector<DataType>& others) { return integer_types(float_types(others)); }

bool is_float(DataType type) { return type == F32 || type == F16 || type == BFLOAT16; }

double lowest(DataType integer) {
    return is_unsigned(integer) ? 0 : static_cast<double>(-(Index{1} << (width_of(integer) - 1)));
}

double highest(DataType integer) { return lowest(integer) + static_cast<double>((Index{1} << width_of(integer)) - 1); }

double spacing(DataType type, double value) {
    const FloatFormat format = format_of(type);
    return std::ldexp(1.0, std::min(format.exponent_of(value), format.bias()) - format.fraction_bits);
}

double nearest(DataType type, double value) {
    if (!is_float(type)) {
        return value == 0 ? 0 : value;
    }
    if (!std::isfinite(value)) {
        return value;
    }
    const double step = spacing(type, value);
    const double rounded = std::nearbyint(value / step) * step;
    return std::ilogb(rounded) > format_of(type).bias() ? std::copysign(endless, value) : rounded;
}

double value_of(DataType type, Bits bits) {
    if (is_float(type)) {
        return type == F32 ? std::bit_cast<float>(bits) : decode_float(format_of(type), bits);
    }
    const int spare = 32 - width_of(type);
    if (is_unsigned(type)) {
        return bits << spare >> spare;
    }
    return static_cast<std::int32_t>(bits << spare) >> spare;
}

Bits bits_of(DataType type, double value) {
    return is_float(type) ? encode_float(format_of(type), nearest(type, value))
                          : static_cast<Bits>(static_cast<Index>(value));
}

double load(DataType type, const void* address) {
    Bits bits = 0;
    std::memcpy(&bits, address, std::min(weft::data_size_from_type(type), sizeof(bits)));
    return value_of(type, bits);
}

void store(DataType type, double value, void* address) {
    const Bits bits = bits_of(type, value);
    std::memcpy(address, &bits, std::min(weft::data_size_from_type(type), sizeof(bits)));
}

std::vector<double> load_all(DataType type, const std::vector<std::byte>& row) {
    if (type == F16 || type == BFLOAT16) {
        std::vector<double> values = convert_all<std::uint16_t>(row);
        for (const FloatFormat format = format_of(type); double& value : values) {
            value = decode_float(format, static_cast<Bits>(value));
        }
        return values;
    }
    if (type == F32) {
        return convert_all<float>(row);
    }
    switch (width_of(type)) {
    case 8: return is_unsigned(type) ? convert_all<std::uint8_t>(row) : convert_all<std::int8_t>(row);
    case 16: return is_unsigned(type) ? convert_all<std::uint16_t>(row) : convert_all<std::int16_t>(row);
    default: return is_unsigned(type) ? convert_all<std::uint32_t>(row) : convert_all<std::int32_t>(row);
    }
}

bool is_same(double a, double b) {
    return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

std::vector<Bits> notable_bits(DataType type) {
    std::vector<Bits> notable;
    if (width_of(type) == 8) {
        notable.resize(256);
        std::iota(notable.begin(), notable.end(), 0);
    } else if (is_float(type)) {
        notable = float_edges(type);
    } else {
        for (const std::int32_t value : edge_values<std::int32_t>()) {
            notable.push_back(static_cast<Bits>(value) & (~Bits{0} >> (32 - width_of(type))));
        }
    }
    std::ranges::sort(notable);
    notable.erase(std::ranges::unique(notable).begin(), notable.end());
    return notable;
}

const std::vector<std::byte>& random_row(DataType type) {
    static std::map<DataType, std::vector<std::byte>> rows;
    std::vector<std::byte>& row = rows[type];
    if (row.empty()) {
        Random random(static_cast<std::uint64_t>(type));
        const std::vector<Bits> notable = notable_bits(type);
        const std::size_t size = weft::data_size_from_type(type);
        row.resize(16384 * size);
        for (std::size_t at = 0; at < row.size(); at += size) {
            const Bits bits = draw(random, type, notable);
            std::memcpy(&row[at], &bits, std::min(size, sizeof(bits)));
        }
    }
    return row;
}

} // namespace test
