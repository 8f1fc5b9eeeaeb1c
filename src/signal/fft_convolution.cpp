#include "samples.hpp"

#include <weft/engine/fourier/convolution.hpp>
#include <weft/kernels/signal/fft.hpp>

namespace weft {

using namespace detail;

namespace {

struct TiledWork {
    std::shared_ptr<OwnedSpectra> owned;
    TiledConvolution convolution;
    /// A layer's filters are not flipped, so the convolution takes them backwards.
    bool reverses_kernels = false;
    std::optional<MapStep> before = std::nullopt;
    std::optional<MapStep> after = std::nullopt;
    bool keeps_spectra = false;

    TensorArray as_taken(TensorArray kernels) const {
        for (std::size_t axis = 0; axis < 2 && reverses_kernels && !kernels.empty(); ++axis) {
            kernels.first += (kernels.extents[axis] - 1) * kernels.strides[axis];
            kernels.strides[axis] = -kernels.strides[axis];
        }
        return kernels;
    }

    /// Spectra that last for one run.
    const KernelSpectra* transform_kernels(TensorGraph& graph, const TensorArray& kernels) const {
        KernelSpectra spectra = owned->spectra();
        spectra.first = graph.arena.take(graph.has_fixed_scratch ? 0 : spectra.bytes());
        std::byte* const scratch = graph.arena.take(graph.has_fixed_scratch ? 0 : spectra.transform_scratch());
        if (graph.is_sound() && !graph.has_fixed_scratch) {
            spectra.write(as_taken(kernels), scratch);
        }
        return graph.keep(spectra);
    }

    /// The inputs are the signal, any bias and, unless their spectra are kept, the kernels.
    void build(TensorGraph& graph, TensorGraph::Values given, const TensorExtents& extents) const {
        TiledConvolution own = convolution;
        own.spectra = keeps_spectra ? own.spectra : transform_kernels(graph, given.back()->array);
        if (!graph.is_sound()) {
            return;
        }
        const std::array inputs{before ? before->add_to(graph, {given[0]}) : given[0], given[given.size() > 1 ? 1 : 0]};
        TensorNode* const sums =
            graph.add(TiledConvolutionStage(own), std::span(inputs).first(given.size() - (keeps_spectra ? 0 : 1)),
                      extents, own.size);
        if (after) {
            after->add_to(graph, {sums});
        }
    }
};

/// The parameters are the output, the signal, any bias and the kernels. All but the bias have the arrangement.
Prepared make_convolution_job(TiledWork given, std::vector<Parameter> parameters, const Arrangement& arrangement) {
    given.keeps_spectra = parameters.back().info.are_values_constant();
    const auto tiled = std::make_shared<const TiledWork>(std::move(given));
    const StageTraits stage = TiledConvolutionStage(tiled->convolution).traits;
    const TensorExtents extents = arrangement.extents_of(shape_of(parameters[0].info));
    JobTraits traits{.first_split_axis = arrangement.axes[tiled->convolution.sums_channels ? 1 : 0],
                     .effort = stage.effort};
    if (tiled->keeps_spectra) {
        traits.pack_weights = [tiled, arrangement](const TensorArray& kernels) {
            refuse_unless(tiled->owned->keep(tiled->as_taken(arrangement(kernels))));
        };
    }
    GraphWork work{.arrangements = std::vector(parameters.size(), arrangement), .builds = {}, .splits_elements = false};
    if (parameters.size() > 3) {
        work.arrangements[2] = {};
    }
    work.builds.emplace_back(
        [tiled, extents](TensorGraph& graph, TensorGraph::Values inputs) { tiled->build(graph, inputs, extents); });
    Prepared job = make_graph_job(std::move(parameters), std::move(traits), std::move(work));
    const KernelSpectra& spectra = tiled->owned->spectra();
    const Index own_bytes =
        tiled->keeps_spectra ? 0 : saturating_sum(spectra.bytes(), spectra.transform_scratch() + 128);
    job->measure = [own_bytes, measure = std::move(job->measure)](const JobRun& run) {
        return measure(run) + static_cast<std::size_t>(own_bytes);
    };
    make_tables_with(*job, [tiled] { return tiled->owned->make_twiddles(); });
    return job;
}

} // namespace

Prepared FFTConvolutionKernel::prepare(const ITensorInfo* input, const ITensorInfo* kernel, const ITensorInfo* output,
                                       ConvolutionMode mode) {
    const Parameter signal = sample_input("input", ACL_SRC_0, input);
    const Parameter taps = sample_input("kernel", ACL_SRC_1, kernel);
    check_element("kernel", *kernel, DataType::F32, kernel->num_channels());
    check_shape("kernel", *kernel, TensorShape(kernel->dimension(0), kernel->dimension(1)));
    refuse_if(check_kernel(shape_of(*kernel)));
    refuse_if(check_mode(mode));
    const bool has_pairs = is_complex(*input) || is_complex(*kernel);
    const auto owned =
        std::make_shared<OwnedSpectra>(shape_of(*kernel), library_fourier_loops(), library_sample_copies());
    TensorExtents extents = shape_of(*input);
    const TiledWork tiled{.owned = owned,
                          .convolution = convolution_for(owned->spectra(), has_pairs ? 8 : 4, mode, extents),
                          .before = widening_step(*input, has_pairs)};
    const TensorShape shape = shape_with({}, extents, input->tensor_shape().rank());
    return make_convolution_job(tiled, {sample_output(output, shape, has_pairs, *input), signal, taps}, {});
}

Prepared FFTConvolutionLayerKernel::prepare(const ITensorInfo* input, const ITensorInfo* weights,
                                            const ITensorInfo* bias, const ITensorInfo* output,
                                            const PadStrideInfo& pad_stride, const ActivationLayerInfo& activation) {
    const Parameter image = typed_input("input", ACL_SRC_0, input, {DataType::F32});
    const Parameter filters = typed_input("weights", ACL_SRC_1, weights, {DataType::F32});
    const Arrangement planes = as_planes(input->data_layout());
    const TensorExtents kernel = planes.extents_of(shape_of(*weights));
    TensorExtents extents = planes.extents_of(shape_of(*input));
    if (weights->data_layout() != input->data_layout() || kernel[2] != extents[2] || kernel[2] == 0 ||
        weights->num_dimensions() > 4) {
        refuse("weights is ", *weights, "; wanted the input's layout, its ", extents[2],
               " channels, which are 1 or more, and up to 4 axes");
    }
    refuse_if(check_kernel(kernel));
    if (pad_stride.stride() != std::pair(1U, 1U)) {
        refuse("the stride is ", pad_stride.stride().first, " by ", pad_stride.stride().second, "; wanted 1 by 1");
    }
    const Shape<2> before{pad_stride.pad_left(), pad_stride.pad_top()};
    const Shape<2> padded{extents[0] + before[0] + pad_stride.pad_right(),
                          extents[1] + before[1] + pad_stride.pad_bottom()};
    if (padded[0] < kernel[0] || padded[1] < kernel[1]) {
        refuse("the filters are ", kernel[0], " by ", kernel[1], "; wanted no more than the padded input's ", padded[0],
               " by ", padded[1]);
    }
    extents[0] = padded[0] - kernel[0] + 1;
    extents[1] = padded[1] - kernel[1] + 1;
    extents[2] = kernel[3];
    std::vector parameters{
        sample_output(output, shape_with(planes, extents, input->tensor_shape().rank()), false, *input), image};
    if (bias != nullptr) {
        parameters.push_back(row_input("bias", ACL_SRC_2, bias, {DataType::F32}, kernel[3]));
    }
    parameters.push_back(filters);
    // A tile takes two blocks of a row.
    const auto owned = std::make_shared<OwnedSpectra>(kernel, library_fourier_loops(), library_sample_copies(),
                                                      Shape<2>{divide_rounding_up(extents[0], 2), extents[1]});
    const TiledConvolution convolution{
        &owned->spectra(), 4, {kernel[0] - 1 - before[0], kernel[1] - 1 - before[1]}, true};
    const TiledWork tiled{owned, convolution, true, std::nullopt, activation_step(activation, parameters[0].info)};
    return make_convolution_job(tiled, std::move(parameters), planes);
}

} // namespace weft
