#pragma once

#include <weft/engine/fir/calls.hpp>
#include <weft/engine/fourier/calls.hpp>
#include <weft/engine/signal/tone.hpp>

// The library's loops, for the best instruction set that the processor has.
namespace weft::detail {

const FourierLoops& library_fourier_loops();
FirLoop library_fir_loop(Index sample_size, Index tap_size);
ToneLoop library_tone_loop();

} // namespace weft::detail
