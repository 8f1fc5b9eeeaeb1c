#include "signal_tables.hpp"

#include <weft/engine/fir/stream.hpp>

namespace weft::detail {

template void run_fir(const FirPlan&, const FirJob&, std::byte*);
template Index run_fir_block(const FirPlan&, FirState&, BlockSide<std::byte>, BlockSide<const std::byte>, Index,
                             std::byte*);

FirLoop library_fir_loop(Index sample_size, Index tap_size) {
    return fir_table.preferred().loops[sample_size == 8 ? 1 : 0][tap_size == 8 ? 1 : 0];
}

ToneLoop library_tone_loop() { return sample_step_table.preferred().tone; }

} // namespace weft::detail
