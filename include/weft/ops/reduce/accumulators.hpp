#pragma once

#include <weft/core/histogram.hpp>
#include <weft/engine/reduce/runs.hpp>
#include <weft/ops/elementwise/select.hpp>
#include <weft/simd/double_totals.hpp>
#include <weft/simd/totals.hpp>

// The arithmetic of whole-image statistics, for both layers. An accumulator has add(runs) and total().
namespace weft::detail::inline WEFT_ISA {

template <class Bits>
[[gnu::flatten, gnu::noinline]] void replace_unselected(std::byte* to, Run values, std::span<const std::uint8_t> mask,
                                                        Bits neutral) {
    constexpr std::size_t lanes = simd::register_bytes;
    std::size_t k = 0;
    for (; k + lanes <= mask.size(); k += lanes) {
        store_batch(to + k * sizeof(Bits), weft::select(load_batch<std::uint8_t, lanes>(std::as_bytes(mask).data() + k),
                                                        load_batch<Bits, lanes>(&values[k * sizeof(Bits)]), neutral));
    }
    for (; k < mask.size(); ++k) {
        std::memcpy(to + k * sizeof(Bits),
                    mask[k] != 0 ? &values[k * sizeof(Bits)] : static_cast<const void*>(&neutral), sizeof(Bits));
    }
}

/// Hands an accumulator the elements of runs[0] where the mask in runs[1], if there is one, is not 0. It has
/// - neutral(one of them): a value that changes nothing, to put in the place of the others;
/// - add(run, how many of it count), and skip(count) for a run of none.
template <class T, class Accumulator>
void add_selected(Accumulator& accumulator, const Runs& runs) {
    const std::span run = elements_in<T>(runs[0]);
    if (runs[1].empty()) {
        accumulator.add(run, run.size());
        return;
    }
    alignas(64) std::array<T, 8192 / sizeof(T)> tile;
    for (std::size_t done = 0; done < run.size(); done += tile.size()) {
        const std::span values = run.subspan(done, std::min(tile.size(), run.size() - done));
        const std::span mask = elements_in<std::uint8_t>(runs[1]).subspan(done, values.size());
        const std::size_t count = simd::non_zeros_in(mask);
        if (count == 0) {
            accumulator.skip(values.size());
            continue;
        }
        if (count < values.size()) {
            const auto first = std::ranges::find_if(mask, [](std::uint8_t byte) { return byte != 0; }) - mask.begin();
            const T neutral = accumulator.neutral(values.begin()[first]);
            replace_unselected(reinterpret_cast<std::byte*>(tile.data()), std::as_bytes(values), mask,
                               std::bit_cast<Unsigned<sizeof(T)>>(neutral));
        }
        accumulator.add(count < values.size() ? std::span<const T>(tile.data(), values.size()) : values, count);
    }
}

/// Whether products of T are added as integers.
template <class T>
inline constexpr bool has_exact_products = Integer<T> && sizeof(T) < 4;

/// Those of floats are exact in a double, so that fusing them changes nothing.
template <class T>
WEFT_IN_LOOP inline simd::DoubleLanes double_product(simd::DoubleLanes a, simd::DoubleLanes b) {
    return std::same_as<T, float> ? a * b : simd::unfused_product(a, b);
}

template <Number T>
class Summer {
public:
    [[gnu::flatten]] void add(const Runs& runs) {
        const std::span run = elements_in<T>(runs[0]);
        totals_.count += run.size();
        if constexpr (Integer<T>) {
            totals_.exact.sum += simd::sum_of(run);
        } else {
            sums_.add([](auto x) { return std::array{x}; }, T{}, run);
        }
    }

    ValueTotals total() const { return {totals_.count, Integer<T>, totals_.exact, {.sum = sums_.total(0)}}; }

private:
    ValueTotals totals_;
    simd::DoubleSums<1> sums_;
};

/// Of two runs, or of one with itself.
template <Number T>
class ProductSummer {
public:
    [[gnu::flatten]] void add(const Runs& runs) {
        const std::span a = elements_in<T>(runs[0]);
        const std::span b = elements_in<T>(runs[1]);
        totals_.count += a.size();
        if constexpr (has_exact_products<T>) {
            totals_.exact.products += simd::products_of(a, b.empty() ? a : b);
        } else if (b.empty()) {
            sums_.add([](auto x) { return std::array{double_product<T>(x, x)}; }, T{}, a);
        } else {
            sums_.add([](auto x, auto y) { return std::array{double_product<T>(x, y)}; }, T{}, a, b);
        }
    }

    ValueTotals total() const {
        return {totals_.count, has_exact_products<T>, totals_.exact, {.products = sums_.total(0)}};
    }

private:
    ValueTotals totals_;
    simd::DoubleSums<1> sums_;
};

template <Number T>
class MomentSummer {
public:
    void add(const Runs& runs) { add_selected<T>(*this, runs); }

    T neutral(T selected) {
        if (!has_exact_products<T> && totals_.count == 0) {
            pivot_ = std::isfinite(selected) ? selected : T{};
        }
        return pivot_;
    }

    [[gnu::flatten, gnu::noinline]] void add(std::span<const T> run, std::size_t count) {
        if constexpr (has_exact_products<T>) {
            const ValueTotals::Exact own = simd::moments_of(run);
            totals_.exact = {totals_.exact.sum + own.sum, totals_.exact.products + own.products};
        } else {
            const T pivot = count == run.size() ? neutral(run[0]) : pivot_;
            const auto terms = [about = static_cast<double>(pivot)](simd::DoubleLanes x) {
                return std::array{x - about, simd::unfused_product(x - about, x - about)};
            };
            sums_.add(terms, pivot, run);
        }
        totals_.count += count;
    }

    void skip(std::size_t count) { sums_.skip(count); }

    ValueTotals total() const {
        return {totals_.count,
                has_exact_products<T>,
                totals_.exact,
                {static_cast<double>(pivot_), sums_.total(0), sums_.total(1)}};
    }

private:
    ValueTotals totals_;
    T pivot_{};
    simd::DoubleSums<2> sums_;
};

template <Number T>
struct NonZeroCounter {
    void add(const Runs& runs) { count += simd::non_zeros_in(elements_in<T>(runs[0])); }
    std::uint64_t total() const { return count; }

    std::uint64_t count = 0;
};

template <Number T>
class RangeFinder {
public:
    void add(const Runs& runs) { add_selected<T>(*this, runs); }

    static T neutral(T selected) { return selected; }
    [[gnu::noinline]] void add(std::span<const T> run, std::size_t count) {
        simd::widen_range(run, range_.min, range_.max);
        count_ += count;
    }
    static void skip(std::size_t /*count*/) {}

    FoundRange total() const { return {count_, {static_cast<double>(range_.min), static_cast<double>(range_.max)}}; }

private:
    Extremes<T> range_ = empty_range<T>();
    std::uint64_t count_ = 0;
};

/// Adds to a count for each bin, and to one more for the values outside. Bytes are counted first, and binned in the
/// end.
template <Number T>
class BinCounter {
public:
    BinCounter(const Binning& binning, std::uint64_t* counts) : binning_(binning), counts_(counts) {}

    [[gnu::flatten]] void add(const Runs& runs) {
        if constexpr (sizeof(T) == 1) {
            bytes_.add(elements_in<std::uint8_t>(runs[0]));
        } else {
            const std::span run = elements_in<T>(runs[0]);
            if constexpr (sizeof(T) == 2) {
                if (has_bin_for_each_value()) {
                    add_values(run);
                    return;
                }
            }
            for (std::size_t done = 0; done < run.size(); done += tile) {
                add_tile(run.subspan(done, std::min(tile, run.size() - done)));
            }
        }
    }

    void finish() {
        if constexpr (sizeof(T) == 1) {
            for (std::size_t byte = 0; const std::uint64_t count : bytes_.total()) {
                counts_[binning_.bin_of(static_cast<T>(byte++))] += count;
            }
        }
    }

private:
    static constexpr std::size_t tile = 256;

    bool has_bin_for_each_value() const {
        const auto [low, high] = binning_.range;
        return std::abs(low) <= 65536 && low == std::floor(low) && high - low == static_cast<double>(binning_.bins);
    }

    void add_values(std::span<const T> values) {
        const auto low = static_cast<std::int32_t>(binning_.range.low);
        const auto outside = static_cast<std::uint32_t>(binning_.bins);
        std::uint64_t* const counts = counts_;
        const auto count_all = [&](auto bin_of) {
#pragma GCC unroll 4
            for (const T value : values) {
                ++counts[bin_of(value)];
            }
        };
        if (low == std::numeric_limits<T>::min() && outside >= 65536) {
            count_all([](T value) { return value - std::numeric_limits<T>::min(); });
        } else {
            count_all([&](T value) { return std::min(static_cast<std::uint32_t>(value - low), outside); });
        }
    }

    void add_tile(std::span<const T> values) {
        using namespace simd;
        const auto [low, high] = binning_.range;
        const double scale = binning_.scale();
        const auto outside = repeated_double(static_cast<double>(binning_.bins));
        const auto place_of = [&](DoubleLanes x) WEFT_IN_LOOP {
            const DoubleLanes place = (x - low) * scale;
            const DoubleLanes inside = place < outside - 1 ? place : outside - 1;
            return ((x >= low) & (x < high)) ? inside : outside;
        };
        alignas(64) std::array<std::int32_t, tile> bins;
        std::array<T, double_group> last{};
        const std::size_t whole = values.size() - values.size() % double_group;
        std::ranges::copy(values.subspan(whole), last.begin());
        for (std::size_t k = 0; k < values.size(); k += double_group) {
            DoubleGroup group = load_doubles(k < whole ? &values[k] : last.data());
            repeat<DoubleGroup().size() / 2>([&](std::size_t i) WEFT_IN_LOOP {
                store(reinterpret_cast<std::byte*>(&bins[k + i * Integers::size]),
                      from_doubles<std::int32_t>(place_of(group[2 * i]), place_of(group[2 * i + 1])));
            });
        }
        std::uint64_t* const counts = counts_;
#pragma GCC unroll 4
        for (const std::int32_t bin : std::span(bins.data(), values.size())) {
            ++counts[bin];
        }
    }

    Binning binning_;
    std::uint64_t* counts_;
    [[no_unique_address]] std::conditional_t<sizeof(T) == 1, ByteCounter, std::false_type> bytes_;
};

/// Sets bit k of `bits` where element k is not 0, in whole groups of 32.
template <Number T>
[[gnu::flatten, gnu::noinline]] void pack_non_zeros(Run bytes, std::uint32_t* bits) {
    constexpr std::size_t lanes = simd::register_bytes;
    const auto pack = [](const std::byte* first) {
        std::uint32_t zeros = 0;
        repeat<32 / lanes>([&](std::size_t k) WEFT_IN_LOOP {
            Mask<sizeof(T), lanes> is_zero{per_register([](auto x) { return simd::equal(x, decltype(x)(T{})); },
                                                        load_batch<T, lanes>(first + k * lanes * sizeof(T)))};
            zeros |= simd::bits_of_mask(as_batch(is_zero).registers[0]) << (k * lanes);
        });
        return ~zeros;
    };
    std::array<std::byte, 32 * sizeof(T)> last{};
    for (; bytes.size() >= last.size(); bytes = bytes.subspan(last.size())) {
        *bits++ = pack(bytes.data());
    }
    if (!bytes.empty()) {
        std::ranges::copy(bytes, last.begin());
        *bits = pack(last.data());
    }
}

} // namespace weft::detail::inline WEFT_ISA
