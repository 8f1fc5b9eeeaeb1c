#include "../facade/sequence.hpp"
#include "resize_job.hpp"

#include <weft/kernels/elementwise/arithmetic.hpp>
#include <weft/kernels/elementwise/conversion.hpp>
#include <weft/kernels/image/blur.hpp>
#include <weft/kernels/resize/pyramids.hpp>

namespace weft {

using namespace detail;

namespace {

/// N(G(input)) in one step, or N(input). Its output is valid where all that it reads is.
struct LevelKernel : KernelTaking<LevelKernel, Input, Output, Weighting, BorderMode, std::uint8_t> {
    static constexpr const char* kernel_name = "a level";

    static Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, Weighting weighting,
                            BorderMode mode = BorderMode::REPLICATE, std::uint8_t constant = 0) {
        const ResizeInput image(input, resize_table.active().resizable(), DataLayout::NCHW);
        const ImageSize size = image.size_of_output(output);
        Parameter result = image.output_of(output, size);
        ResizePlan plan = image.plan_to(size, result.info, weighting, Alignment::centres, mode);
        plan.constant = constant;
        plan.bias = weighting == Weighting::binomial ? 0 : plan.bias;
        ValidRegion valid = input->valid_region();
        keep_defined(valid, 0, plan.x, mode != BorderMode::UNDEFINED);
        keep_defined(valid, 1, plan.y, mode != BorderMode::UNDEFINED);
        result.info.set_valid_region(valid);
        return image.job_for(result, plan);
    }

    /// From the input's valid pixels along an axis to the output's.
    static void keep_defined(ValidRegion& valid, std::size_t axis, const Sampling& sampling, bool has_border) {
        const auto read_by = [&](Index output) {
            return has_border ? sampling.pixels_of(sampling.taps(output)) : sampling.taps(output);
        };
        Interval kept{0, sampling.outputs};
        while (kept.size() > 0 && read_by(kept.start).start < valid.start(axis)) {
            ++kept.start;
        }
        while (kept.size() > 0 && read_by(kept.end - 1).end > valid.end(axis)) {
            --kept.end;
        }
        valid.set(axis, kept.start, static_cast<std::size_t>(kept.size()));
    }
};

/// Bytes that keep over a quarter of their pixels, or have channels, are faster through a whole blurred image.
void add_level(Sequence& sequence, const ITensor* from, ITensor* to, BorderMode mode, std::uint8_t constant) {
    const ITensorInfo& image = *from->info();
    const bool halves_grey = image.num_channels() == 1 && 2 * to->info()->dimension(0) <= image.dimension(0) + 1;
    if (halves_grey || image.data_type() != DataType::U8 || mode == BorderMode::UNDEFINED || !image.is_wholly_valid()) {
        sequence.add<LevelKernel>(from, to, Weighting::binomial, mode, constant);
        return;
    }
    ITensor* const blurred = sequence.temporary(*from, DataType::U8);
    sequence.add<Gaussian5x5Kernel>(from, blurred, mode, constant);
    sequence.add<LevelKernel>(blurred, to, Weighting::nearest);
}

/// Requires level 0 to have the shape of `image`, and all of them its channels and `type`.
std::vector<ITensor*> levels_of(Sequence& sequence, const IPyramid* pyramid, int slot, const ITensorInfo& image,
                                DataType type) {
    check_not_null("pyramid", pyramid);
    std::vector<ITensor*> levels(pyramid->info()->num_levels());
    if (levels.empty()) {
        refuse("pyramid has no levels; wanted it initialised");
    }
    for (std::size_t k = 0; k < levels.size(); ++k) {
        const std::string name = concatenate_text("level ", k);
        const ITensorInfo& level = *(levels[k] = sequence.take(name, slot, pyramid->get_pyramid_level(k)))->info();
        check_element(name.c_str(), level, type, image.num_channels());
        refuse_if(check_size({level.dimension(0), level.dimension(1)}));
        TensorShape shape = image.tensor_shape();
        check_shape(name.c_str(), level, k == 0 ? shape : shape.set(0, level.dimension(0)).set(1, level.dimension(1)));
    }
    return levels;
}

/// A pyramid's image is on axes 0 and 1.
const ITensorInfo& check_planar(const char* name, const ITensor* image) {
    if (image_x_axis(name, *image->info()) != 0) {
        refuse(name, " has layout NHWC; wanted its width on axis 0, and any channels in its elements or above axis 1");
    }
    return *image->info();
}

} // namespace

void GaussianPyramid::configure(const ITensor* input, IPyramid* pyramid, BorderMode mode, std::uint8_t constant) {
    sequence_ = sequence_of("GaussianPyramid", mode, [&](Sequence& sequence) {
        const ResizeInput image(Role<Input>::describe(input), resize_table.active().resizable());
        const std::vector levels =
            levels_of(sequence, pyramid, ACL_DST, check_planar("input", input), image.info.data_type());
        if (input != levels[0]) {
            sequence.add<LevelKernel>(sequence.take("input", ACL_SRC, input), levels[0], Weighting::nearest);
        }
        for (std::size_t k = 1; k < levels.size(); ++k) {
            add_level(sequence, levels[k - 1], levels[k], mode, constant);
        }
    });
}

void LaplacianPyramid::configure(const ITensor* input, IPyramid* pyramid, ITensor* output, BorderMode mode,
                                 std::uint8_t constant) {
    sequence_ = sequence_of("LaplacianPyramid", mode, [&](Sequence& sequence) {
        check_input_type(Role<Input>::describe(input), {DataType::U8});
        const ITensor* image = sequence.take("input", ACL_SRC, input);
        const std::vector levels = levels_of(sequence, pyramid, ACL_DST, check_planar("input", input), DataType::S16);
        resolve_output(Role<Output>::describe(output), levels.back()->info()->tensor_shape(), *levels.back()->info());
        auto_init_if_empty(*output->info(), *levels.back()->info());
        ITensor* blurred = nullptr;
        for (ITensor* const level : levels) {
            if (blurred != nullptr) {
                ITensor* const smaller = sequence.temporary(*level, DataType::U8);
                sequence.add<LevelKernel>(std::exchange(image, smaller), smaller, Weighting::binomial, mode, constant);
            }
            blurred = sequence.temporary(*level, DataType::U8);
            sequence.add<Gaussian5x5Kernel>(image, blurred, mode, constant);
            sequence.add<SubtractionKernel>(image, blurred, level, ConvertPolicy::SATURATE);
        }
        sequence.add<CastKernel>(blurred, sequence.take("output", ACL_DST, output), ConvertPolicy::SATURATE);
    });
}

void LaplacianReconstruct::configure(const IPyramid* pyramid, ITensor* input, ITensor* output, BorderMode mode,
                                     std::uint8_t /*constant*/) {
    sequence_ = sequence_of("LaplacianReconstruct", mode, [&](Sequence& sequence) {
        const ITensor* sum = sequence.take("input", ACL_SRC, input);
        const ITensorInfo& result = check_planar("output", sequence.take("output", ACL_DST, output));
        check_element("output", result, DataType::U8, result.num_channels());
        const std::vector levels = levels_of(sequence, pyramid, ACL_SRC, result, DataType::S16);
        check_alike("input", *input->info(), *levels.back()->info());
        for (std::size_t k = levels.size(); k-- > 0;) {
            ITensor* const next = sequence.temporary(*levels[k], DataType::S16);
            if (sum != input) {
                sequence.add<LevelKernel>(std::exchange(sum, next), next, Weighting::nearest);
            }
            sequence.add<AdditionKernel>(std::exchange(sum, next), levels[k], next, ConvertPolicy::SATURATE);
        }
        sequence.add<CastKernel>(sum, output, ConvertPolicy::SATURATE);
    });
}

} // namespace weft
