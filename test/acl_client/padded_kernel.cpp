// Kernels of a user's own that take 16 pixels at a time and have no tail, so they read and write padding.

#include "arm_compute/core/IAccessWindow.h"
#include "arm_compute/core/NEON/INESimpleKernel.h"
#include "arm_compute/core/Validate.h"
#include "arm_compute/runtime/NEON/INESimpleFunction.h"
#include "arm_compute/runtime/NEON/INESimpleFunctionNoBorder.h"
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "arm_compute/runtime/SubTensor.h"
#include "report.hpp"
#include "utils/Utils.h"

// GCC takes this for the class that is already there. Clang refuses it.
#ifndef __clang__
namespace arm_compute {
class ITensor;
}
#endif

using namespace arm_compute;

namespace {

constexpr int step = 16;

/// Four times a pixel, less its four neighbours.
class LaplacianKernel : public INEKernel {
public:
    const char* name() const override { return "LaplacianKernel"; }
    BorderSize border_size() const override { return BorderSize(1); }

    void configure(const ITensor* input, ITensor* output, bool border_undefined) {
        ARM_COMPUTE_ERROR_ON_NULLPTR(input, output);
        set_format_if_unknown(*output->info(), Format::S16);
        set_shape_if_empty(*output->info(), input->info()->tensor_shape());
        ARM_COMPUTE_ERROR_ON_MISMATCHING_SHAPES(input, output);
        ARM_COMPUTE_ERROR_ON_DATA_TYPE_CHANNEL_NOT_IN(input, 1, DataType::U8);
        input_ = input;
        output_ = output;
        Window whole = calculate_max_window(*input->info(), Steps(step), border_undefined, border_size());
        AccessWindowHorizontal written(output->info(), 0, step);
        update_window_and_padding(whole, AccessWindowRectangle(input->info(), -1, -1, step + 2, 3), written);
        written.set_valid_region(whole, input->info()->valid_region(), border_undefined, border_size());
        INEKernel::configure(whole);
    }

    void run(const Window& part, const ThreadInfo& /*info*/) override {
        ARM_COMPUTE_ERROR_ON_UNCONFIGURED_KERNEL(this);
        ARM_COMPUTE_ERROR_ON_INVALID_SUBWINDOW(INEKernel::window(), part);
        const auto pitch = static_cast<std::ptrdiff_t>(input_->info()->strides_in_bytes().y());
        Window slice = part.first_slice_window_2D();
        do {
            Iterator in(input_, slice);
            Iterator out(output_, slice);
            const auto take_step = [&](const Coordinates& /*at*/) {
                for (int lane = 0; lane < step; ++lane) {
                    const std::uint8_t* const pixel = in.ptr() + lane;
                    reinterpret_cast<std::int16_t*>(out.ptr())[lane] =
                        static_cast<std::int16_t>(4 * pixel[0] - pixel[-1] - pixel[1] - pixel[-pitch] - pixel[pitch]);
                }
            };
            execute_window_loop(slice, take_step, in, out);
        } while (part.slide_window_slice_2D(slice));
    }

private:
    const ITensor* input_ = nullptr;
    ITensor* output_ = nullptr;
};

struct Laplacian : INESimpleFunction {
    void configure(ITensor* input, ITensor* output, BorderMode mode) {
        auto kernel = std::make_unique<LaplacianKernel>();
        kernel->configure(input, output, mode == BorderMode::UNDEFINED);
        _kernel = std::move(kernel);
        _border_handler.configure(input, _kernel->border_size(), mode, PixelValue(CONSTANT_BORDER_VALUE));
    }
};

struct HalvingKernel : INESimpleKernel {
    const char* name() const override { return "HalvingKernel"; }
    void set_up(const ITensor* input, ITensor* output) { INESimpleKernel::configure(input, output, step); }

    void run(const Window& part, const ThreadInfo& /*info*/) override {
        Iterator in(_input, part);
        Iterator out(_output, part);
        const auto take_step = [&](const Coordinates& /*at*/) {
            std::transform(in.ptr(), in.ptr() + step, out.ptr(), [](std::uint8_t pixel) { return pixel / 2; });
        };
        execute_window_loop(part, take_step, in, out);
    }
};

struct Halving : INESimpleFunctionNoBorder {
    void configure(const ITensor* input, ITensor* output) {
        auto kernel = std::make_unique<HalvingKernel>();
        kernel->set_up(input, output);
        _kernel = std::move(kernel);
    }
};

class PaddedKernels : public utils::Example {
public:
    void do_run() override {
        for (const BorderMode mode : {BorderMode::REPLICATE, BorderMode::CONSTANT, BorderMode::UNDEFINED}) {
            run_chain(mode);
        }
    }

private:
    /// The library's function is configured first, so its output is padded afterwards.
    static void run_chain(BorderMode mode) {
        Tensor image;
        Tensor inverse;
        Tensor halved;
        Tensor edges;
        for (Tensor* tensor : {&image, &inverse, &halved}) {
            tensor->allocator()->init(TensorInfo(TensorShape(53U, 29U, 2U), Format::U8));
        }
        NEBitwiseNot invert;
        Halving halve;
        Laplacian laplacian;
        invert.configure(&image, &inverse);
        halve.configure(&inverse, &halved);
        laplacian.configure(&halved, &edges, mode);
        for (Tensor* tensor : {&image, &inverse, &halved, &edges}) {
            tensor->allocator()->allocate();
        }
        report::fill<std::uint8_t>(image, 0, 256);
        invert.run();
        halve.run();
        laplacian.run();

        const ValidRegion valid = edges.info()->valid_region();
        report::line(string_from_border_mode(mode), report::text(halved.info()->padding()),
                     report::text(edges.info()->padding()), report::text(valid));
        report::digest<std::int16_t>("edges", SubTensor(&edges, valid.shape, valid.anchor));
    }
};

} // namespace

int main(int argc, char** argv) { return utils::run_example<PaddedKernels>(argc, argv); }
