#pragma once

#include <cstddef>
#include <functional>

namespace test {

/// How often any thread has called operator new.
std::size_t allocation_count();

/// Makes one of body's allocations fail, counting from 0, and says whether std::bad_alloc came out.
bool runs_out_of_memory(std::size_t number, const std::function<void()>& body);

template <class Body>
std::size_t allocations_in(const Body& body) {
    const std::size_t before = allocation_count();
    body();
    return allocation_count() - before;
}

} // namespace test
