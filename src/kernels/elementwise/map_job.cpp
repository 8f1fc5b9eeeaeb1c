#include "map_job.hpp"

#include "../planned_job.hpp"

#include <weft/engine/map.hpp>

namespace weft::detail {
namespace {

/// The map engine with one table entry.
template <std::size_t Count>
class MapEngine {
public:
    using Plan = MapPlan<facade_rank, Count>;

    MapEngine(const MapEntry& entry, const MapSettings& settings)
        : settings_(std::make_unique<MapSettings>(settings)), call_{entry.loop, settings_.get(), {}} {
        for (std::size_t k = 0; k < Count; ++k) {
            sizes_[k] = static_cast<Index>(entry.types[k].size());
            call_.copies[k] = copy_engine.active().block_copy(sizes_[k]);
        }
        if (entry.generator != nullptr) {
            call_.copies.back() = entry.generator;
        }
    }

    void plan(Plan& plan, const Loops<facade_rank, Count>& loops, bool streaming) const {
        plan = plan_map(loops, sizes_, call_.loop, streaming);
    }

    [[gnu::always_inline]] void run(const Plan& plan, const std::array<std::byte*, Count>& first) const {
        run_map(plan, call_, first);
    }

private:
    std::unique_ptr<const MapSettings> settings_;
    MapCall<Count> call_;
    Offsets<Count> sizes_{};
};

template <std::size_t Count>
[[gnu::cold]] Prepared make_job_of_at_most(MapSpecification& specification) {
    if constexpr (Count > 1) {
        if (specification.parameters.size() < Count) {
            return make_job_of_at_most<Count - 1>(specification);
        }
    }
    return std::make_shared<PlannedJob<Count, MapEngine<Count>>>(
        std::move(specification.parameters), MapEngine<Count>(*specification.entry, specification.settings),
        specification.parts);
}

} // namespace

Prepared make_job(MapSpecification specification) { return make_job_of_at_most<most_map_operands>(specification); }

} // namespace weft::detail
