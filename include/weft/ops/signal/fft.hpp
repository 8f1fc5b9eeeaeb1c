#pragma once

#include <weft/engine/fourier/stage.hpp>
#include <weft/engine/signal/typed.hpp>

namespace weft::detail::inline WEFT_ISA {

struct FourierState : OwnedFourierPlan {
    Status status;
    /// By scaling: forward, and inverse.
    std::array<std::array<FourierDirection, 2>, 4> directions;
};

/// The twiddles and passes of one length, from 1 to 2^28. Copies of it share those, any number of threads may use it at
/// once, and an expression keeps it alive.
template <bool IsReal>
class SharedFftPlan {
public:
    /// One that transforms refuse.
    SharedFftPlan() = default;

    explicit SharedFftPlan(Index length) {
        const auto state = std::make_shared<FourierState>();
        state_ = state;
        if (const Fault fault = check_transform_length(length)) {
            state->status = failure(fault);
            return;
        }
        state->plan = FourierPlan(length, IsReal, fourier_loops_here<SharedFftPlan>());
        state->status = make_fourier_tables(*state);
        for (int scaling = 0; auto& both : state->directions) {
            both = {state->plan.direction(false, FftScaling{scaling}),
                    state->plan.direction(true, FftScaling{scaling})};
            ++scaling;
        }
    }

    /// What was wrong with the length, as any transform that meets the plan says too.
    Status status() const {
        return state_ == nullptr ? failure("the plan is empty; wanted one that was made for a length") : state_->status;
    }
    /// These are 0 on failure.
    Index length() const { return is_sound() ? state_->plan.length() : 0; }
    Index bins() const { return is_sound() ? state_->plan.bins() : 0; }

    bool operator==(const SharedFftPlan&) const = default;

private:
    template <std::size_t, bool, bool>
    friend struct Transforming;

    bool is_sound() const { return state_ != nullptr && state_->status; }

    std::shared_ptr<const FourierState> state_;
};

template <std::size_t Axis, bool IsReal, bool IsInverse>
struct Transforming {
    SharedFftPlan<IsReal> plan;
    FftScaling scaling;

    TensorNode* operator()(TensorGraph& graph, TensorStage::Inputs inputs) const {
        graph.refuse(plan.status());
        graph.refuse(check_scaling(scaling));
        using Other = std::conditional_t<IsReal, float, std::complex<float>>;
        return graph.is_sound()
                   ? FourierStage({&plan.state_->plan, Axis, direction(), copies_of<std::complex<float>, Other>()})
                         .add_to(graph, inputs[0])
                   : graph.refuse(Fault());
    }

    /// For `assign`. It says whether it has done the job.
    template <class To, class From>
    bool run_if_small(const View<To, 1>& output, const View<From, 1>& input) const {
        if (!plan.is_sound() || check_scaling(scaling)) {
            return false;
        }
        const FourierPlan& own = plan.state_->plan;
        return output.extent(0) == (IsInverse ? own.length() : own.bins()) &&
               input.extent(0) == (IsInverse ? own.bins() : own.length()) && are_plain_lines(output, input, !IsReal) &&
               transform_if_small(own, address_of(output), address_of(input), direction());
    }

    bool operator==(const Transforming&) const = default;

private:
    FourierDirection direction() const {
        return plan.state_->directions[static_cast<std::size_t>(scaling)][IsInverse ? 1 : 0];
    }
};

template <std::size_t Axis, bool IsInverse, bool IsReal, class A>
auto transformed(const A& a, const SharedFftPlan<IsReal>& plan, FftScaling scaling) {
    using Operation = Transforming<Axis, IsReal, IsInverse>;
    using Result = std::conditional_t<IsReal && IsInverse, float, std::complex<float>>;
    if constexpr (IsReal && !IsInverse) {
        static_assert(std::same_as<ElementOf<A>, float>, "rfft takes floats: a complex signal needs fft");
        return Staged<Result, facts<A>.rank, Operation, A>{{plan, scaling}, {{a}}};
    } else {
        using Complex = std::remove_cvref_t<decltype(as_complex(a))>;
        return Staged<Result, facts<A>.rank, Operation, Complex>{{plan, scaling}, {{as_complex(a)}}};
    }
}

} // namespace weft::detail::inline WEFT_ISA

// Fourier transforms along an axis, which has the plan's length. The other axes are batches. Those of complex numbers
// may work in place.
namespace weft::inline WEFT_ISA {

/// `FftPlan plan(1024)`, for `fft` and `ifft`.
using FftPlan = detail::SharedFftPlan<false>;
/// For `rfft` and `irfft`. Its length counts real samples, and `bins()` is that / 2 + 1.
using RealFftPlan = detail::SharedFftPlan<true>;

/// Bin k is the sum of a(j) e^(-2 pi i j k / length).
template <std::size_t Axis = 0, Signal<Axis + 1> A>
auto fft(const A& a, const FftPlan& plan, FftScaling scaling = FftScaling::backward) {
    return detail::transformed<Axis, false>(a, plan, scaling);
}

template <std::size_t Axis = 0, Signal<Axis + 1> A>
auto ifft(const A& a, const FftPlan& plan, FftScaling scaling = FftScaling::backward) {
    return detail::transformed<Axis, true>(a, plan, scaling);
}

/// The first `plan.bins()` bins of floats.
template <std::size_t Axis = 0, Signal<Axis + 1> A>
auto rfft(const A& a, const RealFftPlan& plan, FftScaling scaling = FftScaling::backward) {
    return detail::transformed<Axis, false>(a, plan, scaling);
}

/// From those back to floats. It ignores the imaginary parts that a real signal's bins cannot have.
template <std::size_t Axis = 0, Signal<Axis + 1> A>
auto irfft(const A& a, const RealFftPlan& plan, FftScaling scaling = FftScaling::backward) {
    return detail::transformed<Axis, true>(a, plan, scaling);
}

// Along axes 0 and 1, with a plan for each. The real forms halve axis 0, which is NumPy's last.

template <Signal<2> A>
auto fft2(const A& a, const FftPlan& width, const FftPlan& height, FftScaling scaling = FftScaling::backward) {
    return weft::fft<1>(weft::fft<0>(a, width, scaling), height, scaling);
}

template <Signal<2> A>
auto ifft2(const A& a, const FftPlan& width, const FftPlan& height, FftScaling scaling = FftScaling::backward) {
    return weft::ifft<0>(weft::ifft<1>(a, height, scaling), width, scaling);
}

template <Signal<2> A>
auto rfft2(const A& a, const RealFftPlan& width, const FftPlan& height, FftScaling scaling = FftScaling::backward) {
    return weft::fft<1>(weft::rfft<0>(a, width, scaling), height, scaling);
}

template <Signal<2> A>
auto irfft2(const A& a, const RealFftPlan& width, const FftPlan& height, FftScaling scaling = FftScaling::backward) {
    return weft::irfft<0>(weft::ifft<1>(a, height, scaling), width, scaling);
}

} // namespace weft::inline WEFT_ISA
