#include "allocations.hpp"

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace {
std::atomic<std::size_t> count = 0;
std::atomic<std::size_t> doomed = SIZE_MAX;
} // namespace

std::size_t test::allocation_count() { return count; }

bool test::runs_out_of_memory(std::size_t number, const std::function<void()>& body) {
    bool thrown = false;
    doomed = count + number;
    try {
        body();
    } catch (const std::bad_alloc&) {
        thrown = true;
    }
    doomed = SIZE_MAX;
    return thrown;
}

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
    return count++ == doomed ? nullptr : std::malloc(bytes == 0 ? 1 : bytes);
}

void* operator new(std::size_t bytes) {
    void* const memory = operator new(bytes, std::nothrow);
    if (memory == nullptr) {
        throw std::bad_alloc();
    }
    return memory;
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
