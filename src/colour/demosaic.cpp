#include "colour_tables.hpp"
#include "image_output.hpp"

#include <weft/kernels/colour/conversion.hpp>

namespace weft {

using namespace detail;

Prepared DemosaicKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, BayerPattern pattern,
                                 ChannelOrder order) {
    const std::size_t input_x = image_x_axis("input", check_input_type(input, {DataType::U8, DataType::U16}));
    const TensorExtents extents = image_extents(*input, input_x);
    if (extents[0] != 1) {
        refuse("input has ", extents[0], " channels; wanted 1");
    }
    const Mosaic mosaic{pattern, {extents[1], extents[2]}};
    refuse_if(mosaic.check());
    refuse_if(check_choice(order));
    const auto number = static_cast<std::size_t>(order);
    TensorInfo like(static_cast<std::size_t>(channel_count(order)), input->data_type());
    std::shared_ptr<const TensorStage> stage;
    if (input->data_type() == DataType::U8) {
        like.set_format(channel_count(order) == 3 ? Format::RGB888 : Format::RGBA8888);
        stage = std::make_shared<MosaicStage<engine_rank, 1>>(demosaic_table.active().of_u8[number], mosaic, 1);
    } else {
        stage = std::make_shared<MosaicStage<engine_rank, 2>>(demosaic_table.active().of_u16[number], mosaic, 1);
    }
    return make_stage_job({image_output(output, extents, like), {"input", ACL_SRC, *input}},
                          {output_x_axis(output), input_x}, {}, std::move(stage));
}

} // namespace weft
