#pragma once

#include "../../support/assigned.hpp"
#include "../reference.hpp"

#include <weft/network.hpp>

// Operands in random layouts, and the comparison of an expression with a formula.
namespace test::layers {

/// Also of 16-bit floats.
template <class To, class From>
To converted(From value) {
    if constexpr (std::is_arithmetic_v<To> && std::is_arithmetic_v<From>) {
        return static_cast<To>(value);
    } else {
        To result{};
        weft::assign(weft::View<To, 1>(&result, {1}), weft::cast<To>(weft::View<const From, 1>(&value, {1})))
            .throw_if_error();
        return result;
    }
}

template <class T, std::size_t Rank>
struct Values {
    /// Floats lie within 1 of `middle`.
    Values(Random& random, const Indices& extents, double middle = 0)
        : array(source_of<T>(random, extents)), view(array.view<const T, Rank>()) {
        grid = Grid(place_of(extents, 1), [&](const Place& at) {
            const auto drawn = static_cast<double>(random.between(-1024, 1024));
            T value;
            if constexpr (std::integral<T>) {
                value = static_cast<T>(static_cast<int>(drawn));
            } else {
                value = converted<T>(static_cast<float>(middle + drawn / 1024));
            }
            std::memcpy(array.address_of(Indices(at.begin(), at.begin() + Rank)), &value, sizeof(T));
            return static_cast<double>(converted<float>(value));
        });
    }

    Array array;
    weft::View<const T, Rank> view;
    Grid grid;
};

/// Integers must be equal. It writes a random window, in a random layout, and on several threads.
template <class T, std::size_t Rank>
void check_formula(Random& random, const auto& value, const Results& wanted, double relative = 0) {
    const Indices extents(wanted.extents.begin(), wanted.extents.begin() + Rank);
    const Array output = source_of<T>(random, extents);
    const Box box = Box::random_part(random, extents);
    std::vector<std::byte> others = output.snapshot();
    CAPTURE(output.description());
    REQUIRE(weft::assign(output.view<T, Rank>(), value, box.window(), Backwards{}).error_description() == "");
    box.for_each([&](const Indices& at) {
        const auto [exact, error] = wanted[place_of(at)];
        const auto actual = converted<std::conditional_t<std::integral<T>, double, float>>(output.get<T>(at));
        if (!(std::abs(static_cast<double>(actual) - exact) <=
              (std::integral<T> ? 0 : error + relative * std::abs(exact)))) {
            FAIL("at ", output.offset_of(at), " it is ", actual, "; wanted ", exact);
        }
        std::memcpy(&others[output.offset_of(at)], output.address_of(at), sizeof(T));
    });
    REQUIRE(output.snapshot() == others);
}

/// With change(value, place) in place of each value.
inline Results mapped(const Results& results, const std::function<double(double, const Place&)>& change) {
    return results.changed(
        [&](Bounded result, const Place& at) { return Bounded{change(result.value, at), result.error}; });
}

inline void check_refusal(const weft::Status& status, const char* words) {
    CAPTURE(status.error_description());
    CHECK(status.error_description().find(words) != std::string::npos);
}

} // namespace test::layers
