// Adds an operation that weft lacks, gamma correction, and wraps it as a kernel that schedulers can split.

#include <weft/runtime.hpp>
#include <weft/weft.hpp>

#include <cstdio>

namespace {

/// An operation is a function of batches. It fuses with any other, and runs on any layout.
auto gamma_corrected(const weft::Operand auto& pixels, float gamma) {
    const auto correct = [gamma](const auto& bytes) {
        const auto light = weft::pow(weft::cast<float>(bytes) / 255, 1 / gamma);
        return weft::cast<std::uint8_t, weft::Rounding::nearest_even>(light * 255);
    };
    return weft::elementwise(correct, pixels);
}

class GammaKernel : public weft::ICPPKernel {
public:
    const char* name() const override { return "GammaKernel"; }

    void configure(const weft::ITensor* input, weft::ITensor* output, float gamma) {
        weft::auto_init_if_empty(*output->info(), *input->info());
        input_ = input;
        output_ = output;
        gamma_ = gamma;
        constexpr std::size_t pixels_worth_a_thread = 50000;
        IKernel::configure(weft::calculate_max_window(*output->info()), pixels_worth_a_thread);
    }

    void run(const weft::Window& window, const weft::ThreadInfo& /*info*/) override {
        const auto pixels = weft::view_of<const std::uint8_t>(*input_);
        weft::assign(weft::view_of<std::uint8_t>(*output_), gamma_corrected(pixels, gamma_), window).throw_if_error();
    }

private:
    const weft::ITensor* input_ = nullptr;
    weft::ITensor* output_ = nullptr;
    float gamma_ = 1;
};

} // namespace

int main() try {
    weft::Tensor ramp;
    weft::Tensor corrected;
    ramp.allocator()->init(weft::TensorInfo(256, 1024, weft::Format::U8));
    GammaKernel kernel;
    kernel.configure(&ramp, &corrected, 2.2F);
    ramp.allocator()->allocate();
    corrected.allocator()->allocate();
    weft::assign(weft::view_of<std::uint8_t, 2>(ramp), weft::range<std::uint8_t>(0)).throw_if_error();

    weft::Scheduler::get().schedule(&kernel, weft::Window::DimY);

    for (const int grey : {0, 1, 64, 128, 255}) {
        std::printf("%d becomes %d\n", grey, *corrected.ptr_to_element({grey, 1023}));
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "own_kernel: %s\n", error.what());
    return 1;
}
