#include "../facade/sequence.hpp"
#include "hog_model.hpp"

#include <weft/acl/features.hpp>
#include <weft/engine/features/hog.hpp>

namespace weft {

using namespace detail;

HogModel detail::model_of(const arm_compute::HOGInfo& info) {
    const HogOptions options{image_size_of(info.cell_size()),
                             image_size_of(info.block_size()),
                             image_size_of(info.block_stride()),
                             saturating_index(info.num_bins()),
                             check_option("the phase type", info.phase_type(), {"SIGNED", "UNSIGNED"}) == 0,
                             false,
                             static_cast<HogNorm>(static_cast<int>(info.normalization_type()) - 1),
                             info.l2_hyst_threshold()};
    const HogModel model{{}, image_size_of(info.detection_window_size()), options.stride, options};
    refuse_if(check_window(model));
    if (options.stride.width % options.cell.width != 0 || options.stride.height % options.cell.height != 0) {
        refuse("the stride is ", options.stride.width, " by ", options.stride.height, "; wanted whole cells");
    }
    return model;
}

namespace {

Prepared make_hog_job(const ImageInput& image, const Parameter& output, const Arrangement& blocks,
                      const HogRules& rules) {
    const auto build = [rules](TensorGraph& graph, TensorGraph::Values inputs) {
        add_hog(graph, without_gaps(graph, inputs[0]), rules, library_feature_loops());
    };
    return make_graph_job({output, image.parameter}, {.first_split_axis = blocks.axes[2], .effort = 16},
                          {{blocks, image.arrangement}, {build}});
}

} // namespace

Prepared HogKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const HogOptions& options) {
    const ImageInput image("input", ACL_SRC, input);
    refuse_if(check_hog(options));
    const auto [across, down] = options.blocks_in(image.size());
    const Parameter blocks{
        "output", ACL_DST,
        resolve_output(output, TensorShape(options.block_length(), across, down), TensorInfo(1, DataType::F32))};
    return make_hog_job(image, blocks, {.lengths = {options.block_length()}}, {options});
}

Prepared AclHogKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const arm_compute::IHOG* hog,
                               BorderMode mode, std::uint8_t constant) {
    const ImageInput image("input", ACL_SRC, input);
    check_not_null("hog", hog);
    refuse_if(check_border_mode(mode));
    const TensorInfo wanted(*hog->info(), static_cast<std::size_t>(image.size().width),
                            static_cast<std::size_t>(image.size().height));
    return make_hog_job(image, {"output", ACL_DST, resolve_output(output, wanted.tensor_shape(), wanted)},
                        channels_as_blocks, {model_of(*hog->info()).options, Convention::acl, {mode, constant}});
}

} // namespace weft

namespace arm_compute {

using namespace weft::detail;

void HOGInfo::init(const Size2D& cell, const Size2D& block, const Size2D& window, const Size2D& stride,
                   std::size_t bins, HOGNormType norm, float clip, PhaseType phase) try {
    HOGInfo info;
    std::tie(info.cell_, info.block_, info.window_, info.stride_) = std::tie(cell, block, window, stride);
    std::tie(info.bins_, info.norm_, info.clip_, info.phase_) = std::tie(bins, norm, clip, phase);
    info.descriptor_size_ = static_cast<std::size_t>(weight_count(model_of(info))) + 1;
    *this = info;
} catch (const weft::Error& refusal) {
    refuse("HOGInfo: ", refusal.what());
}

Size2D HOGInfo::num_cells_per_block() const {
    model_of(*this);
    return {block_.width / cell_.width, block_.height / cell_.height};
}

Size2D HOGInfo::num_cells_per_block_stride() const {
    model_of(*this);
    return {stride_.width / cell_.width, stride_.height / cell_.height};
}

Size2D HOGInfo::num_block_positions_per_image(const Size2D& image) const {
    const auto [across, down] = model_of(*this).options.blocks_in(image_size_of(image));
    return {static_cast<std::size_t>(across), static_cast<std::size_t>(down)};
}

TensorInfo HOGInfo::describe_image(std::size_t width, std::size_t height) const {
    const Size2D blocks = num_block_positions_per_image({width, height});
    return {TensorShape(blocks.width, blocks.height), num_cells_per_block().area() * bins_, DataType::F32};
}

void NEHOGGradient::configure(const ITensor* input, ITensor* magnitude, ITensor* phase, PhaseType type, BorderMode mode,
                              std::uint8_t constant) {
    sequence_ = sequence_of("NEHOGGradient", mode, [&](Sequence& steps) {
        check_element("input", *steps.take("input", ACL_SRC, input)->info(), DataType::U8, 1);
        ITensor* const gx = steps.temporary(*input, DataType::S16);
        ITensor* const gy = steps.temporary(*input, DataType::S16);
        steps.add<weft::DerivativeKernel>(input, gx, gy, mode, constant);
        check_not_null("phase", phase);
        refuse_unless(weft::PhaseKernel::validate(gx->info(), gy->info(), phase->info(), type));
        steps.add<weft::MagnitudeKernel>(gx, gy, magnitude);
        steps.add<weft::PhaseKernel>(gx, gy, phase, type);
        steps.take("magnitude", ACL_DST_0, magnitude);
        steps.take("phase", ACL_DST_1, phase);
    });
}

} // namespace arm_compute
