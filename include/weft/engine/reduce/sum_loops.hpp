#pragma once

#include <weft/engine/reduce/axis.hpp>
#include <weft/simd/arithmetic.hpp>
#include <weft/simd/doubles.hpp>

// The loops of sums and means. Rows are added in narrow lanes, a block at a time, and blocks into totals of 64 bits.
// Integers stay exact, and a float sum errs by at most 16 roundings however long it is.
namespace weft::detail::inline WEFT_ISA {

/// Totals values of T, or their squares.
template <class T, bool Squares>
class Totals {
public:
    /// A `double` holds any sum of terms of 16 bits exactly.
    using Total = std::conditional_t<Integer<T> && sizeof(T) >= (Squares ? 2 : 4), Resized<T, 8>, double>;
    using Vector = typename simd::VectorOf<Total>::type;
    static constexpr std::size_t vector_lanes = sizeof(Vector) / sizeof(Total);
    using Lanes = std::array<Vector, reduction_lanes / vector_lanes>;

    WEFT_IN_LOOP static Lanes load(const ReductionState& state, Index lane) {
        return generate<Lanes().size()>([&](std::size_t i) {
            return reinterpret_cast<Vector>(simd::load(state.bytes.data() + 8 * lane + i * sizeof(Vector)).data);
        });
    }

    [[gnu::flatten, gnu::noinline]] static void add_rows(ReductionState& state, const ReductionSettings& /*settings*/,
                                                         const ReductionRows& rows) {
        const auto [first, pitch, count, width, taken] = rows;
        for (Index lane = 0; lane < width; lane += reduction_lanes) {
            Lanes totals =
                taken == 0 ? generate<Lanes().size()>([](std::size_t /*i*/) { return Vector{}; }) : load(state, lane);
            for (Index row = 0; row < count; row += block_rows) {
                add_block(totals, first + row * pitch + lane * Index{sizeof(T)}, pitch,
                          std::min(block_rows, count - row));
            }
            repeat<Lanes().size()>([&](std::size_t i) {
                simd::store(state.bytes.data() + 8 * lane + i * sizeof(Vector), simd::as<std::uint8_t>(totals[i]));
            });
        }
    }

    static void add_rest(ReductionState& state, const ReductionSettings& settings, const std::byte* rest, Index count,
                         Index taken) {
        std::array<T, reduction_lanes> last{};
        std::memcpy(last.data(), rest, static_cast<std::size_t>(count) * sizeof(T));
        add_rows(state, settings, {reinterpret_cast<const std::byte*>(last.data()), 0, 1, reduction_lanes, taken});
    }

    /// Lane i takes lane i + 16, then i + 8, and so on.
    [[gnu::flatten]] static void fold(ReductionState& state, ReductionState& results, Index place) {
        Lanes totals = load(state, 0);
        repeat<Lanes().size() - 1>([&](std::size_t step) {
            const std::size_t upper = Lanes().size() - 1 - step;
            totals[upper - std::bit_floor(upper)] = joined(totals[upper - std::bit_floor(upper)], totals[upper]);
        });
        const Total total =
            joined(vector_lanes == 2 ? totals[0][0] : joined(totals[0][0], totals[0][vector_lanes / 2]),
                   vector_lanes == 2 ? totals[0][1] : joined(totals[0][1], totals[0][vector_lanes - 1]));
        std::memcpy(results.bytes.data() + 8 * place, &total, 8);
    }

private:
    /// The lanes of a block of such terms or of floats, and how many rows they can take.
    using Block = std::conditional_t<Integer<T>, Signed<Squares || sizeof(T) == 2 ? 4 : 2>, float>;
    static constexpr Index block_rows = Integer<T> ? 128 : reduction_band;

    /// Only squares can leave 64 bits. They stop at INT64_MAX.
    template <class Sums>
    WEFT_IN_LOOP static Sums joined(Sums a, Sums b) {
        if constexpr (std::integral<Total> && Squares) {
            const Sums room = INT64_MAX - a;
            return a + (b < room ? b : room);
        } else {
            return a + b;
        }
    }

    WEFT_IN_LOOP static void add_block(Lanes& totals, const std::byte* first, Index pitch, Index rows) {
        const auto add_halves = [&](const auto& terms, const auto& widen) WEFT_IN_LOOP {
            repeat<Lanes().size() / 2>([&](std::size_t i) WEFT_IN_LOOP {
                totals[2 * i] = joined(totals[2 * i], widen(std::false_type{}, terms.registers[i]));
                totals[2 * i + 1] = joined(totals[2 * i + 1], widen(std::true_type{}, terms.registers[i]));
            });
        };
        if constexpr (std::integral<Total>) {
            for (Index row = 0; row < rows; ++row) {
                auto words = convert<Resized<T, 4>>(load_batch<T, reduction_lanes>(first + row * pitch));
                add_halves(words, [](auto half, auto lanes) {
                    const Vector wide = simd::vector_of(simd::widen<half>(lanes));
                    return Squares ? wide * wide : wide;
                });
            }
        } else {
            auto block = Batch<Block, reduction_lanes>::broadcast(0);
#pragma GCC unroll 2
            for (Index row = 0; row < rows; ++row) {
                block = per_register(
                    [](auto sum, auto x) { return sum + (Squares ? simd::multiply<Overflow::wrap>(x, x) : x); }, block,
                    convert<Block>(load_batch<T, reduction_lanes>(first + row * pitch)));
            }
            add_halves(convert<std::conditional_t<Integer<T>, std::int32_t, float>>(block),
                       [](auto half, auto lanes) { return simd::to_doubles<half>(lanes); });
        }
    }
};

/// A sum, a sum of squares or a mean of T, saturated to Out. The mean of integers goes toward zero. With `Codes`, it is
/// that of the real values in the same quantisation, with halves away from zero.
template <class T, ReductionOperation Operation, class Out, bool Codes = false>
class SumLoops {
public:
    using Output = Out;

    static constexpr ReductionLoop loop() {
        return {Sums::add_rows, Sums::add_rest, Sums::fold, finish, sizeof(Out), 8};
    }

private:
    using Sums = Totals<T, Operation == ReductionOperation::SUM_SQUARE>;
    static constexpr bool is_mean = Operation == ReductionOperation::MEAN_SUM;

    [[gnu::flatten]] static void finish(const ReductionState& state, const ReductionSettings& given, Index width,
                                        std::byte* to) {
        const ReductionSettings settings = given;
        if constexpr (std::integral<typename Sums::Total> || sizeof(Out) == 8) {
            const auto* const totals = reinterpret_cast<const typename Sums::Total*>(state.bytes.data());
            std::transform(totals, totals + width, reinterpret_cast<Out*>(to), [&](auto total) {
                using Whole = Resized<T, 8>;
                const Whole result = static_cast<Whole>(total) / static_cast<Whole>(is_mean ? settings.length : 1);
                const Out limit = result > 0 ? std::numeric_limits<Out>::max() : std::numeric_limits<Out>::min();
                return std::in_range<Out>(result) ? static_cast<Out>(result) : limit;
            });
        } else {
            for (Index lane = 0; lane < width; lane += reduction_lanes) {
                store_batch(to + lane * Index{sizeof(Out)}, convert<Out>(results(Sums::load(state, lane), settings)));
            }
        }
    }

    WEFT_IN_LOOP static auto results(const typename Sums::Lanes& totals, const ReductionSettings& settings) {
        using Narrow = std::conditional_t<Integer<T>, std::int32_t, float>;
        const auto length = static_cast<double>(settings.length);
        const auto zeros = static_cast<double>((settings.length - (is_mean ? 0 : 1)) * settings.offset);
        const auto result_of = [&](simd::DoubleLanes total) WEFT_IN_LOOP {
            total = Codes ? total - zeros : total;
            total = is_mean ? total / length : total;
            return Codes && is_mean ? total + simd::with_signs(0.5, total) : total;
        };
        return Batch<Narrow, reduction_lanes>(
            generate<Batch<Narrow, reduction_lanes>::register_count>([&](std::size_t i) {
                auto values = simd::from_doubles<Narrow>(result_of(totals[2 * i]), result_of(totals[2 * i + 1]));
                return Codes && is_mean ? values + decltype(values)(static_cast<Narrow>(settings.offset)) : values;
            }));
    }
};

} // namespace weft::detail::inline WEFT_ISA
