#include "../property/trial.hpp"
#include "drawn_filters.hpp"

namespace test::filters {
namespace {

using namespace weft;

property::Trial draw_trial(Random& random, int kernel) {
    const DrawnFilter drawn = draw_filter(random, kernel, random.pick(filter_types));
    const auto& [filter, call, border, is_valid] = drawn;
    const auto channels = random.pick<std::size_t>({1, 1, 1, 3, 4, 5});
    const Index taps = filter.width * filter.height * static_cast<Index>(channels);
    const TensorShape shape =
        shape_of(image_shape(random, std::max<Index>((random.one_in(20) ? 20000 : 1500) / taps, 3)));
    const DataType type =
        random.one_in(16) ? random.pick<DataType>({DataType::S8, DataType::F16, DataType::S32}) : filter.input_type;
    property::Trial trial({call, {TensorInfo(shape, channels, type)}, {shape, channels, filter.output_type}, nullptr});
    trial.is_valid = is_valid && type == filter.input_type;
    if (!trial.is_valid) {
        return trial;
    }
    trial.draw_value = draw_pixel;
    trial.reference = [drawn](const property::Tensors& inputs, const Indices& at, std::byte* pixel) {
        write_pixel(inputs[0]->array(), drawn.filter, 0, drawn.border, at, pixel);
    };
    trial.tolerates = [drawn](const property::Tensors& inputs, const Indices& at, const std::byte* /*before*/,
                              const std::byte* pixel) {
        return is_near(inputs[0]->array(), drawn.filter, drawn.border, at, pixel);
    };
    if (border.mode == BorderMode::UNDEFINED) {
        trial.window = defined_part(filter, scenario::extents_of(trial.output));
    }
    return trial;
}

const property::Entrant entrant("filter", filter_kernels, draw_trial);

} // namespace
} // namespace test::filters
