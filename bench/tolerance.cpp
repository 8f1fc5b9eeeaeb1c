#include "tolerance.hpp"

#include <cmath>
#include <cstring>
#include <sstream>
#include <stdexcept>

namespace bench {
namespace {

using weft::DataType;

template <class T>
T load(const std::uint8_t* bytes) {
    T element;
    std::memcpy(&element, bytes, sizeof(T));
    return element;
}

double value_at(const std::uint8_t* bytes, DataType type) {
    switch (type) {
    case DataType::U8: return *bytes;
    case DataType::U16: return load<std::uint16_t>(bytes);
    case DataType::S16: return load<std::int16_t>(bytes);
    case DataType::F32: return load<float>(bytes);
    default: throw std::invalid_argument("no tolerance is defined for " + weft::to_string(type));
    }
}

} // namespace

std::string first_difference(std::span<const std::uint8_t> actual, std::span<const std::uint8_t> expected,
                             const Tolerance& tolerance) {
    if (std::memcmp(actual.data(), expected.data(), actual.size()) == 0) {
        return {};
    }
    const bool exact = tolerance.absolute == 0 && tolerance.relative == 0;
    const DataType type = exact ? DataType::U8 : tolerance.type;
    const std::size_t size = weft::data_size_from_type(type);
    for (std::size_t i = 0; i < actual.size(); i += size) {
        const double given = value_at(&actual[i], type);
        const double wanted = value_at(&expected[i], type);
        const double error = tolerance.period == 0 ? given - wanted : std::remainder(given - wanted, tolerance.period);
        if (!(std::abs(error) <= tolerance.absolute + tolerance.relative * std::abs(wanted))) {
            std::ostringstream text;
            text.precision(9);
            text << (exact ? "byte " : "element ") << i / size << " is " << given << "; wanted " << wanted;
            return text.str();
        }
    }
    return {};
}

} // namespace bench
