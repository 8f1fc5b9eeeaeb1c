#pragma once

#include <weft/simd/interleave.hpp>

namespace weft::detail::inline WEFT_ISA {

/// How an element sits in registers: as one lane, or as one lane in each of several planes.
template <class T>
struct LaneLayout {
    static constexpr std::size_t planes = sizeof(T) % 3 == 0 ? 3 : std::max<std::size_t>(sizeof(T) / 8, 1);
    using Lane = std::conditional_t<Number<T> || std::same_as<T, std::int64_t>, T, Unsigned<sizeof(T) / planes>>;
};

/// NEON separates the parts as it loads them, while x86 has cheap shuffles that work on the pairs.
template <>
struct LaneLayout<std::complex<float>> {
    static constexpr std::size_t planes = WEFT_NEON ? 2 : 1;
    using Lane = Unsigned<8 / planes>;
};

template <class T>
using LaneOf = typename LaneLayout<T>::Lane;

/// The elements that expressions can hold: those of 1, 2, 4 or 8 bytes, and two, three or four of those.
template <class T>
concept FitsLanes = Element<T> && LaneLayout<T>::planes <= 4 && sizeof(LaneOf<T>) * LaneLayout<T>::planes == sizeof(T);

/// How many elements it takes to fill registers.
template <class T>
inline constexpr std::size_t lanes_of = simd::register_bytes / sizeof(LaneOf<T>);

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// N elements in registers: what the function given to `map` receives. Every weft operation takes batches as it takes
/// views, with the same results. N is a power of two.
template <detail::FitsLanes T, std::size_t N>
struct Batch {
    using value_type = T;
    /// An xsimd::batch.
    using Register = detail::simd::Register<detail::LaneOf<T>>;

    static constexpr std::size_t size = N;
    static constexpr std::size_t planes = detail::LaneLayout<T>::planes;
    /// A batch that is narrower than a register uses the low lanes of one.
    static constexpr std::size_t register_count = std::max<std::size_t>(N / detail::lanes_of<T>, 1) * planes;

    std::array<Register, register_count> registers;

    // Copies go register by register, since GCC moves a whole array through memory.
    Batch() = default;
    WEFT_IN_LOOP Batch(const std::array<Register, register_count>& values)
        : Batch(values, std::make_index_sequence<register_count>{}) {}
    WEFT_IN_LOOP Batch(const Batch& other) : Batch(other.registers) {}
    WEFT_IN_LOOP Batch& operator=(const Batch& other) { // NOLINT(bugprone-unhandled-self-assignment)
        detail::repeat<register_count>([&](std::size_t i) { registers[i] = other.registers[i]; });
        return *this;
    }

    WEFT_IN_LOOP static Batch broadcast(const T& value) {
        return {detail::generate<register_count>([&](std::size_t i) WEFT_IN_LOOP {
            using Lane = detail::LaneOf<T>;
            return detail::simd::load_repeated<Lane>(reinterpret_cast<const std::byte*>(&value) +
                                                     i % planes * sizeof(Lane));
        })};
    }

private:
    template <std::size_t... I>
    WEFT_IN_LOOP Batch(const std::array<Register, register_count>& values, std::index_sequence<I...> /*all*/)
        : registers{values[I].data...} {}
};

/// The result of comparing batches. It counts as a Batch of u8, 255 or 0, but keeps the width of what was compared so
/// that `select` need not convert it.
template <std::size_t LaneSize, std::size_t N>
struct Mask {
    using value_type = std::uint8_t;
    static constexpr std::size_t size = N;

    Batch<detail::Signed<LaneSize>, N> lanes;
};

/// Applies a function of xsimd batches to each register of batches of one type: the way to reach xsimd itself. The
/// promise of equal bits on every instruction set then rests on that function.
template <class Function, class T, std::size_t N, std::same_as<Batch<T, N>>... Others>
WEFT_IN_LOOP inline auto per_register(Function function, const Batch<T, N>& first, const Others&... others) {
    auto results = detail::generate<Batch<T, N>::register_count>(
        [&](std::size_t i) WEFT_IN_LOOP { return function(first.registers[i], others.registers[i]...); });
    return Batch<typename decltype(results)::value_type::value_type, N>{results};
}

} // namespace weft::inline WEFT_ISA

namespace weft::detail::inline WEFT_ISA {

template <class T>
inline constexpr bool is_mask = false;
template <std::size_t LaneSize, std::size_t N>
inline constexpr bool is_mask<Mask<LaneSize, N>> = true;

template <class T>
inline constexpr bool is_batch = is_mask<T>;
template <class T, std::size_t N>
inline constexpr bool is_batch<Batch<T, N>> = true;

/// The same bits as elements of another type of the same size.
template <class To, class From, std::size_t N>
WEFT_IN_LOOP inline Batch<To, N> reinterpret_batch(const Batch<From, N>& batch) {
    return {generate<Batch<To, N>::register_count>(
        [&](std::size_t i) { return simd::as<LaneOf<To>>(batch.registers[i]); })};
}

/// The fewest elements that load_batch reads.
template <class T>
inline constexpr std::size_t least_loaded = LaneLayout<T>::planes > 1 ? lanes_of<T>
                                                                      : std::max<std::size_t>(4 / sizeof(T), 1);

template <class T, std::size_t N>
    requires(N >= least_loaded<T>)
WEFT_IN_LOOP inline Batch<T, N> load_batch(const std::byte* from) {
    constexpr std::size_t planes = Batch<T, N>::planes;
    if constexpr (N < lanes_of<T>) {
        return std::array{simd::as<LaneOf<T>>(simd::load_low<N * sizeof(T)>(from))};
    } else if constexpr (planes == 1) {
        return {generate<N / lanes_of<T>>(
            [&](std::size_t i) { return simd::load<LaneOf<T>>(from + i * simd::register_bytes); })};
    } else {
        auto groups = generate<N / lanes_of<T>>([&](std::size_t group) WEFT_IN_LOOP {
            return simd::load_interleaved<sizeof(LaneOf<T>), planes>(from + group * planes * simd::register_bytes);
        });
        return {generate<Batch<T, N>::register_count>(
            [&](std::size_t i) { return simd::as<LaneOf<T>>(groups[i / planes][i % planes]); })};
    }
}

/// It takes them by value, since GCC would read a batch again after each store, and so keep it in memory.
template <class... Natives>
WEFT_IN_LOOP inline void stream_registers(std::byte* to, Natives... values) {
    (simd::stream(std::exchange(to, to + simd::register_bytes), simd::as<std::uint8_t>(values)), ...);
}

/// `Streaming` is for an aligned address, and applies to elements of one plane.
template <bool Streaming = false, class T, std::size_t N>
    requires(N >= lanes_of<T>)
WEFT_IN_LOOP inline void store_batch(std::byte* to, const Batch<T, N>& batch) {
    constexpr std::size_t planes = Batch<T, N>::planes;
    if constexpr (Streaming && planes == 1) {
        [&]<std::size_t... I>(std::index_sequence<I...>) WEFT_IN_LOOP {
            stream_registers(to, batch.registers[I].data...);
        }(std::make_index_sequence<N / lanes_of<T>>{});
    } else {
        repeat_static<N / lanes_of<T>>([&](auto group) WEFT_IN_LOOP {
            std::byte* const address = to + group * planes * simd::register_bytes;
            if constexpr (planes > 1) {
                simd::store_interleaved<sizeof(LaneOf<T>)>(address, generate<planes>([&](std::size_t plane) {
                                                               return simd::as<std::uint8_t>(
                                                                   batch.registers[group * planes + plane]);
                                                           }));
            } else {
                simd::store(address, batch.registers[group]);
            }
        });
    }
}

} // namespace weft::detail::inline WEFT_ISA
