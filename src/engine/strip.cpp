#include <weft/engine/strip/box.hpp>
#include <weft/engine/strip/linear.hpp>
#include <weft/engine/strip/morphology.hpp>

namespace weft::detail {

template void RowMargins::write(std::byte*, Index, const void*) const;
template void run_strips(const StripPass&, const PlaneRun&);
template Passes separable_passes(Arena&, const WeightedLoops&, std::span<const SeparableMask>, const Outside&);
template Passes mask_passes(Arena&, const WeightedLoops&, const View<const float, 2>&, double, const Outside&);
template Passes gaussian_passes(Arena&, const WeightedLoops&, const WeightedLoops*, const Sigma&, const Outside&);
template Passes box_passes(Arena&, const BoxLoops&, MaskSize, bool, const Outside&);
template Passes rectangle_passes(Arena&, const MorphologyLoops&, Morphology, MaskSize, const Outside&);
template Passes chosen_passes(Arena&, const MorphologyLoops&, Morphology, const View<const std::uint8_t, 2>&,
                              const Outside&);

} // namespace weft::detail
