#include "map_job.hpp"

#include "../facade/planned_job.hpp"
#include "map_program.hpp"

#include <weft/core/executor.hpp>
#include <weft/engine/map/stage.hpp>

namespace weft::detail {
namespace {

/// The map engine with one table entry.
class MapEngine {
public:
    using Plan = MapPlan<engine_rank, most_map_operands>;

    explicit MapEngine(const MapSpecification& map)
        : kept_(std::make_shared<const Kept>(map)), call_(kept_->program.call()) {}

    void plan(Plan& plan, TensorRun run) const {
        static constexpr TensorArray positions{.element_size = sizeof(std::uint32_t), .strides = {1}};
        run.inputs = call_.write_positions == nullptr ? run.inputs : std::span(&positions, 1);
        plan = plan_box<engine_rank, most_map_operands>(call_.loop, run);
    }

    template <std::size_t Count>
    [[gnu::always_inline]] void run(const Plan& plan, const std::array<std::byte*, Count>& first) const {
        if constexpr (Count == 1) {
            // Any positions have no address.
            run(plan, std::array<std::byte*, 2>{first[0]});
        } else {
            run_map<engine_rank, most_map_operands, Count>(plan, call_, first.data());
        }
    }

private:
    struct Kept {
        explicit Kept(const MapSpecification& map)
            : settings(map.settings),
              program(*map.entry, map.conversions, settings, sizes_of(map.parameters), map.parameters.size() - 1) {}

        MapSettings settings;
        MapProgram program;
    };

    static Offsets<most_map_operands> sizes_of(const std::vector<Parameter>& parameters) {
        Offsets<most_map_operands> sizes{};
        std::ranges::transform(parameters, sizes.begin(),
                               [](const Parameter& one) { return saturating_index(one.info.element_size()); });
        return sizes;
    }

    std::shared_ptr<const Kept> kept_;
    MapCall call_;
};

/// A piece of a row goes from step to step through the first-level cache.
constexpr Index piece_elements = 512;

/// Without an address if a run would refuse it, or if it has no elements.
TensorArray small_array(const ITensor& tensor, const ITensorInfo& info) {
    TensorArray array = array_of(info);
    const bool is_usable = tensor.buffer() != nullptr && info.is_wholly_valid() && !array.empty();
    if (info.revision() <= 1) {
        info.require_in_bounds("a tensor");
    }
    array.first =
        is_usable ? reinterpret_cast<std::byte*>(tensor.buffer()) + info.offset_first_element_in_bytes() : nullptr;
    array.first = (array.address() & static_cast<std::uintptr_t>(array.alignment - 1)) == 0 ? array.first : nullptr;
    return array;
}

} // namespace

void MapProgram::run_steps(const void* program, const Cursor* cursors, Index width, Index height, bool streaming) {
    const MapProgram& self = *static_cast<const MapProgram*>(program);
    for (Index y = 0; y < height; ++y) {
        for (Index x = 0, length = 0; x < width; x += length) {
            // Pieces may not overlap, since an input may be the output.
            length = width - x < piece_elements + most_lanes ? width - x : piece_elements;
            std::array<Cursor, most_map_operands> piece{};
            for (std::size_t k = 0; k <= self.inputs_; ++k) {
                const Cursor& row = cursors[k];
                piece[k] = {row.first + y * row.pitch + (row.advances ? x * self.sizes_[k] : 0), 0, row.advances};
            }
            self.run_piece(piece, length, streaming);
        }
    }
}

void MapProgram::run_piece(std::array<Cursor, most_map_operands> cursors, Index width, bool streaming) const {
    constexpr std::size_t tile_bytes = 8 * (piece_elements + most_lanes);
    alignas(64) std::array<std::array<std::byte, tile_bytes>, 3> tiles;
    const std::size_t converted = conversions_.before == nullptr ? 0 : inputs_ == 2 ? 2 : 1;
    for (std::size_t k = 1; k <= converted; ++k) {
        const std::array both{Cursor{tiles[k].data(), 0}, cursors[k]};
        conversions_.before->loop.run(&settings_, both.data(), width, 1, false);
        cursors[k] = both[0];
    }
    const Cursor output = cursors[0];
    const MapEntry* step = &entry_;
    for (std::size_t k = 0; step != nullptr; ++k) {
        const MapEntry* const next = k < conversions_.after.size() ? conversions_.after[k] : nullptr;
        cursors[0] = next == nullptr ? output : Cursor{tiles[k % 2].data(), 0};
        step->loop.run(&settings_, cursors.data(), width, 1, streaming && next == nullptr);
        cursors[1] = cursors[0];
        step = next;
    }
}

bool MapChoice::run_if_small(std::span<const ITensor* const> tensors) const {
    const Index count = saturating_index(shape.total_size());
    const UniformQuantizationInfo has = output->quantization_info().uniform();
    if (output->tensor_shape() != shape || output->data_type() != type || output->num_channels() != channels ||
        count > bytes_worth_a_thread / 8 || tensors.back() == nullptr ||
        (required.scale != 0 && (has.scale != required.scale || has.offset != required.offset))) {
        return false;
    }
    check_writable(output_name, *output);
    if (count == 0) {
        return true;
    }
    std::array<TensorArray, 3> arrays{small_array(*tensors.back(), *output)};
    std::array<Cursor, 3> cursors{{{arrays[0].first, 0}}};
    Offsets<most_map_operands> sizes{arrays[0].element_size};
    bool is_one_row = has_dense_rows(arrays[0], MAX_DIMS);
    for (std::size_t k = 1; k <= input_count; ++k) {
        const std::size_t own = is_swapped ? input_count - k : k - 1;
        arrays[k] = small_array(*tensors[own], *all_inputs[own].info);
        if (arrays[0].first == nullptr || arrays[k].first == nullptr || clash(arrays[0], arrays[k], true)) {
            return false;
        }
        cursors[k] = {arrays[k].first, 0};
        sizes[k] = arrays[k].element_size;
        is_one_row = is_one_row && arrays[k].extents == arrays[0].extents && has_dense_rows(arrays[k], MAX_DIMS);
    }
    const MapProgram program(*entry, conversions, settings, sizes, input_count);
    const MapCall call = program.call();
    if (is_one_row && count >= call.loop.lanes) {
        call.loop.run(call.program, cursors.data(), count, 1, false);
    } else {
        map_box<engine_rank, most_map_operands>(call, {{arrays.data(), 1}, {&arrays[1], input_count}, arrays[0].box()});
    }
    return true;
}

Prepared make_map_job(MapSpecification specification) {
    constexpr std::array makers{make_planned_job<1, MapEngine>, make_planned_job<2, MapEngine>,
                                make_planned_job<3, MapEngine>, make_planned_job<most_map_operands, MapEngine>};
    const auto make = makers.at(specification.parameters.size() - 1);
    MapEngine engine(specification);
    return make(std::move(specification.parameters), std::move(engine));
}

} // namespace weft::detail
