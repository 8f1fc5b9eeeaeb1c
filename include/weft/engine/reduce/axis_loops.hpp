#pragma once

#include <weft/engine/reduce/axis.hpp>
#include <weft/simd/convert.hpp>

// Compiles a reducer into a ReductionLoop. A reducer names its `Input`, `Value` and `Output` elements and its
// `identity` Value, and works on a Partial of any number of lanes:
// - lift(batch, row, settings) makes one from an input row;
// - merge(earlier, later) joins two, and merge_any_order does so for partials whose rows are mixed;
// - finish(partial, settings) gives the results.
namespace weft::detail::inline WEFT_ISA {

template <class Value, std::size_t N = reduction_lanes>
struct Partial {
    Batch<Value, N> value;
    /// An index or a high part, if the reducer `has_extra`.
    Batch<std::int32_t, N> extra = Batch<std::int32_t, N>::broadcast(0);
};

template <class Reducer>
class ReducerLoops {
public:
    static constexpr ReductionLoop loop(BlockCopy copy_output) {
        return {add_rows, fold, finish, sizeof(typename Reducer::Output), copy_output};
    }

private:
    using Input = typename Reducer::Input;
    using Value = typename Reducer::Value;
    static constexpr Index lanes = reduction_lanes;

    template <std::size_t N = lanes>
    [[gnu::always_inline]] static Partial<Value, N> load(const ReductionState& state, Index lane) {
        if constexpr (Reducer::has_extra) {
            return {load_batch<Value, N>(state.values.data() + lane * Index{sizeof(Value)}),
                    load_batch<std::int32_t, N>(state.extras.data() + 4 * lane)};
        } else {
            return {load_batch<Value, N>(state.values.data() + lane * Index{sizeof(Value)})};
        }
    }

    template <std::size_t N>
    [[gnu::always_inline]] static void store(ReductionState& state, Index lane, const Partial<Value, N>& partial) {
        store_batch(state.values.data() + lane * Index{sizeof(Value)}, partial.value);
        if constexpr (Reducer::has_extra) {
            store_batch(state.extras.data() + 4 * lane, partial.extra);
        }
    }

    [[gnu::flatten, gnu::noinline]] static void add_rows(ReductionState& state, const ReductionSettings& given,
                                                         const std::byte* first, Index pitch, Index first_row,
                                                         Index rows, Index width) {
        const ReductionSettings settings = given;
        for (Index lane = 0; lane < width; lane += lanes) {
            Partial<Value> partial =
                first_row == 0 ? Partial<Value>{Batch<Value, lanes>::broadcast(Reducer::identity)} : load(state, lane);
            for (Index row = 0; row < rows; ++row) {
                auto values = load_batch<Input, lanes>(first + row * pitch + lane * Index{sizeof(Input)});
                partial = Reducer::merge(partial,
                                         Reducer::lift(values, static_cast<std::int32_t>(first_row + row), settings));
            }
            store(state, lane, partial);
        }
    }

    [[gnu::flatten]] static void fold(ReductionState& state, const ReductionSettings& settings, const std::byte* rest,
                                      Index count, ReductionState& results, Index place) {
        if (count > 0) {
            // Every lane takes a last row, and those beyond the end then get their old state back.
            std::array<Input, lanes> last{};
            std::memcpy(last.data(), rest, static_cast<std::size_t>(count) * sizeof(Input));
            store(state, lanes, load(state, 0));
            add_rows(state, settings, reinterpret_cast<const std::byte*>(last.data()), 0, settings.length / lanes, 1,
                     lanes);
            store(state, count, load(state, lanes + count));
        }
        if constexpr (Reducer::finds_index) {
            auto* const rows = reinterpret_cast<std::int32_t*>(state.extras.data());
            for (std::int32_t lane = 0; lane < lanes; ++lane) {
                rows[lane] = rows[lane] * std::int32_t{lanes} + lane;
            }
        }
        // The upper lanes of each step hold what is left over, and never reach lane 0.
        store(state, lanes, load(state, 0));
        repeat_static<5>([&](auto round) __attribute__((always_inline)) {
            constexpr std::size_t half = lanes >> (round + 1);
            constexpr std::size_t taken = std::max(half, lanes_of<Value>);
            store(state, 0, Reducer::merge_any_order(load<taken>(state, 0), load<taken>(state, half)));
        });
        std::memcpy(results.values.data() + place * Index{sizeof(Value)}, state.values.data(), sizeof(Value));
        std::memcpy(results.extras.data() + 4 * place, state.extras.data(), Reducer::has_extra ? 4 : 0);
    }

    [[gnu::flatten]] static void finish(const ReductionState& state, const ReductionSettings& given, Index width,
                                        std::byte* to) {
        const ReductionSettings settings = given;
        for (Index lane = 0; lane < width; lane += lanes) {
            store_batch(to + lane * Index{sizeof(typename Reducer::Output)},
                        Reducer::finish(load(state, lane), settings));
        }
    }
};

} // namespace weft::detail::inline WEFT_ISA
