#include <weft/core/half.hpp>
#include <weft/runtime/iterator.hpp>

#include <cstring>
#include <ostream>

namespace weft {
namespace {

template <class T>
T read(const std::uint8_t* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof(T));
    return value;
}

std::ostream& print_value(std::ostream& stream, DataType type, const std::uint8_t* bytes) {
    using enum DataType;
    switch (type) {
    case U8:
    case QASYMM8: return stream << +read<std::uint8_t>(bytes);
    case U16:
    case QASYMM16: return stream << read<std::uint16_t>(bytes);
    case S16:
    case QS16:
    case QSYMM16: return stream << read<std::int16_t>(bytes);
    case U32: return stream << read<std::uint32_t>(bytes);
    case S32: return stream << read<std::int32_t>(bytes);
    case U64:
    case SIZET: return stream << read<std::uint64_t>(bytes);
    case S64: return stream << read<std::int64_t>(bytes);
    case F16: return stream << to_float(read<Float16>(bytes));
    case BFLOAT16: return stream << to_float(read<BFloat16>(bytes));
    case F32: return stream << read<float>(bytes);
    case F64: return stream << read<double>(bytes);
    default: return stream << +read<std::int8_t>(bytes);
    }
}

} // namespace

void ITensor::print(std::ostream& stream) const {
    const ITensorInfo& description = *info();
    const Window window = detail::whole_window(description);
    Iterator element(this, window);
    const auto print_element = [&](const Coordinates& at) {
        for (std::size_t channel = 0; channel < description.num_channels(); ++channel) {
            stream << (at.x() > 0 || channel > 0 ? " " : "");
            print_value(stream, description.data_type(),
                        element.ptr() + channel * data_size_from_type(description.data_type()));
        }
        if (at.x() + 1 == window.x().end()) {
            stream << (at.y() + 1 == window.y().end() ? "\n\n" : "\n");
        }
    };
    execute_window_loop(window, print_element, element);
}

} // namespace weft
