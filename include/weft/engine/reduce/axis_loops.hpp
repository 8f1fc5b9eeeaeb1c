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
    /// An index or a sign, if the reducer `has_extra`.
    Batch<std::int32_t, N> extra = Batch<std::int32_t, N>::broadcast(0);
};

template <class Reducer>
class ReducerLoops {
public:
    using Output = typename Reducer::Output;

    static constexpr ReductionLoop loop() { return {add_rows, add_rest, fold, finish, sizeof(Output), sizeof(Value)}; }

private:
    using Input = typename Reducer::Input;
    using Value = typename Reducer::Value;
    static constexpr Index lanes = reduction_lanes;

    static auto* value_at(auto& state, Index lane) { return state.bytes.data() + lane * Index{sizeof(Value)}; }
    static auto* extra_at(auto& state, Index lane) { return state.bytes.data() + 4 * (state.capacity + lane); }

    template <std::size_t N = lanes>
    WEFT_IN_LOOP static Partial<Value, N> load(const ReductionState& state, Index lane) {
        if constexpr (Reducer::has_extra) {
            return {load_batch<Value, N>(value_at(state, lane)), load_batch<std::int32_t, N>(extra_at(state, lane))};
        } else {
            return {load_batch<Value, N>(value_at(state, lane))};
        }
    }

    template <std::size_t N>
    WEFT_IN_LOOP static void store(ReductionState& state, Index lane, const Partial<Value, N>& partial) {
        store_batch(value_at(state, lane), partial.value);
        if constexpr (Reducer::has_extra) {
            store_batch(extra_at(state, lane), partial.extra);
        }
    }

    [[gnu::flatten, gnu::noinline]] static void add_rows(ReductionState& state, const ReductionSettings& given,
                                                         const ReductionRows& rows) {
        const ReductionSettings settings = given;
        const auto [first, pitch, count, width, taken] = rows;
        for (Index lane = 0; lane < width; lane += lanes) {
            Partial<Value> partial =
                taken == 0 ? Partial<Value>{Batch<Value, lanes>::broadcast(Reducer::identity)} : load(state, lane);
            for (Index row = 0; row < count; ++row) {
                auto values = load_batch<Input, lanes>(first + row * pitch + lane * Index{sizeof(Input)});
                partial =
                    Reducer::merge(partial, Reducer::lift(values, static_cast<std::int32_t>(taken + row), settings));
            }
            store(state, lane, partial);
        }
    }

    /// Every lane takes the row, and those beyond its end then get their old state back.
    [[gnu::flatten]] static void add_rest(ReductionState& state, const ReductionSettings& settings,
                                          const std::byte* rest, Index count, Index taken) {
        std::array<Input, lanes> last{};
        std::memcpy(last.data(), rest, static_cast<std::size_t>(count) * sizeof(Input));
        store(state, lanes, load(state, 0));
        add_rows(state, settings, {reinterpret_cast<const std::byte*>(last.data()), 0, 1, lanes, taken});
        store(state, count, load(state, lanes + count));
    }

    [[gnu::flatten]] static void fold(ReductionState& state, ReductionState& results, Index place) {
        if constexpr (Reducer::finds_index) {
            auto* const rows = reinterpret_cast<std::int32_t*>(extra_at(state, 0));
            for (std::int32_t lane = 0; lane < lanes; ++lane) {
                rows[lane] = rows[lane] * std::int32_t{lanes} + lane;
            }
        }
        // The upper lanes of each step hold what is left over, and never reach lane 0.
        store(state, lanes, load(state, 0));
        repeat_static<5>([&](auto round) WEFT_IN_LOOP {
            constexpr std::size_t half = lanes >> (round + 1);
            constexpr std::size_t taken = std::max(half, lanes_of<Value>);
            store(state, 0, Reducer::merge_any_order(load<taken>(state, 0), load<taken>(state, half)));
        });
        std::memcpy(value_at(results, place), value_at(state, 0), sizeof(Value));
        std::memcpy(extra_at(results, place), extra_at(state, 0), Reducer::has_extra ? 4 : 0);
    }

    [[gnu::flatten]] static void finish(const ReductionState& state, const ReductionSettings& given, Index width,
                                        std::byte* to) {
        const ReductionSettings settings = given;
        for (Index lane = 0; lane < width; lane += lanes) {
            store_batch(to + lane * Index{sizeof(Output)}, Reducer::finish(load(state, lane), settings));
        }
    }
};

} // namespace weft::detail::inline WEFT_ISA
