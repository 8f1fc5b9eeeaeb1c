#include "neighbours.hpp"

#include <weft/core/overlap.hpp>

namespace weft::detail {

std::pair<TensorArray, Index> check_neighbours(const ITensorInfo& input, const FilterImage& image) {
    const auto [x, channel, domain] = image;
    TensorShape shape = input.tensor_shape();
    shape.set(x, static_cast<std::size_t>(domain.width())).set(x + 1, static_cast<std::size_t>(domain.height()));
    Coordinates corner;
    corner.set(x, domain.left);
    corner.set(x + 1, domain.top);
    const Index offset = input.offset_element_in_bytes(corner);
    if (offset < 0) {
        refuse("options.neighbours reaches ", -offset, " bytes before the input's buffer; wanted pixels inside it");
    }
    TensorInfo larger;
    larger.init(shape, input.num_channels(), input.data_type(), input.strides_in_bytes(),
                static_cast<std::size_t>(offset), input.total_size());
    check_writable("the input with options.neighbours", larger);
    return {array_of(larger), offset - static_cast<Index>(input.offset_first_element_in_bytes())};
}

void check_neighbours_apart(const JobRun& run, const FilterImage& image) {
    auto [larger, offset] = check_neighbours(run.info(run.outputs.size()), image);
    larger.first = run.inputs[0].first + offset;
    for (const TensorArray& output : run.outputs) {
        if (clash(output, larger, false)) {
            refuse("the input with options.neighbours overlaps an output; wanted separate memory");
        }
    }
}

} // namespace weft::detail
