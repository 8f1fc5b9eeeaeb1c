#pragma once

#include "expressions.hpp"

// Compares an expression with a function of positions.
namespace test {

/// Assigns `value` to a random window of an output in a random layout, and compares it with expected(position).
template <class T, std::size_t Rank>
void check_assigned(Random& random, const Indices& extents, const auto& value,
                    const std::function<T(const Indices&)>& expected) {
    const Array output(random, extents, kind_of<T>, random.one_in(2) ? Layouts::dense : Layouts::any);
    const Box box = Box::random_part(random, extents);
    const Expectation expectation(output, box, [&](const Indices& at, std::byte* element) {
        const T wanted = expected(at);
        std::memcpy(element, &wanted, sizeof(T));
    });
    CAPTURE(output.description());
    REQUIRE(weft::assign(output.view<T, Rank>(), value, box.window()).error_description() == "");
    REQUIRE(expectation.is_met());
}

/// The values of `view`. It adds the number that an engine computes to `elements`.
template <class T, std::size_t Rank>
auto counting(const weft::View<const T, Rank>& view, Index& elements) {
    const auto count = [&elements]<std::size_t N>(const weft::Batch<T, N>& values) {
        elements += Index{N};
        return values;
    };
    return weft::elementwise(count, view);
}

/// Runs tasks last to first.
struct Backwards {
    static std::size_t num_threads() { return 3; }
    static void parallel_for(std::size_t count, weft::TaskRef task) {
        while (count-- > 0) {
            task(count);
        }
    }
};

template <class T>
Array source_of(Random& random, const Indices& extents) {
    return {random, extents, kind_of<T>, random.one_in(2) ? Layouts::dense : Layouts::any};
}

} // namespace test
