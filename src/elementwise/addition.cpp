#include "map_job.hpp"

#include <weft/kernels/elementwise/arithmetic.hpp>

#include <numeric>

namespace weft {

using namespace detail;

namespace {

/// The results for one second input and every first.
std::array<std::uint8_t, 256> results_with(std::uint8_t second, const MapEntry& entry, const MapSettings& settings) {
    std::array<std::array<std::uint8_t, 256>, 2> rows{};
    std::iota(rows[0].begin(), rows[0].end(), 0);
    rows[1].fill(second);
    const auto row = [&](std::size_t k) { return Cursor{reinterpret_cast<std::byte*>(rows[k].data()), 0}; };
    entry.loop.run(&settings, std::array{row(0), row(0), row(1)}.data(), std::ssize(rows[0]), 1, false);
    return rows[0];
}

/// A weighted sum of two bytes spares three roundings and a division. It is taken if some weights give the very same
/// result for every pair of bytes, as they mostly do.
template <int Sign>
void try_weighted_sum(MapChoice& map) {
    constexpr std::size_t worth_trying = 4096;
    if ((map.type != DataType::QASYMM8 && map.type != DataType::QASYMM8_SIGNED) ||
        map.shape.total_size() < worth_trying) {
        return;
    }
    const MapEntry& weighted = code_sum_table.active().entries[map.type == DataType::QASYMM8 ? 0 : 1];
    MapSettings settings = map.settings;
    const auto weight_of = [&](std::size_t input, int nudge) {
        const double weight = double{settings.quantization[input].scale} / settings.quantization[0].scale;
        return std::min(weight * (1 + nudge * 0x1p-23), 0x1p30);
    };
    // The pair that the last weights failed on is the first that the next ones meet.
    std::uint8_t second = 0;
    for (const auto& [x, y] :
         {std::pair(0, 0), {1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}, {4, 4}}) {
        settings.a = weight_of(1, x);
        settings.b = Sign * weight_of(2, y);
        int left = 256;
        for (; left > 0 && results_with(second, weighted, settings) == results_with(second, *map.entry, map.settings);
             --left) {
            ++second;
        }
        if (left == 0) {
            map.entry = &weighted;
            map.settings = settings;
            return;
        }
    }
}

} // namespace

MapChoice AdditionKernel::prepare(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                                  ConvertPolicy policy, const ActivationLayerInfo& activation) {
    check_no_activation(activation);
    MapChoice map = choose_map(addition_table, check_policy(policy), {{"input1", input1}, {"input2", input2}}, output);
    map.hasten = try_weighted_sum<1>;
    return map;
}

MapChoice SubtractionKernel::prepare(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                                     ConvertPolicy policy, const ActivationLayerInfo& activation) {
    check_no_activation(activation);
    MapChoice map =
        choose_map(subtraction_table, check_policy(policy), {{"input1", input1}, {"input2", input2}}, output);
    check_saturates_if_quantized(policy, input1->data_type());
    map.hasten = try_weighted_sum<-1>;
    return map;
}

} // namespace weft
