#pragma once

#include <weft/engine/fourier/stage.hpp>

// The tiles of a convolution, and the spectra of its kernels.
namespace weft::detail {

inline constexpr Index longest_kernel = Index{1} << 24;

constexpr Fault check_kernel(const TensorExtents& extents) {
    return std::min(extents[0], extents[1]) < 1 || saturating_product(extents[0], extents[1]) > longest_kernel
               ? Fault{"the kernel is {} by {}; wanted from 1 to {} elements", {extents[0], extents[1], longest_kernel}}
               : Fault{};
}

/// Of kernels {width, height, inputs, outputs}.
struct KernelSpectra {
    TensorExtents kernel;
    SampleCopies copies;
    TensorExtents tile = filled<engine_rank>(1);
    std::array<const FourierPlan*, 2> plans{};
    std::byte* first = nullptr;

    Index tile_bytes() const { return 8 * tile[0] * tile[1]; }
    Index bytes() const { return saturating_product(tile_bytes(), saturating_product(kernel[2], kernel[3])); }
    /// The results that a tile gives along an axis.
    Index hop(std::size_t axis) const { return tile[axis] - kernel[axis] + 1; }
    std::byte* spectrum(Index input, Index output) const { return first + (output * kernel[2] + input) * tile_bytes(); }
    const FourierLoops& loops() const { return plans[0]->loops(); }

    AxisTransform along(std::size_t axis, FourierDirection direction) const {
        return {plans[axis], axis, direction, copies};
    }
    Index transform_scratch() const {
        return std::max(along(0, {}).scratch_bytes(tile[1]), along(1, {}).scratch_bytes(tile[0]));
    }

    /// Of a tile, in place.
    void transform(std::byte* pairs, FourierDirection direction, std::byte* scratch) const {
        const TensorBox all{{}, tile};
        const TensorArray array = holding(pairs, 8, tile, all);
        transform_box(along(0, direction), array, array, all, scratch);
        if (tile[1] > 1) {
            transform_box(along(1, {direction.is_inverse}), array, array, all, scratch);
        }
    }

    /// They are scaled, so that the transforms of tiles need not be.
    void write(const TensorArray& kernels, std::byte* scratch) const {
        for (Index output = 0; output < kernel[3]; ++output) {
            for (Index input = 0; input < kernel[2]; ++input) {
                std::fill_n(spectrum(input, output), tile_bytes(), std::byte{0});
                copies.copy({{spectrum(input, output), 8, 8 * tile[0]},
                             {kernels.at({0, 0, input, output}), kernels.strides[0], kernels.strides[1]},
                             kernels.element_size,
                             kernel[0],
                             kernel[1]});
                transform(spectrum(input, output), {false, 1 / static_cast<float>(tile[0] * tile[1])}, scratch);
            }
        }
    }
};

/// Spectra with their plans and their memory.
class OwnedSpectra {
public:
    /// For kernels that have been checked. No tile is much larger than planes of `largest` need.
    OwnedSpectra(const TensorExtents& kernel, const FourierLoops& loops, SampleCopies copies,
                 Shape<2> largest = {longest_transform, longest_transform})
        : spectra_{kernel, copies} {
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const Index side = kernel[axis];
            const Index wanted = kernel[1] == 1 ? std::max(side * (side > 4096 ? 2 : 4), Index{1024})
                                                : std::max(side * (side > 128 ? 2 : 3), Index{32});
            const Index length =
                std::min(static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(wanted))),
                         fast_length_from(std::clamp<Index>(largest[axis], 1, longest_transform) + side - 1));
            spectra_.tile[axis] = axis == 1 && side == 1 ? 1 : length;
            plans_[axis].plan = {spectra_.tile[axis], false, loops};
            spectra_.plans[axis] = &plans_[axis].plan;
        }
    }
    OwnedSpectra(const OwnedSpectra&) = delete;
    OwnedSpectra& operator=(const OwnedSpectra&) = delete;
    ~OwnedSpectra() = default;

    const KernelSpectra& spectra() const { return spectra_; }

    Status make_twiddles() {
        const Status status = make_fourier_tables(plans_[0]);
        return status ? make_fourier_tables(plans_[1]) : status;
    }

    Status keep(const TensorArray& kernels) {
        if (Status status = make_twiddles(); !status) {
            return status;
        }
        if (memory_ = allocate_aligned(spectra_.bytes()); memory_ == nullptr) {
            return failure("there is no memory for ", spectra_.bytes(), " bytes of spectra");
        }
        spectra_.first = memory_.get();
        return with_scratch_of(spectra_.transform_scratch(),
                               [&](std::byte* scratch) { spectra_.write(kernels, scratch); });
    }

private:
    KernelSpectra spectra_;
    std::array<OwnedFourierPlan, 2> plans_;
    std::shared_ptr<std::byte> memory_;
};

} // namespace weft::detail
