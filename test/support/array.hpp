#pragma once

#include "random.hpp"

#include <weft/core/view.hpp>
#include <weft/core/window.hpp>

#include <functional>
#include <span>
#include <string>

namespace test {

/// Bytes that touch an inaccessible page at their start or their end, with another close by at the other.
class GuardedBytes {
public:
    GuardedBytes(std::size_t size, bool at_end);
    GuardedBytes(const GuardedBytes&) = delete;
    GuardedBytes& operator=(const GuardedBytes&) = delete;
    ~GuardedBytes();

    std::span<std::byte> bytes() const { return bytes_; }

private:
    std::span<std::byte> mapping_;
    std::span<std::byte> bytes_;
};

enum class Layouts { dense, forward, any };

struct ElementKind {
    Index size;
    Index alignment;
};

template <class T>
inline constexpr ElementKind kind_of{sizeof(T), alignof(T)};

/// Random bytes in a random layout (padded, spaced, with axes reordered or reversed), between guard pages.
class Array {
public:
    Array(Random& random, Indices extents, ElementKind kind, Layouts layouts);

    const Indices& extents() const { return extents_; }
    const Indices& strides() const { return layout_.strides; }
    Index element_size() const { return element_size_; }
    std::span<std::byte> bytes() const { return memory_.bytes(); }
    std::vector<std::byte> snapshot() const { return {bytes().begin(), bytes().end()}; }

    /// From the start of bytes(). An axis of extent 1 ignores its coordinate.
    std::size_t offset_of(const Indices& position) const;
    std::byte* address_of(const Indices& position) const { return &bytes()[offset_of(position)]; }

    template <class T>
    T get(const Indices& position) const {
        T value;
        std::memcpy(static_cast<void*>(&value), address_of(position), sizeof(T));
        return value;
    }

    template <class T>
    void fill(Random& random);

    template <class T, std::size_t Rank>
    [[gnu::noinline]] weft::View<T, Rank> view() const {
        weft::Extents<Rank> lengths;
        weft::ByteStrides<Rank> steps;
        std::copy_n(extents_.begin(), Rank, lengths.begin());
        std::copy_n(strides().begin(), Rank, steps.begin());
        return {reinterpret_cast<T*>(address_of(Indices(Rank))), lengths, steps};
    }

    std::string description() const;

private:
    struct Layout {
        Indices strides;
        Index first = 0;
        Index size = 0;
    };
    static Layout choose_layout(Random& random, const Indices& extents, ElementKind kind, Layouts layouts);

    Indices extents_;
    Index element_size_;
    Layout layout_;
    GuardedBytes memory_;
};

/// A half-open range on each axis.
struct Box {
    explicit Box(const Indices& extents) : start(extents.size()), end(extents) {}

    /// Half the time the whole.
    static Box random_part(Random& random, const Indices& extents);

    void for_each(const std::function<void(const Indices&)>& body) const;
    bool is_whole(const Indices& extents) const { return end == extents && start == Indices(end.size()); }

    template <std::size_t Rank = weft::MAX_DIMS>
    weft::BasicWindow<Rank> window() const {
        weft::BasicWindow<Rank> result;
        for (std::size_t axis = 0; axis < end.size(); ++axis) {
            result.set(axis, {start[axis], end[axis]});
        }
        return result;
    }

    Indices start;
    Indices end;
};

template <class T>
void Array::fill(Random& random) {
    Box(extents_).for_each([&](const Indices& at) {
        const T value = random.value<T>();
        std::memcpy(address_of(at), &value, sizeof(T));
    });
}

/// Some axes cut to 1.
Indices broadcast_part(Random& random, Indices extents);

/// What an output should hold after a run: the reference's values in a box, and every other byte as it was.
class Expectation {
public:
    /// `reference(position, element)` writes the element's bytes.
    Expectation(const Array& output, const Box& box, const std::function<void(const Indices&, std::byte*)>& reference);

    /// With `floats`, any NaN matches any other.
    bool is_met(bool floats = false) const;

private:
    const Array& output_;
    std::vector<std::byte> expected_;
};

template <class T>
inline constexpr bool holds_floats = std::same_as<T, float> || std::same_as<T, std::complex<float>>;

} // namespace test
