#pragma once

#include <weft/core/phasor.hpp>
#include <weft/engine/graph/scratch.hpp>

// The tables of a plan. In a full arena they are only counted.
namespace weft::detail {

/// make(k) for each k.
template <class T, class Make>
const T* table_of(Arena& arena, Index count, const Make& make) {
    auto* const table = reinterpret_cast<T*>(arena.take(count * Index{sizeof(T)}));
    for (Index k = 0; table != nullptr && k < count; ++k) {
        table[k] = make(k);
    }
    return table;
}

/// As pairs.
template <class Make>
const std::byte* phasors_of(Arena& arena, Index count, const Make& make) {
    return reinterpret_cast<const std::byte*>(
        table_of<std::complex<float>>(arena, count, [&](Index k) { return make(k).rounded(); }));
}

} // namespace weft::detail
