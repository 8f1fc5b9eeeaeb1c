#pragma once

#include <weft/core/fault.hpp>
#include <weft/core/signal_options.hpp>
#include <weft/engine/fourier/passes.hpp>

#include <cmath>

namespace weft::detail {

inline constexpr Index longest_transform = Index{1} << 28;

constexpr Fault check_transform_length(Index length) {
    return length < 1 || length > longest_transform
               ? Fault{"the transform's length is {}; wanted one from 1 to {}", {length, longest_transform}}
               : Fault{};
}

/// The transform of any length. One that is not smooth becomes a convolution with a chirp, after Bluestein.
class ComplexPlan {
public:
    ComplexPlan() = default;

    ComplexPlan(Index length, const FourierLoops& loops)
        : loops_(&loops), length_(length), padded_(is_smooth(length) ? 0 : fast_length_from(2 * length - 1)),
          passes_(padded_ == 0 ? length : padded_, loops) {}

    void lay_out(Arena& arena) {
        passes_.lay_out(arena);
        chirp_ =
            phasors_of(arena, padded_ == 0 ? 0 : length_, [&](Index k) { return root_of_unity(k * k, 2 * length_); });
        response_ = arena.take(8 * padded_);
    }

    /// Ends the tables, in a line's scratch.
    void finish(std::byte* scratch) {
        if (padded_ > 0) {
            auto* const response = reinterpret_cast<std::complex<float>*>(response_);
            std::fill_n(response, padded_, 0.0F);
            for (Index k = 0; k < length_; ++k) {
                response[k] = response[(padded_ - k) % padded_] =
                    std::conj(reinterpret_cast<const std::complex<float>*>(chirp_)[k]);
            }
            passes_.run_line(response_, response_, {false, 1 / static_cast<float>(padded_)}, scratch);
        }
    }

    /// Null unless it can take lines side by side.
    const FourierPasses* columns() const { return padded_ == 0 && passes_.takes_columns() ? &passes_ : nullptr; }
    Index line_scratch() const { return 8 * padded_ + passes_.line_scratch(); }

    /// `to` may be `from`.
    [[gnu::always_inline]] void run_line(std::byte* to, const std::byte* from, FourierDirection direction,
                                         std::byte* scratch) const {
        padded_ == 0 ? passes_.run_line(to, from, direction, scratch) : convolve(to, from, direction, scratch);
    }

private:
    [[gnu::noinline]] void convolve(std::byte* to, const std::byte* from, FourierDirection direction,
                                    std::byte* scratch) const {
        std::byte* const line = std::exchange(scratch, scratch + 8 * padded_);
        loops_->multiply({line, from, chirp_, length_, direction.is_inverse});
        std::memset(line + 8 * length_, 0, static_cast<std::size_t>(8 * (padded_ - length_)));
        passes_.run_line(line, line, {}, scratch);
        loops_->multiply({line, line, response_, padded_, false, {.is_inverse = true}});
        passes_.run_line(line, line, {}, scratch);
        loops_->multiply({to, line, chirp_, length_, true, direction});
    }

    const FourierLoops* loops_ = nullptr;
    Index length_ = 1;
    /// The convolution's length, or 0.
    Index padded_ = 0;
    FourierPasses passes_;
    const std::byte* chirp_ = nullptr;
    std::byte* response_ = nullptr;
};

/// The transform of complex numbers, or that between real ones and half of their spectrum. An even count of those is
/// taken as half as many pairs.
class FourierPlan {
public:
    FourierPlan() = default;

    /// For a length that has been checked. It has no tables yet.
    FourierPlan(Index length, bool is_real, const FourierLoops& loops)
        : loops_(&loops), length_(length), is_real_(is_real), complex_(is_halved() ? length / 2 : length, loops),
          line_scratch_(round_up(complex_.line_scratch(), 64) + (is_real && !is_halved() ? widened_bytes() : 0)) {}

    void lay_out(Arena& arena) {
        complex_.lay_out(arena);
        twiddles_ = phasors_of(arena, is_halved() ? length_ / 4 : 0,
                               [&](Index k) { return root_of_unity(4 * (k + 1) + length_, 4 * length_); });
    }
    void finish(std::byte* scratch) { complex_.finish(scratch); }

    Index length() const { return length_; }
    bool is_real() const { return is_real_; }
    /// The length of a spectrum.
    Index bins() const { return is_real_ ? length_ / 2 + 1 : length_; }
    /// Null unless it can take lines side by side. Of reals, only short ones gain by that.
    const FourierPasses* columns() const {
        return !is_real_ || (is_halved() && length_ < 64) ? complex_.columns() : nullptr;
    }
    Index line_scratch() const { return line_scratch_; }
    const FourierLoops& loops() const { return *loops_; }

    /// For a scaling that has been checked.
    FourierDirection direction(bool is_inverse, FftScaling scaling) const {
        const auto count = static_cast<double>(length_);
        if (scaling == FftScaling::ortho) {
            return {is_inverse, static_cast<float>(1 / std::sqrt(count))};
        }
        const bool divides = scaling == (is_inverse ? FftScaling::backward : FftScaling::forward);
        return {is_inverse, divides ? static_cast<float>(1 / count) : 1};
    }

    /// For complex numbers, `to` may be `from`.
    [[gnu::always_inline]] void run_line(std::byte* to, const std::byte* from, FourierDirection direction,
                                         std::byte* scratch) const {
        if (!is_real_) {
            complex_.run_line(to, from, direction, scratch);
        } else if (direction.is_inverse) {
            from_half(to, reinterpret_cast<const Pair*>(from), direction, scratch);
        } else {
            to_half(reinterpret_cast<Pair*>(to), from, direction, scratch);
        }
    }

    /// In place, with the same bits. There is a row for each bin, and reals lie in pairs.
    void run_columns(const PairRows& rows, FourierDirection direction, std::byte* scratch) const {
        const Index half = length_ / 2;
        const auto row = [&](Index k) { return reinterpret_cast<Pair*>(rows.first + k * rows.pitch); };
        if (is_real_ && direction.is_inverse) {
            std::transform(row(0), row(0) + rows.columns, row(half), row(0), joined_ends);
            loops_->untangle_columns(rows, twiddles_, half, {.is_inverse = true});
        }
        const bool ends_in_bins = is_real_ && !direction.is_inverse;
        columns()->run_columns(rows, rows, ends_in_bins ? FourierDirection{} : direction, scratch);
        if (ends_in_bins) {
            for (Pair *first = row(0), *last = row(half), *end = first + rows.columns; first != end;) {
                split_ends(*first++, *last++, direction.scale);
            }
            loops_->untangle_columns(rows, twiddles_, half, {false, direction.scale / 2});
        }
    }

private:
    using Pair = std::complex<float>;

    /// The first and last bins of reals have no imaginary parts, and share the first of the pairs.
    static Pair joined_ends(Pair first, Pair last) { return {first.real() + last.real(), first.real() - last.real()}; }
    static void split_ends(Pair& first, Pair& last, float scale) {
        last = (first.real() - first.imag()) * scale;
        first = (first.real() + first.imag()) * scale;
    }

    static std::byte* bytes_of(const Pair* pairs) { return reinterpret_cast<std::byte*>(const_cast<Pair*>(pairs)); }
    bool is_halved() const { return is_real_ && length_ % 2 == 0; }
    Index widened_bytes() const { return round_up(8 * length_, 64); }

    [[gnu::noinline]] void to_half(Pair* bins, const std::byte* reals, FourierDirection direction,
                                   std::byte* scratch) const {
        if (const Index half = length_ / 2; is_halved()) {
            complex_.run_line(bytes_of(bins), reals, {}, scratch);
            split_ends(bins[0], bins[half], direction.scale);
            loops_->untangle(bytes_of(bins), bytes_of(bins), twiddles_, half, {false, direction.scale / 2});
        } else {
            auto* const line = reinterpret_cast<Pair*>(scratch);
            std::copy_n(reinterpret_cast<const float*>(reals), length_, line);
            complex_.run_line(scratch, scratch, direction, scratch + widened_bytes());
            line[0].imag(0);
            std::copy_n(line, half + 1, bins);
        }
    }

    [[gnu::noinline]] void from_half(std::byte* reals, const Pair* bins, FourierDirection direction,
                                     std::byte* scratch) const {
        if (const Index half = length_ / 2; is_halved()) {
            const Pair ends = joined_ends(bins[0], bins[half]);
            std::memcpy(reals, &ends, sizeof(ends));
            loops_->untangle(reals, bytes_of(bins), twiddles_, half, {.is_inverse = true});
            complex_.run_line(reals, reals, direction, scratch);
        } else {
            auto* const line = reinterpret_cast<Pair*>(scratch);
            line[0] = bins[0].real();
            for (Index k = 1; k <= half; ++k) {
                line[k] = bins[k];
                line[length_ - k] = std::conj(bins[k]);
            }
            complex_.run_line(scratch, scratch, direction, scratch + widened_bytes());
            std::transform(line, line + length_, reinterpret_cast<float*>(reals), [](Pair one) { return one.real(); });
        }
    }

    const FourierLoops* loops_ = nullptr;
    Index length_ = 1;
    bool is_real_ = false;
    ComplexPlan complex_;
    Index line_scratch_ = 0;
    const std::byte* twiddles_ = nullptr;
};

/// A plan with the memory of its tables.
struct OwnedFourierPlan {
    FourierPlan plan;
    std::shared_ptr<std::byte> tables = nullptr;
};

/// Unless it has them.
template <class = void>
Status make_fourier_tables(OwnedFourierPlan& owned) {
    if (owned.tables != nullptr) {
        return {};
    }
    Arena counted({});
    owned.plan.lay_out(counted);
    const std::shared_ptr<std::byte> tables = allocate_aligned(counted.wanted());
    if (tables == nullptr) {
        return failure("there is no memory for ", counted.wanted(), " bytes of twiddles");
    }
    Arena own({tables.get(), static_cast<std::size_t>(counted.wanted())});
    owned.plan.lay_out(own);
    return with_scratch_of(owned.plan.line_scratch(), [&](std::byte* scratch) {
        owned.plan.finish(scratch);
        owned.tables = tables;
    });
}

} // namespace weft::detail
