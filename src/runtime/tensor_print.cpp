#include <weft/core/half.hpp>
#include <weft/runtime/iterator.hpp>

#include <cstring>
#include <ostream>

namespace weft {

void ITensor::print(std::ostream& stream) const {
    const ITensorInfo& description = *info();
    const Window window = detail::whole_window(description);
    Iterator element(this, window);
    const auto print_element = [&](const Coordinates& at) {
        for (std::size_t channel = 0; channel < description.num_channels(); ++channel) {
            stream << (at.x() > 0 || channel > 0 ? " " : "");
            detail::with_stored_type(description.data_type(), [&](auto value) {
                std::memcpy(&value, element.ptr() + channel * sizeof(value), sizeof(value));
                stream << detail::number_of(value);
            });
        }
        if (at.x() + 1 == window.x().end()) {
            stream << (at.y() + 1 == window.y().end() ? "\n\n" : "\n");
        }
    };
    execute_window_loop(window, print_element, element);
}

} // namespace weft
