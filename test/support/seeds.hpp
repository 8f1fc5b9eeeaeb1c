#pragma once

#include "doctest.hpp"
#include "random.hpp"

#include <functional>

namespace test {

/// Calls `body` for each of a number of seeds, and names the seed in a failure.
inline void for_seeds(std::uint64_t count, const std::function<void(Random&, std::uint64_t seed)>& body) {
    for (std::uint64_t seed = 0; seed < count; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        body(random, seed);
    }
}

inline void for_seeds(std::uint64_t count, const std::function<void(Random&)>& body) {
    for_seeds(count, [&](Random& random, std::uint64_t /*seed*/) { body(random); });
}

} // namespace test
