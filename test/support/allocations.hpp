#pragma once

#include <cstddef>

namespace test {

/// How often any thread has called operator new.
std::size_t allocation_count();

template <class Body>
std::size_t allocations_in(const Body& body) {
    const std::size_t before = allocation_count();
    body();
    return allocation_count() - before;
}

} // namespace test
