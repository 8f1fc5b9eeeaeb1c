#pragma once

#include <weft/engine/fourier/spectra.hpp>

// Convolutions of planes, by overlap-save: each tile is transformed, multiplied with the kernel's spectrum and
// transformed back, and what has not wrapped round is kept. Real planes go two tiles at a time, as the parts of one.
namespace weft::detail {

struct TiledConvolution {
    const KernelSpectra* spectra;
    /// Of a sample.
    Index size;
    /// The output starts this far into the full convolution.
    Shape<2> skipped{};
    /// Whether each index of the output's axis 2 is a sum over the input's. If not, that axis is one more of batches.
    bool sums_channels = false;

    /// The results that are made together.
    Shape<2> block() const { return {spectra->hop(0) * (size == 4 ? 2 : 1), spectra->hop(1)}; }

    /// Blocks lie at fixed places, so that the bits do not depend on the box.
    TensorBox blocks_around(TensorBox box) const {
        for (std::size_t axis = 0; axis < 2; ++axis) {
            box = box.with(axis, box.start[axis] - box.start[axis] % block()[axis],
                           round_up(box.end[axis], block()[axis]));
        }
        return box;
    }

    /// Of the input, with its zeros outside.
    TensorBox read_by(TensorBox blocks) const {
        for (std::size_t axis = 0; axis < 2; ++axis) {
            blocks = blocks.with(axis, blocks.start[axis] + skipped[axis] - spectra->kernel[axis] + 1,
                                 blocks.end[axis] + skipped[axis]);
        }
        return sums_channels ? blocks.with(2, 0, spectra->kernel[2]) : blocks;
    }
};

/// Moves a plane's samples to and from a tile.
class TileMover {
public:
    /// `rows` holds a tile's bytes.
    TileMover(const TiledConvolution& convolution, std::byte* rows)
        : spectra_(*convolution.spectra), is_real_(convolution.size == 4), rows_(rows) {}

    void load(std::byte* tile, const TensorArray& input, const TensorBox& read) const {
        const TensorBox inside = read & input.box();
        std::byte* const memory = is_real_ ? rows_ : tile;
        if (inside != read) {
            std::fill_n(memory, read.count() * input.element_size, std::byte{0});
        }
        if (!inside.empty()) {
            const BlockSide<std::byte> staged{memory, input.element_size, read.extent(0) * input.element_size};
            spectra_.copies.copy({staged.from(inside.start[0] - read.start[0], inside.start[1] - read.start[1]),
                                  side_at(input, inside), input.element_size, inside.extent(0), inside.extent(1)});
        }
        if (is_real_) {
            spectra_.copies.copy({{tile, 8, 4, 8 * spectra_.tile[0]},
                                  {rows_, 4, 4 * spectra_.hop(0), 4 * read.extent(0)},
                                  4,
                                  spectra_.tile[0],
                                  2,
                                  spectra_.tile[1]});
        }
    }

    /// `written` is a part of `block`.
    void store(const TensorArray& output, const TensorBox& written, const TensorBox& block, std::byte* tile) const {
        BlockSide<std::byte> results =
            BlockSide<std::byte>{tile, 8, 8 * spectra_.tile[0]}.from(spectra_.kernel[0] - 1, spectra_.kernel[1] - 1);
        if (const Index hop = spectra_.hop(0); is_real_) {
            spectra_.copies.copy(
                {{rows_, 4, 4 * hop, 8 * hop}, {results.first, 8, 4, results.pitch}, 4, hop, 2, spectra_.hop(1)});
            results = {rows_, 4, 8 * hop};
        }
        spectra_.copies.copy({side_at(output, written),
                              results.from(written.start[0] - block.start[0], written.start[1] - block.start[1]),
                              output.element_size, written.extent(0), written.extent(1)});
    }

private:
    static BlockSide<std::byte> side_at(const TensorArray& array, const TensorBox& box) {
        return {array.at(box.start), array.strides[0], array.strides[1]};
    }

    const KernelSpectra& spectra_;
    bool is_real_;
    std::byte* rows_;
};

/// A second input has a real bias for each output channel.
template <class = void>
void convolve_tiles(const TiledConvolution& convolution, const TensorRun& run) {
    const KernelSpectra& spectra = *convolution.spectra;
    const Index bytes = spectra.tile_bytes();
    const TileMover mover(convolution, run.scratch);
    std::byte* const sum = run.scratch + bytes;
    std::byte* const inputs = convolution.sums_channels ? sum + bytes : sum;
    std::byte* const scratch = inputs + spectra.kernel[2] * bytes;
    const auto [width, height] = convolution.block();
    const TensorExtents extents{width, height, convolution.sums_channels ? too_large : 1, 1, 1, 1, 1};
    for_each_part(convolution.blocks_around(run.box), extents, [&](const TensorBox& block) {
        const TensorBox read = convolution.read_by(block);
        for (Index k = 0; k < read.extent(2); ++k) {
            mover.load(inputs + k * bytes, run.inputs[0], read.with(2, read.start[2] + k, read.start[2] + k + 1));
            spectra.transform(inputs + k * bytes, {}, scratch);
        }
        for (Index channel = block.start[2]; channel < block.end[2]; ++channel) {
            for (Index k = 0; k < read.extent(2); ++k) {
                (k == 0 ? spectra.loops().multiply : spectra.loops().multiply_add)(
                    {sum, inputs + k * bytes, spectra.spectrum(k, convolution.sums_channels ? channel : 0), bytes / 8});
            }
            if (run.inputs.size() > 1) {
                const float bias = *reinterpret_cast<const float*>(run.inputs[1].at({channel}));
                *reinterpret_cast<std::complex<float>*>(sum) += std::complex(bias, bias);
            }
            spectra.transform(sum, {.is_inverse = true}, scratch);
            mover.store(run.outputs[0], (block & run.box).with(2, channel, channel + 1), block, sum);
        }
    });
}

#ifdef WEFT_LINKED_SIGNAL
extern template void convolve_tiles(const TiledConvolution&, const TensorRun&);
#endif

class TiledConvolutionStage final : public TensorStage {
public:
    explicit TiledConvolutionStage(const TiledConvolution& convolution)
        : TensorStage(traits_of(convolution)), convolution_(convolution) {}

    void run(const TensorRun& run) const override { convolve_tiles(convolution_, run); }
    TensorBox needs(std::size_t k, TensorBox box, Inputs inputs) const override {
        const TensorBox all = inputs[k]->array.box();
        return k == 0 ? convolution_.read_by(convolution_.blocks_around(box)) & all : all;
    }
    Index prepare(Arena& /*arena*/, const TensorBox& /*total*/) const override {
        const KernelSpectra& spectra = *convolution_.spectra;
        return saturating_sum(saturating_product(spectra.tile_bytes(), spectra.kernel[2] + 2),
                              spectra.transform_scratch());
    }

private:
    static StageTraits traits_of(const TiledConvolution& convolution) {
        return {.wanted_rows = convolution.block()[1],
                .spanned_axes = convolution.sums_channels ? 7U : 0U,
                .effort = 8 * std::max<Index>(convolution.spectra->kernel[2] / 8, 1),
                .block = convolution.sums_channels ? Shape<2>{1, 1} : convolution.block()};
    }

    TiledConvolution convolution_;
};

/// Fits a convolution with one kernel to a signal's extents, which become those of the result.
inline TiledConvolution convolution_for(const KernelSpectra& spectra, Index size, ConvolutionMode mode,
                                        TensorExtents& extents) {
    TiledConvolution convolution{&spectra, size};
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const Index margin = spectra.kernel[axis] - 1;
        if (mode != ConvolutionMode::full) {
            convolution.skipped[axis] = mode == ConvolutionMode::same ? margin / 2 : margin;
        }
        if (mode != ConvolutionMode::same && extents[axis] > 0) {
            extents[axis] = mode == ConvolutionMode::full ? saturating_sum(extents[axis], margin)
                                                          : std::max<Index>(extents[axis] - margin, 0);
        }
    }
    return convolution;
}

} // namespace weft::detail
