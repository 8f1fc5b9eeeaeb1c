#pragma once

#include <weft/engine/fourier/convolution.hpp>
#include <weft/engine/signal/typed.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class T>
struct ConvolvingByFft;

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// The spectrum of a kernel of one or two axes, and of up to 2^24 floats or complex floats. Copies of it share that,
/// any number of threads may use it at once, and an expression keeps it alive.
template <detail::FloatSample T, std::size_t Rank>
    requires(Rank <= 2)
class KernelSpectrum {
public:
    explicit KernelSpectrum(const View<const T, Rank>& kernel) {
        using namespace detail;
        const Argument<engine_rank> argument = argument_of<engine_rank>(kernel);
        if (const Status found = check_input(argument); !found) {
            status_ = about("the view of the kernel", argument.fault, found);
        } else if (const Fault fault = check_kernel(argument.array.extents)) {
            status_ = failure(fault);
        } else {
            const auto owned = std::make_shared<OwnedSpectra>(argument.array.extents, fourier_loops_here<T>(),
                                                              copies_of<float, std::complex<float>>());
            status_ = owned->keep(argument.array);
            owned_ = owned;
        }
    }

    /// What was wrong with the kernel, as any convolution that meets it says too.
    Status status() const {
        return status_ && owned_ == nullptr ? detail::failure("the spectrum was moved from") : status_;
    }

    bool operator==(const KernelSpectrum& other) const { return owned_ == other.owned_; }

private:
    template <class>
    friend struct detail::ConvolvingByFft;

    Status status_;
    std::shared_ptr<const detail::OwnedSpectra> owned_;
};

template <class T, std::size_t Rank>
KernelSpectrum(View<T, Rank>) -> KernelSpectrum<std::remove_const_t<T>, Rank>;

} // namespace weft::inline WEFT_ISA

namespace weft::detail::inline WEFT_ISA {

template <class Spectrum>
struct ConvolvingByFft {
    Spectrum spectrum;
    ConvolutionMode mode;

    TensorNode* operator()(TensorGraph& graph, TensorStage::Inputs inputs) const {
        graph.refuse(spectrum.status());
        graph.refuse(check_mode(mode));
        if (!graph.is_sound()) {
            return graph.refuse(Fault());
        }
        TensorExtents extents = inputs[0]->array.extents;
        const Index size = inputs[0]->array.element_size;
        const TiledConvolutionStage stage(convolution_for(spectrum.owned_->spectra(), size, mode, extents));
        return graph.add(stage, inputs, extents, size);
    }
    bool operator==(const ConvolvingByFft&) const = default;
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// The convolution, with the kernel flipped and zeros outside, along the kernel's axes. The others are batches. It is
/// complex if either is. Errors are relative to the largest samples of a tile, and a NaN spoils all of that.
template <Signal A, class T, std::size_t Rank>
    requires Signal<A, Rank>
auto fft_convolve(const A& a, const KernelSpectrum<T, Rank>& kernel, ConvolutionMode mode) {
    const detail::ConvolvingByFft<KernelSpectrum<T, Rank>> operation{kernel, mode};
    if constexpr (std::same_as<T, float>) {
        return detail::staged<detail::SampleOf<A>, detail::facts<A>.rank>(operation, detail::as_samples(a));
    } else {
        return detail::staged<T, detail::facts<A>.rank>(operation, detail::as_complex(a));
    }
}

} // namespace weft::inline WEFT_ISA
