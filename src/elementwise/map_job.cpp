#include "map_job.hpp"

#include "../facade/planned_job.hpp"
#include "map_program.hpp"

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
    const std::size_t converted = inputs_ == 2 ? 2 : 1;
    for (std::size_t k = 1; k <= converted && conversions_.before != nullptr; ++k) {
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

Prepared make_map_job(MapSpecification specification) {
    constexpr std::array makers{make_planned_job<1, MapEngine>, make_planned_job<2, MapEngine>,
                                make_planned_job<3, MapEngine>, make_planned_job<most_map_operands, MapEngine>};
    const auto make = makers.at(specification.parameters.size() - 1);
    MapEngine engine(specification);
    return make(std::move(specification.parameters), std::move(engine));
}

} // namespace weft::detail
