#pragma once

#include "doctest.hpp"
#include "random.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <string>

namespace test {

inline std::uint64_t from_environment(const char* name, std::uint64_t otherwise) {
    const char* const text = std::getenv(name);
    return text == nullptr ? otherwise : std::stoull(text);
}

/// Calls `body` for each of a number of seeds, and names the seed in a failure. WEFT_TEST_PERCENT scales the number.
inline void for_seeds(std::uint64_t count, const std::function<void(Random&, std::uint64_t seed)>& body) {
    const std::uint64_t scaled = std::max<std::uint64_t>(count * from_environment("WEFT_TEST_PERCENT", 100) / 100, 1);
    for (std::uint64_t seed = 0; seed < scaled; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        body(random, seed);
    }
}

inline void for_seeds(std::uint64_t count, const std::function<void(Random&)>& body) {
    for_seeds(count, [&](Random& random, std::uint64_t /*seed*/) { body(random); });
}

} // namespace test
