// Runs the catalogue and prints four lines for compare.py about each case: its name, what is expected of it, how the
// run ended, and its tensors. Tabs separate fields.

#include "catalogue.hpp"
#include "instance.hpp"

#include <algorithm>
#include <iomanip>
#include <iostream>

namespace {

using namespace differential;

void print_expectation(const Case& which) {
    const Tolerance& tolerance = which.tolerance;
    std::cout << which.expectation << '\t' << which.difference_name << '\t' << which.inputs.size() << '\t'
              << tolerance.absolute << ' ' << tolerance.relative << ' ' << tolerance.share << ' ' << tolerance.period
              << '\t';
    for (const double value : which.weft_gives) {
        std::cout << value << ' ';
    }
    std::cout << '\n';
}

/// A description, the `struct` code and the bytes in hexadecimal, with semicolons between them.
void print_tensor(const ITensor& tensor) {
    const ITensorInfo& info = *tensor.info();
    std::cout << short_name(info.data_type()) << " x" << info.num_channels() << ' ' << shape_text(info.tensor_shape());
    const UniformQuantizationInfo quantization = info.quantization_info().uniform();
    std::cout << " scale " << quantization.scale << " offset " << quantization.offset;

    const std::string_view digits = "0123456789abcdef";
    const std::size_t row_bytes = bytes_in_row(tensor);
    std::string hexadecimal;
    for (const std::uint8_t* row : rows_of(tensor)) {
        for (std::size_t i = 0; i < row_bytes; ++i) {
            hexadecimal += digits[row[i] / 16U];
            hexadecimal += digits[row[i] % 16U];
        }
    }
    std::cout << ';' << struct_code(info.data_type()) << ';' << hexadecimal << '\t';
}

void run_and_print(const Case& which) {
    const char* stage = "configure";
    try {
        Instance instance(which);
        stage = "run";
        instance.run();
        std::cout << "ran\n";
        for (const Tensor& tensor : instance.tensors()) {
            print_tensor(tensor);
        }
    } catch (const std::exception& error) {
        std::string message = error.what();
        std::replace(message.begin(), message.end(), '\n', ' '); // NOLINT(modernize-use-ranges): also built as C++17
        std::cout << stage << " threw: " << message << '\n';
    }
    std::cout << '\n';
}

} // namespace

int main() try {
    use_one_thread();
    std::cout << std::setprecision(17);
    for (const Case& which : Catalogue()) {
        // After a crash, the last line names the case.
        std::cout << which.name << '\n' << std::flush;
        print_expectation(which);
        run_and_print(which);
    }
    return std::cout.flush() ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
