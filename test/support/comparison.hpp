#pragma once

#include "array.hpp"

#include <deque>

// Compares an expression with a function of single elements. All that needs no type is compiled once.
namespace test {

/// How to make the elements of one input.
struct InputKind {
    ElementKind element;
    void (*draw)(Random& random, std::byte* to);
    /// All 256 of a byte, or the edge values of a wider number, end to end. Null for any other type.
    std::vector<std::byte> (*notable_values)();
};

template <class T>
constexpr InputKind input_kind() {
    const auto draw = [](Random& random, std::byte* to) {
        const T value = random.value<T>();
        std::memcpy(to, &value, sizeof(T));
    };
    if constexpr (!std::is_arithmetic_v<T>) {
        return {kind_of<T>, draw, nullptr};
    } else {
        return {kind_of<T>, draw, [] {
                    std::vector<T> values(256);
                    if constexpr (sizeof(T) == 1) {
                        std::iota(values.begin(), values.end(), T{0});
                    } else {
                        values = edge_values<T>();
                    }
                    const std::span bytes = std::as_bytes(std::span(values));
                    return std::vector(bytes.begin(), bytes.end());
                }};
    }
}

class UntypedComparison {
public:
    static constexpr std::size_t rank = 3;
    using Inputs = std::deque<Array>;
    using Run = std::function<weft::Status(const Array& output, const Inputs&, const weft::Window&)>;
    using Reference = std::function<void(const Inputs&, const Indices& at, std::byte* element)>;

    UntypedComparison(ElementKind output, bool gives_floats, std::span<const InputKind> inputs, Run run,
                      Reference reference);

    /// On random shapes, layouts, broadcasts and windows.
    void on_layouts(std::uint64_t cases, Index most_elements = 6000) const;
    /// On dense rows of every length from 1 to beyond the unrolled loop, against guard pages.
    void on_lengths() const;
    /// On every combination of the inputs' notable values.
    void on_values() const;
    /// What every element-wise operation must pass.
    void thoroughly() const;

private:
    void compare(const Array& output, const Inputs& inputs, const Box& box) const;

    ElementKind output_;
    bool gives_floats_;
    std::span<const InputKind> inputs_;
    Run run_;
    Reference reference_;
};

} // namespace test
