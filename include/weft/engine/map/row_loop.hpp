#pragma once

#include <weft/engine/expression/nodes.hpp>
#include <weft/engine/map/plan.hpp>

namespace weft::detail::inline WEFT_ISA {

/// The most registers that any node of a tree takes for N elements.
template <class Node, std::size_t N>
inline constexpr std::size_t most_registers = Batch<typename Node::value_type, N>::register_count;
template <class Operation, class... Operands, std::size_t N>
inline constexpr std::size_t most_registers<Lazy<Operation, Operands...>, N> = std::max(
    {most_registers<Slot<typename Lazy<Operation, Operands...>::value_type>, N>, most_registers<Operands, N>...});

/// What a loop needs to know of the elements in memory: the outputs', then the slots' from the left.
template <std::size_t Count>
struct MemoryTypes {
    Offsets<Count> sizes{};
    std::size_t count = 0;
    Index bytes = 0;
    /// For a row's ends: outputs fill registers, while an input may be read in part.
    std::size_t lanes = 1;
    /// The narrowest type fills a register.
    std::size_t full = 1;

    template <class T>
    constexpr void add(std::size_t least) {
        bytes += sizes[count++] = sizeof(T);
        lanes = std::max(lanes, least);
        full = std::max(full, lanes_of<T>);
    }
    template <class T>
    constexpr void add_slots(const Slot<T>* /*tree*/) {
        add<T>(least_loaded<T>);
    }
    template <class T>
    constexpr void add_slots(const Scalar<T>* /*tree*/) {}
    template <class Operation, class... Operands>
    constexpr void add_slots(const Lazy<Operation, Operands...>* /*tree*/) {
        (add_slots(static_cast<const Operands*>(nullptr)), ...);
    }
};

/// Gives each slot of positions in these trees its lead. `cursors` starts at their first slot.
template <std::size_t... I, class... Nodes>
WEFT_IN_LOOP inline void set_leads(PackOf<std::index_sequence<I...>, Nodes...>& trees, const Cursor* cursors) {
    const auto set = []<class Node>(Node& node, const Cursor* own) WEFT_IN_LOOP {
        if constexpr (std::same_as<Node, PositionSlot>) {
            node.lead = own->lead;
        } else if constexpr (facts<Node>.has_positions) {
            set_leads(node.operands, own);
        }
    };
    (set(item<I>(trees), cursors + leaves_before<Nodes...>(I)), ...);
}

/// The only code compiled for each expression: one tree of slots and scalars for each output.
template <class... Results>
struct Program {
    static constexpr std::size_t outputs = sizeof...(Results);
    static constexpr std::size_t count = outputs + (facts<Results>.leaves + ...);
    static constexpr MemoryTypes<count> types = [] {
        MemoryTypes<count> all;
        (all.template add<typename Results::value_type>(lanes_of<typename Results::value_type>), ...);
        (all.add_slots(static_cast<const Results*>(nullptr)), ...);
        return all;
    }();
    using Addresses = std::array<std::byte*, count>;

    Pack<Results...> results;

    static constexpr RowLoop row_loop() {
        static_assert(types.bytes * wide <= staging_bytes, "the expression has too many views for one pass");
        return {run_rows, lanes, wide, outputs};
    }

    [[gnu::flatten, gnu::noinline]] static void run_rows(const void* program, const Cursor* cursors, Index width,
                                                         Index height, bool streaming) {
        // Local copies cannot alias the output, so they stay in registers.
        Program self = *static_cast<const Program*>(program);
        if constexpr ((facts<Results>.has_positions || ...)) {
            set_leads(self.results, cursors + outputs);
        }
        Addresses row;
        Offsets<count> steps;
#pragma GCC unroll 64
        for (std::size_t k = 0; k < count; ++k) {
            row[k] = cursors[k].first;
            steps[k] = k < outputs || cursors[k].advances ? types.sizes[k] : 0;
        }
        while (true) {
            self.run_row(row, steps, width, streaming);
            if (--height == 0) {
                return;
            }
#pragma GCC unroll 64
            for (std::size_t k = 0; k < count; ++k) {
                row[k] += cursors[k].pitch;
            }
        }
    }

    /// One row, with the least to set up.
    [[gnu::flatten, gnu::noinline]] void run_dense(const Addresses& first, Index width) const {
        Program self = *this;
        self.run_row(advanced(first, types.sizes, 0), types.sizes, width, false);
    }

private:
    static constexpr Index lanes = types.lanes;
    /// For a row's middle: the widest value takes four registers, which keeps the pipes busy.
    /// NEON has room for two such values, so that an in-order core need not wait for each step of a conversion.
    static constexpr Index wide = [] {
        const std::size_t widest = std::max({most_registers<Results, types.full>...});
        return types.full * std::max<std::size_t>(4 / widest, WEFT_NEON && widest <= 4 ? 2 : 1);
    }();
    /// On x86 a row's middle starts on a register boundary of the first output, which streaming also needs.
    static constexpr bool aligns_stores = simd::has_streaming_stores && (types.sizes[0] & (types.sizes[0] - 1)) == 0;

    template <std::size_t N>
    using Values = Pack<Batch<typename Results::value_type, N>...>;

    WEFT_IN_LOOP static Addresses advanced(const Addresses& at, const Offsets<count>& steps, Index elements) {
        Addresses moved;
#pragma GCC unroll 64
        for (std::size_t k = 0; k < count; ++k) {
            moved[k] = at[k] + elements * steps[k];
        }
        return moved;
    }

    template <std::size_t N, std::size_t... I>
    WEFT_IN_LOOP static Values<N> compute(const PackOf<std::index_sequence<I...>, Results...>& trees,
                                          const Addresses& at) {
        return {{as_batch(evaluate<N, outputs + leaves_before<Results...>(I)>(item<I>(trees), at.data()))}...};
    }

    /// Only the first output is aligned, so only it streams.
    template <bool Streaming = false, std::size_t... I, class... Batches>
    WEFT_IN_LOOP static void store(const Addresses& at, const PackOf<std::index_sequence<I...>, Batches...>& values) {
        (store_batch < Streaming && I == 0 > (at[I], item<I>(values)), ...);
    }

    /// Ragged ends overlap the row's middle. They are computed first and stored last, so working in place is safe.
    WEFT_IN_LOOP void run_row(const Addresses& row, const Offsets<count>& steps, Index width, bool streaming) const {
        Index skipped = 0;
        if constexpr (aligns_stores) {
            const Index to_alignment = simd::bytes_to_alignment(row[0], simd::register_bytes);
            skipped = to_alignment / types.sizes[0];
            streaming = streaming && to_alignment % types.sizes[0] == 0;
        } else {
            streaming = false;
        }
        const bool ragged = ((width - skipped) & (lanes - 1)) != 0;
        Values<lanes> first_values{};
        Values<lanes> last_values{};
        if (skipped > 0) {
            first_values = compute<lanes>(results, row);
        }
        if (ragged) {
            last_values = compute<lanes>(results, advanced(row, steps, width - lanes));
        }
        Addresses at = advanced(row, steps, skipped);
        const std::byte* const end = row[0] + width * types.sizes[0];
        run_batches<wide>(at, steps, end, streaming);
        if constexpr (wide > types.full && types.full > 2 * lanes) {
            run_batches<types.full>(at, steps, end, streaming);
        }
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
    WEFT_IN_LOOP void run_batches(Addresses& at, const Offsets<count>& steps, const std::byte* end,
                                  bool streaming) const {
        const auto last = reinterpret_cast<std::uintptr_t>(end) - N * types.sizes[0];
        for (; reinterpret_cast<std::uintptr_t>(at[0]) <= last; at = advanced(at, steps, N)) {
            Values<N> values = compute<N>(results, at);
            streaming ? store<aligns_stores>(at, values) : store(at, values);
        }
    }
};

} // namespace weft::detail::inline WEFT_ISA
