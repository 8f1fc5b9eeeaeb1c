#pragma once

#include <weft/acl/windows.hpp>
#include <weft/core/half.hpp>

#include <iomanip>
#include <sstream>

namespace arm_compute {

/// How ITensor::print writes values.
struct IOFormatInfo {
    enum class PrecisionType { Default, Custom, Full };
    enum class PrintRegion { ValidRegion, NoPadding, Full };

    IOFormatInfo(PrintRegion region = PrintRegion::ValidRegion, PrecisionType kind = PrecisionType::Default,
                 unsigned digits = 10, bool aligns = true, std::string between_elements = " ",
                 std::string after_row = "\n")
        : print_region(region), precision_type(kind), precision(digits), element_delim(std::move(between_elements)),
          row_delim(std::move(after_row)), align_columns(aligns) {}

    /// A row's delimiter comes once more after each plane. The stream keeps its settings.
    void print(std::ostream& stream, const ITensor& tensor) const {
        const ITensorInfo& info = *tensor.info();
        const ValidRegion region =
            print_region == PrintRegion::ValidRegion ? info.valid_region() : ValidRegion({}, info.tensor_shape());
        const Window window =
            calculate_max_enlarged_window(intersect_valid_regions(region, ValidRegion({}, info.tensor_shape())), {},
                                          print_region == PrintRegion::Full ? info.padding() : PaddingSize());
        const std::vector<std::string> values = texts(stream, tensor, window);
        std::size_t width = 0;
        for (const std::string& value : values) {
            width = align_columns ? std::max(width, value.size()) : 0;
        }
        const std::size_t row = window.num_iterations(0) * info.num_channels();
        for (std::size_t done = 0; const std::string& value : values) {
            stream << std::setw(static_cast<int>(width)) << value << (++done % row == 0 ? row_delim : element_delim);
            stream << (done % (row * window.num_iterations(1)) == 0 ? row_delim : "");
        }
    }

    PrintRegion print_region;
    PrecisionType precision_type;
    unsigned precision;
    std::string element_delim;
    std::string row_delim;
    bool align_columns;

private:
    std::vector<std::string> texts(const std::ostream& model, const ITensor& tensor, const Window& window) const {
        const ITensorInfo& info = *tensor.info();
        std::ostringstream text;
        text.copyfmt(model);
        if (precision_type != PrecisionType::Default) {
            const unsigned exact = info.data_type() == DataType::F64 ? 17 : 9;
            text.precision(precision_type == PrecisionType::Full ? exact : precision);
        }
        std::vector<std::string> values;
        Iterator element(&tensor, window);
        const auto add_channels = [&](auto value) {
            for (std::size_t channel = 0; channel < info.num_channels(); ++channel) {
                std::memcpy(&value, element.ptr() + channel * sizeof(value), sizeof(value));
                text << weft::detail::number_of(value);
                values.push_back(text.str());
                text.str({});
            }
        };
        execute_window_loop(
            window, [&](const Coordinates& /*at*/) { weft::detail::with_stored_type(info.data_type(), add_channels); },
            element);
        return values;
    }
};

} // namespace arm_compute
