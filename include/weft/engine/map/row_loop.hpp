#pragma once

#include <weft/engine/expression.hpp>
#include <weft/engine/map/plan.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class Node>
struct SlotTypes {
    using type =
        std::conditional_t<facts<Node>.kind == NodeKind::slot, std::tuple<typename Node::value_type>, std::tuple<>>;
};
template <class Operation, class... Operands>
struct SlotTypes<Lazy<Operation, Operands...>> {
    using type = decltype(std::tuple_cat(std::declval<typename SlotTypes<Operands>::type>()...));
};

/// The most registers that any node of a tree takes for N elements.
template <class Node, std::size_t N>
inline constexpr std::size_t most_registers = Batch<typename Node::value_type, N>::register_count;
template <class Operation, class... Operands, std::size_t N>
inline constexpr std::size_t most_registers<Lazy<Operation, Operands...>, N> = std::max(
    {most_registers<Slot<typename Lazy<Operation, Operands...>::value_type>, N>, most_registers<Operands, N>...});

/// What follows from the element types in memory.
template <class Outputs, class Inputs>
struct MemoryTypes;
template <class... Out, class... In>
struct MemoryTypes<std::tuple<Out...>, std::tuple<In...>> {
    static constexpr Offsets<sizeof...(Out) + sizeof...(In)> sizes{Index{sizeof(Out)}..., Index{sizeof(In)}...};
    static constexpr Index bytes = (sizeof(Out) + ...) + (sizeof(In) + ... + 0);
    /// For a row's ends: outputs fill registers, while an input may be read in part.
    static constexpr std::size_t lanes = std::max({lanes_of<Out>..., least_loaded<In>...});
    /// The narrowest type fills a register.
    static constexpr std::size_t full = std::max({lanes_of<Out>..., lanes_of<In>...});
};

/// The only code compiled for each expression: one tree of slots and scalars for each output.
template <class... Results>
class Program {
public:
    static constexpr std::size_t outputs = sizeof...(Results);
    static constexpr std::size_t count = outputs + (facts<Results>.leaves + ...);
    using Types = MemoryTypes<std::tuple<typename Results::value_type...>,
                              decltype(std::tuple_cat(std::declval<typename SlotTypes<Results>::type>()...))>;
    using Addresses = std::array<std::byte*, count>;

    constexpr explicit Program(const Results&... results) : results_(results...) {}

    static constexpr RowLoop row_loop() {
        static_assert(Types::bytes * wide <= staging_bytes, "the expression has too many views for one pass");
        return {run_rows, lanes, wide, outputs};
    }

    [[gnu::flatten, gnu::noinline]] static void run_rows(const void* program, const Cursor* cursors, Index width,
                                                         Index height, bool streaming) {
        // Local copies cannot alias the output, so they stay in registers.
        Program self = *static_cast<const Program*>(program);
        auto row = generate<count>([&](std::size_t k) { return cursors[k].first; });
        auto steps =
            generate<count>([&](std::size_t k) { return k < outputs || cursors[k].advances ? Types::sizes[k] : 0; });
        while (true) {
            self.run_row(row, steps, width, streaming);
            if (--height == 0) {
                return;
            }
            repeat<count>([&](std::size_t k) { row[k] += cursors[k].pitch; });
        }
    }

    /// One row, with the least to set up.
    [[gnu::flatten, gnu::noinline]] void run_dense(const Addresses& first, Index width) const {
        Program self = *this;
        self.run_row(generate<count>([&](std::size_t k) { return first[k]; }), Types::sizes, width, false);
    }

private:
    static constexpr Index lanes = Types::lanes;
    /// For a row's middle: the widest value takes four registers, which keeps the pipes busy.
    static constexpr Index wide =
        Types::full * std::max<std::size_t>(4 / std::max({most_registers<Results, Types::full>...}), 1);
    /// On x86 a row's middle starts on a register boundary of the first output, which streaming also needs.
    static constexpr bool aligns_stores =
        simd::has_streaming_stores && std::has_single_bit(std::size_t{Types::sizes[0]});

    static Addresses advanced(const Addresses& at, const Offsets<count>& steps, Index elements) {
        return generate<count>([&](std::size_t k) { return at[k] + elements * steps[k]; });
    }

    template <std::size_t N>
    [[gnu::always_inline]] auto compute(const Addresses& at) const {
        return [&]<std::size_t... I>(std::index_sequence<I...>) __attribute__((always_inline)) {
            return std::tuple(
                as_batch(evaluate<N, outputs + leaves_before<Results...>(I)>(std::get<I>(results_), at))...);
        }(std::index_sequence_for<Results...>{});
    }

    /// Only the first output is aligned, so only it streams.
    template <bool Streaming = false, class Values>
    [[gnu::always_inline]] static void store(const Addresses& at, const Values& values) {
        repeat_static<outputs>([&](auto k) __attribute__((always_inline)) {
            store_batch<Streaming && k == 0>(at[k], std::get<k>(values));
        });
    }

    /// Ragged ends overlap the row's middle. They are computed first and stored last, so working in place is safe.
    [[gnu::always_inline]] void run_row(const Addresses& row, const Offsets<count>& steps, Index width,
                                        bool streaming) const {
        Index skipped = 0;
        if constexpr (aligns_stores) {
            const Index to_alignment = simd::bytes_to_alignment(row[0], simd::register_bytes);
            skipped = to_alignment / Types::sizes[0];
            streaming = streaming && to_alignment % Types::sizes[0] == 0;
        } else {
            streaming = false;
        }
        const bool ragged = ((width - skipped) & (lanes - 1)) != 0;
        decltype(compute<lanes>(row)) first_values{};
        decltype(compute<lanes>(row)) last_values{};
        if (skipped > 0) {
            first_values = compute<lanes>(row);
        }
        if (ragged) {
            last_values = compute<lanes>(advanced(row, steps, width - lanes));
        }
        Addresses at = advanced(row, steps, skipped);
        const std::byte* const end = row[0] + width * Types::sizes[0];
        run_batches<wide>(at, steps, end, streaming);
        if constexpr (wide > lanes) {
            run_batches<lanes>(at, steps, end, streaming);
        }
        if (ragged) {
            store(advanced(row, steps, width - lanes), last_values);
        }
        if (skipped > 0) {
            store(row, first_values);
        }
    }

    /// Runs as many whole batches of N as remain before the first output's `end`.
    template <Index N>
    [[gnu::always_inline]] void run_batches(Addresses& at, const Offsets<count>& steps, const std::byte* end,
                                            bool streaming) const {
        const auto last = reinterpret_cast<std::uintptr_t>(end) - N * Types::sizes[0];
        for (; reinterpret_cast<std::uintptr_t>(at[0]) <= last; at = advanced(at, steps, N)) {
            auto values = compute<N>(at);
            streaming ? store<true>(at, values) : store(at, values);
        }
    }

    std::tuple<Results...> results_;
};

} // namespace weft::detail::inline WEFT_ISA
