#pragma once

#include <weft/core/feature_options.hpp>
#include <weft/kernels/kernel_taking.hpp>
#include <weft/runtime/pyramid.hpp>

namespace weft {
namespace detail {

/// The levels of all of a kernel's pyramids are in ACL_SRC_VEC upwards, one pyramid after the other.
template <>
struct Role<const IPyramid*> {
    using Checked = const IPyramid*;
    /// Nothing describes a pyramid without being one, so there is no `configure` that takes infos.
    struct Described {
        explicit Described(const IPyramid* given) : pyramid(given) {}
        operator const IPyramid*() const { return pyramid; }

        const IPyramid* pyramid;
    };

    static Checked describe(const IPyramid* pyramid) { return pyramid; }

    static void collect(PackBuilder& builder, const IPyramid* pyramid) {
        for (std::size_t level = 0; pyramid != nullptr && level < pyramid->info()->num_levels(); ++level) {
            builder.pack.add_const_tensor(builder.next_listed++, pyramid->get_pyramid_level(level));
        }
    }
};

} // namespace detail

/// `track_points`, on pyramids of U8 at SCALE_PYRAMID_HALF whose levels PyramidDownKernel has made. It borrows the
/// lists. Each run follows all the points, or as many as `listed` then counts. It cannot be split.
struct OpticalFlowKernel
    : detail::KernelTaking<OpticalFlowKernel, const IPyramid*, const IPyramid*, std::span<const FeaturePoint>,
                           std::span<Track>, FlowOptions, const Listed*> {
    static constexpr const char* kernel_name = "OpticalFlowKernel";
    static detail::Prepared prepare(const IPyramid* before, const IPyramid* after, std::span<const FeaturePoint> points,
                                    std::span<Track> tracks, const FlowOptions& options = {},
                                    const Listed* listed = nullptr);
};

} // namespace weft
