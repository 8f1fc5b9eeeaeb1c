#pragma once

#include "../../support/assigned.hpp"
#include "../samples.hpp"

#include <weft/signal.hpp>

namespace test::signals {

/// Noise in a random layout.
template <class T, std::size_t Rank>
struct Noise {
    Noise(Random& random, const Indices& extents)
        : array(source_of<T>(random, extents)), grid(fill(array, random, kind_for<T>)), view(array.view<T, Rank>()) {}

    Array array;
    Grid grid;
    weft::View<T, Rank> view;
};

/// Assigns an expression to a random window of an output in a random layout, on one thread or in parts.
template <class T, std::size_t Rank>
void check_expression(Random& random, const auto& value, const Grid& wanted, double level) {
    const Array output = source_of<T>(random, wanted.extents);
    const Box box = Box::random_part(random, wanted.extents);
    require_written(output, box, wanted, level, [&] {
        Backwards executor;
        const weft::Status status = random.one_in(2)
                                        ? weft::assign(output.view<T, Rank>(), value, box.window())
                                        : weft::assign(output.view<T, Rank>(), value, box.window(), executor);
        REQUIRE(status.error_description() == "");
    });
}

/// Whether assigning a line fails with these words, and writes nothing.
template <class T>
bool is_refused(Index length, const auto& value, const char* words) {
    std::vector<T> output(static_cast<std::size_t>(length), 7);
    return mentions(weft::assign(view_of(output), value).error_description(), words) &&
           std::ranges::count(output, T(7)) == length;
}

} // namespace test::signals
