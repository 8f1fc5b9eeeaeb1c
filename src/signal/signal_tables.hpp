#pragma once

#include "../runtime/table.hpp"

#include <weft/engine/map/plan.hpp>
#include <weft/engine/signal/library.hpp>

namespace weft::detail {

struct FirTable {
    /// By whether the samples are complex, and then the taps.
    std::array<std::array<FirLoop, 2>, 2> loops;
};

struct SampleStepTable {
    /// To complex floats.
    RowLoop from_reals;
    RowLoop from_iq;
    RowLoop real_part;
    ToneLoop tone;
};

extern const PerIsa<FourierLoops> fourier_table;
extern const PerIsa<FirTable> fir_table;
extern const PerIsa<SampleStepTable> sample_step_table;

} // namespace weft::detail
