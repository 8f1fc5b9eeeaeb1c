#pragma once

#include <weft/core/signal_options.hpp>
#include <weft/engine/assign.hpp>
#include <weft/engine/signal/library.hpp>
#include <weft/interop/ranges.hpp>
#include <weft/ops/elementwise/complex.hpp>
#ifndef WEFT_LINKED_SIGNAL
#include <weft/engine/fir/loops.hpp>
#include <weft/engine/fourier/loops.hpp>
#include <weft/engine/signal/tone_loop.hpp>
#endif

// What the typed operations on signals share, and where they get their loops.
namespace weft::detail::inline WEFT_ISA {

#ifdef WEFT_LINKED_SIGNAL
template <class = void>
const FourierLoops& fourier_loops_here() {
    return library_fourier_loops();
}
template <class Input, class Tap>
FirLoop fir_loop_here() {
    return library_fir_loop(sizeof(Input), sizeof(Tap));
}
inline ToneLoop tone_loop_here() { return library_tone_loop(); }
#else
template <class Unused = void>
const FourierLoops& fourier_loops_here() {
    return fourier_loops<Unused>;
}
template <class Input, class Tap>
FirLoop fir_loop_here() {
    return weigh_samples<sizeof(Input), sizeof(Tap) / 4>;
}
inline ToneLoop tone_loop_here() { return spin_table; }
#endif

template <class First, class Second = First>
SampleCopies copies_of() {
    const auto* const first = &copy_engine_for<engine_rank, sizeof(First)>();
    const auto* const second = &copy_engine_for<engine_rank, sizeof(Second)>();
    return sizeof(First) == 4 ? SampleCopies{first, second} : SampleCopies{second, first};
}

template <class A, std::size_t LeastRank>
inline constexpr bool is_signal = [] {
    static_assert(OneOf<ElementOf<A>, float, std::complex<float>, ComplexInt16>,
                  "a signal has elements of float, std::complex<float> or ComplexInt16: convert it with weft::cast");
    static_assert(facts<A>.rank >= LeastRank, "the operand lacks an axis that is named: they count from 0");
    static_assert(facts<A>.highest_rank <= engine_rank,
                  "an expression with a transform or a FIR filter has at most 7 axes: reshape some into one");
    return true;
}();

/// As floats or complex floats.
template <class A>
auto as_samples(const A& a) {
    if constexpr (std::same_as<ElementOf<A>, ComplexInt16>) {
        return as_complex(a);
    } else {
        return a;
    }
}

template <class A>
using SampleOf = ElementOf<decltype(as_samples(std::declval<A>()))>;

/// Whether two views are dense lines that `assign` would take, and lie apart unless they `may_be_same` and are. Jobs so
/// short that planning would cost as much as the work need no other check.
template <class To, class From>
bool are_plain_lines(const View<To, 1>& output, const View<From, 1>& input, bool may_be_same) {
    const auto to = reinterpret_cast<std::uintptr_t>(output.data());
    const auto from = reinterpret_cast<std::uintptr_t>(input.data());
    const auto written = static_cast<std::size_t>(output.extent(0));
    const auto read = static_cast<std::size_t>(input.extent(0));
    return (written | read) < std::size_t{1} << 30U && output.byte_strides()[0] == sizeof(To) &&
           input.byte_strides()[0] == sizeof(From) && to != 0 && from != 0 && (to | from) % alignof(float) == 0 &&
           (to + written * sizeof(To) <= from || from + read * sizeof(From) <= to ||
            (to == from && may_be_same && sizeof(To) == sizeof(From)));
}

/// Floats or complex floats that lie in a row, and are not a temporary.
template <class Range>
concept SampleRange = LastingRange<Range> && FloatSample<std::ranges::range_value_t<Range>>;

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// An expression of float, std::complex<float> or ComplexInt16, with from `LeastRank` to 7 axes.
template <class A, std::size_t LeastRank = 1>
concept Signal = OfRank<A> && detail::is_signal<A, LeastRank>;

} // namespace weft::inline WEFT_ISA
