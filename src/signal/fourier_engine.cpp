#include "signal_tables.hpp"

#include <weft/engine/fourier/convolution.hpp>

namespace weft::detail {

template Status make_fourier_tables(OwnedFourierPlan&);
template void transform_box(const AxisTransform&, const TensorArray&, const TensorArray&, const TensorBox&, std::byte*);
template void convolve_tiles(const TiledConvolution&, const TensorRun&);

const FourierLoops& library_fourier_loops() { return fourier_table.preferred(); }

} // namespace weft::detail
