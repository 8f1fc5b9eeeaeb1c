#include "map_job.hpp"

#include "../facade/planned_job.hpp"

#include <weft/engine/map/stage.hpp>

namespace weft::detail {
namespace {

/// The map engine with one table entry.
class MapEngine {
public:
    using Plan = MapPlan<engine_rank, most_map_operands>;

    MapEngine(const MapEntry& entry, const MapSettings& settings)
        : settings_(std::make_shared<MapSettings>(settings)),
          call_{entry.loop, settings_.get(), library_block_copy, entry.write_positions} {}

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
    std::shared_ptr<const MapSettings> settings_;
    MapCall call_;
};

} // namespace

Prepared make_map_job(MapSpecification specification) {
    constexpr std::array makers{make_planned_job<1, MapEngine>, make_planned_job<2, MapEngine>,
                                make_planned_job<3, MapEngine>, make_planned_job<most_map_operands, MapEngine>};
    const auto make = makers.at(specification.parameters.size() - 1);
    return make(std::move(specification.parameters), MapEngine(*specification.entry, specification.settings));
}

} // namespace weft::detail
