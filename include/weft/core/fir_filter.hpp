#pragma once

#include <weft/core/signal_options.hpp>

#include <span>
#include <vector>

namespace weft {
namespace detail {

inline constexpr Index most_taps = Index{1} << 24;
inline constexpr Index largest_rate = 65536;

constexpr Fault check_fir(Index taps, FirRates rates) {
    const auto is_bad = [](Index rate) { return rate < 1 || rate > largest_rate; };
    if (taps < 1 || taps > most_taps) {
        return {"there are {} taps; wanted from 1 to {}", {taps, most_taps}};
    }
    if (is_bad(rates.interpolation)) {
        return {"the interpolation is {}; wanted a factor from 1 to {}", {rates.interpolation, largest_rate}};
    }
    return is_bad(rates.decimation)
               ? Fault{"the decimation is {}; wanted a factor from 1 to {}", {rates.decimation, largest_rate}}
               : Fault{};
}

/// The samples that a filter keeps from one block for the next.
constexpr Index history_for(Index taps, FirRates rates) { return (taps - 1) / rates.interpolation; }

/// How many results from `position` on lie within so many samples. Saturates.
constexpr Index results_within(Index samples, FirRates rates, Index position = 0) {
    const Index end = saturating_product(samples, rates.interpolation);
    return end == too_large ? end : divide_rounding_up(std::max<Index>(end - position, 0), rates.decimation);
}

struct FirState {
    Index sample_size;
    Index tap_size;
    FirRates rates;
    Fault fault;
    std::vector<float> taps{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.
    /// Two histories, of which one is written while the other is read.
    std::vector<float> histories{}; // NOLINT(readability-redundant-member-init): likewise.
    bool reads_second = false;
    /// Of the next result, from the start of the next block, in samples after interpolation.
    Index position = 0;

    Index tap_count() const { return std::ssize(taps) * 4 / tap_size; }
    /// One that was moved from has no taps.
    Fault check() const { return fault ? fault : check_fir(tap_count(), rates); }

    /// Once that has passed.
    Fault check_block(Index samples, Index results) const {
        const Index wanted = results_within(samples, rates, position);
        return results == wanted ? Fault{}
                                 : Fault{"the output has {} samples; wanted {}, the filter's output_length({})",
                                         {results, wanted, samples}};
    }
};

} // namespace detail

/// A FirFilter of any types.
class AnyFirFilter {
public:
    /// What was wrong with the taps or the rates, as any block that meets the filter says too.
    Status status() const { return state_.check() ? detail::failure(state_.check()) : Status(); }

    /// How many results a next block of so many samples gives. With decimation that depends on the blocks before.
    Index output_length(Index samples) const {
        return state_.check() ? 0 : detail::results_within(std::max<Index>(samples, 0), state_.rates, state_.position);
    }

    /// Forgets all blocks.
    void reset() {
        std::ranges::fill(state_.histories, 0.0F);
        state_.position = 0;
    }

    /// For weft's engines.
    friend detail::FirState& state_of(AnyFirFilter& filter) { return filter.state_; }

protected:
    template <class Tap>
    AnyFirFilter(Index sample_size, std::span<const Tap> taps, FirRates rates)
        : state_{sample_size, sizeof(Tap), rates, detail::check_fir(std::ssize(taps), rates)} {
        if (!state_.fault) {
            const auto* const parts = reinterpret_cast<const float*>(taps.data());
            state_.taps.assign(parts, parts + taps.size_bytes() / 4);
            state_.histories.resize(
                static_cast<std::size_t>(2 * detail::history_for(std::ssize(taps), rates) * sample_size / 4));
        }
    }

private:
    detail::FirState state_;
};

/// A copy of some taps, and what a filter must remember of one signal between its blocks. It starts at rest. One
/// thread may use it at a time, and a copy goes on by itself.
template <detail::FloatSample Input, detail::FloatSample Tap = float>
class FirFilter : public AnyFirFilter {
public:
    /// Complex if either is.
    using Output = decltype(Input() * Tap());

    explicit FirFilter(std::span<const Tap> taps, FirRates rates = {}) : AnyFirFilter(sizeof(Input), taps, rates) {}
};

} // namespace weft
