#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstring>
#include <limits>
#include <numeric>
#include <vector>

namespace test {

using Index = std::int64_t;
using Indices = std::vector<Index>;

/// The values at which arithmetic on T tends to go wrong.
template <class T>
std::vector<T> edge_values() {
    using Limits = std::numeric_limits<T>;
    if constexpr (std::is_floating_point_v<T>) {
        std::vector<T> values{0,
                              Limits::denorm_min(),
                              Limits::min(),
                              0.49999997F,
                              0.5F,
                              1,
                              1.5F,
                              2.5F,
                              2.7F,
                              127.5F,
                              255.5F,
                              32767.5F,
                              65536,
                              8388607.5F,
                              8388609,
                              0x1p31F,
                              3e9F,
                              0x1p32F,
                              Limits::max(),
                              Limits::infinity(),
                              Limits::quiet_NaN()};
        for (const T value : std::vector(values)) {
            values.push_back(-value);
        }
        return values;
    } else {
        std::vector<T> values{Limits::min(), static_cast<T>(Limits::min() + 1), Limits::max(),
                              static_cast<T>(Limits::max() - 1)};
        for (const Index value : {0, 1, 2, 127, 128, 255, 256, 32767, 32768, 46341, 60000, 65535, 65536, 16777217}) {
            values.push_back(static_cast<T>(value));
            values.push_back(static_cast<T>(-value));
        }
        return values;
    }
}

/// SplitMix64: the same numbers with every standard library.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t bits() {
        std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15U;
        mixed = (mixed ^ (mixed >> 30U)) * 0xBF58476D1CE4E5B9U;
        mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EBU;
        return mixed ^ (mixed >> 31U);
    }

    /// Both ends included.
    Index between(Index low, Index high) {
        return low + static_cast<Index>(bits() % static_cast<std::uint64_t>(high - low + 1));
    }
    bool one_in(Index chances) { return between(1, chances) == 1; }

    template <class T>
    T pick(const std::vector<T>& choices) {
        return choices[bits() % choices.size()];
    }

    std::vector<std::size_t> order(std::size_t count) {
        std::vector<std::size_t> result(count);
        std::iota(result.begin(), result.end(), 0);
        for (std::size_t i = count; i > 1; --i) {
            std::swap(result[i - 1], result[bits() % i]);
        }
        return result;
    }

    /// Numbers mix edge values, small values and the whole range. Other types get random bytes.
    template <class T>
    T value() {
        if constexpr (std::same_as<T, std::complex<float>>) {
            const auto real = value<float>();
            return {real, value<float>()};
        } else if constexpr (std::is_arithmetic_v<T>) {
            static const std::vector<T> edges = edge_values<T>();
            const Index kind = between(0, 7);
            if (kind < 2) {
                return kind == 0 ? pick(edges) : T{0};
            }
            if (kind < 6) {
                return std::is_floating_point_v<T>
                           ? static_cast<T>(static_cast<double>(between(-300000, 300000)) / 1000)
                           : static_cast<T>(between(-300, 300));
            }
        }
        const std::array words{bits(), bits(), bits(), bits()};
        T result;
        std::memcpy(static_cast<void*>(&result), words.data(), sizeof(T));
        return result;
    }

    /// Extents of every kind (1, tiny, around a register, long) with at most `most` elements in all.
    Indices shape(std::size_t rank, Index most) {
        Indices extents(rank);
        for (const std::size_t axis : order(rank)) {
            const auto wanted =
                pick<Index>({1, between(2, 4), between(2, 4), between(5, 15), between(5, 15), Index{1} << between(3, 7),
                             between(15, 70), between(70, 700), between(1, most)});
            extents[axis] = std::min(wanted, most);
            most /= extents[axis];
        }
        return extents;
    }

private:
    std::uint64_t state_;
};

} // namespace test
