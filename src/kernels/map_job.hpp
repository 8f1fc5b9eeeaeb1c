#pragma once

#include "job.hpp"

#include <weft/engine/map.hpp>

namespace weft::detail {

/// The map engine with one table entry.
template <std::size_t Count>
class MapEngine {
public:
    using Plan = MapPlan<facade_rank, Count>;

    MapEngine(const RowLoop& loop, const Offsets<Count>& sizes) : call_{loop, nullptr, {}}, sizes_(sizes) {
        std::ranges::transform(sizes, call_.copies.begin(), copy_engine.active().block_copy);
    }

    void plan(Plan& plan, const Loops<facade_rank, Count>& loops, bool streaming) const {
        plan = plan_map(loops, sizes_, call_.loop, streaming);
    }

    [[gnu::always_inline]] void run(const Plan& plan, const std::array<std::byte*, Count>& first) const {
        run_map(plan, call_, first);
    }

private:
    MapCall<Count> call_;
    Offsets<Count> sizes_;
};

/// A validated element-wise kernel: its tensors, and the table entry that takes them.
template <std::size_t Count>
struct MapSpecification {
    std::vector<Parameter> parameters;
    const PerIsa<MapTable<Count>>& table;
    std::size_t entry = 0;
    /// How many of the entry's elements make one of the output's.
    Index parts = 1;
};

template <std::size_t Count>
std::unique_ptr<const Job> make_job(const char* kernel, MapSpecification<Count> specification) {
    const auto element_size = [&](std::size_t k) {
        return static_cast<Index>(specification.parameters[k].info.element_size());
    };
    Offsets<Count> sizes{};
    for (std::size_t k = 0; k < Count; ++k) {
        sizes[k] = element_size(k) / (element_size(k) == element_size(0) ? specification.parts : 1);
    }
    const MapEngine<Count> engine(specification.table.active()[specification.entry].loop, sizes);
    return std::make_unique<PlannedJob<Count, MapEngine<Count>>>(kernel, std::move(specification.parameters), engine,
                                                                 specification.parts);
}

/// Validates a kernel of two inputs that broadcast, whose types are those of its table, all with `channels`.
MapSpecification<3> specify_binary(const PerIsa<MapTable<3>>& table, std::size_t channels, const ITensorInfo* input1,
                                   const ITensorInfo* input2, const ITensorInfo* output);

} // namespace weft::detail
