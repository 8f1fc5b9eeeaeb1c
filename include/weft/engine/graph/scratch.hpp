#pragma once

#include <weft/core/array.hpp>

#include <atomic>
#include <cstring>
#include <memory>
#include <new>
#include <pthread.h>
#include <span>

namespace weft {

/// Memory of the caller's own for a call to work in, of any alignment. `scratch_size` says how much it takes.
struct Scratch {
    std::span<std::byte> memory;
};

/// In place of a Scratch, it has a call find the size that that needs, and compute nothing.
struct ScratchSize {
    std::size_t& bytes;
};

namespace detail {

/// Hands out pieces of a block. Once that is used up it gives null, and goes on counting.
class Arena {
public:
    explicit Arena(std::span<std::byte> block)
        : first_(block.data()), capacity_(static_cast<Index>(block.size())),
          skew_(static_cast<Index>(reinterpret_cast<std::uintptr_t>(first_) % line)), used_(-skew_ & (line - 1)) {}

    std::byte* take(Index bytes, Index alignment = line) {
        const Index start = is_full() ? used_ + alignment : ((used_ + skew_ + alignment - 1) & -alignment) - skew_;
        used_ = std::min(saturating_sum(start, bytes), too_large / 2);
        return is_full() ? nullptr : first_ + start;
    }

    /// `count` copies of `value`, or none. They are never destroyed.
    template <class T>
    std::span<T> make(std::size_t count, const T& value) {
        return construct<T>(count, value);
    }
    template <class T>
    std::span<T> make(std::size_t count) {
        return construct<T>(count);
    }

    template <class T>
        requires std::is_trivially_copyable_v<T>
    std::span<T> copy(std::span<const T> values) {
        std::byte* const first = take(static_cast<Index>(values.size_bytes()), alignof(T));
        if (first == nullptr || values.empty()) {
            return {};
        }
        return {static_cast<T*>(std::memcpy(first, std::as_bytes(values).data(), values.size_bytes())), values.size()};
    }

    bool is_full() const { return used_ > capacity_; }
    /// A block of this size, at any address, holds all that was asked for.
    Index wanted() const { return used_ - (-skew_ & (line - 1)) + line; }

private:
    template <class T, class... Value>
        requires std::is_trivially_destructible_v<T>
    std::span<T> construct(std::size_t count, const Value&... value) {
        auto* const first = reinterpret_cast<T*>(take(static_cast<Index>(count * sizeof(T)), alignof(T)));
        for (std::size_t k = 0; first != nullptr && k < count; ++k) {
            new (static_cast<void*>(first + k)) T(value...);
        }
        return {first, first == nullptr ? 0 : count};
    }

    static constexpr Index line = 64;
    std::byte* first_;
    Index capacity_;
    Index skew_;
    Index used_;
};

/// Memory that a plan keeps, on a 64-byte boundary. Null if there is none to be had.
inline std::shared_ptr<std::byte> allocate_aligned(Index bytes) {
    constexpr std::align_val_t alignment{64};
    void* const memory =
        bytes > largest_array ? nullptr : ::operator new(static_cast<std::size_t>(bytes), alignment, std::nothrow);
    return {static_cast<std::byte*>(memory), [](std::byte* first) { ::operator delete(first, alignment); }};
}

/// One pointer for each thread, freed when that ends. It is not thread_local, whose destructor would keep a plugin
/// loaded for as long as any thread that had called it. It takes no lock, on which a forked child could wait.
class ThreadSlot {
public:
    constexpr ThreadSlot() = default;
    ThreadSlot(const ThreadSlot&) = delete;
    ThreadSlot& operator=(const ThreadSlot&) = delete;
    ~ThreadSlot() {
        if (key_ >= 0) {
            ::operator delete(exchange(nullptr));
        }
        if (const Index key = key_.exchange(unusable); key >= 0) {
            pthread_key_delete(static_cast<pthread_key_t>(key));
        }
    }

    /// Gives `block` back if it cannot be kept.
    void* exchange(void* block) {
        if (pthread_key_t made{}; key_ == not_made && pthread_key_create(&made, ::operator delete) == 0) {
            if (Index expected = not_made; !key_.compare_exchange_strong(expected, static_cast<Index>(made))) {
                pthread_key_delete(made);
            }
        }
        const Index key = key_;
        void* const kept = key < 0 ? nullptr : pthread_getspecific(static_cast<pthread_key_t>(key));
        return key >= 0 && (kept == block || pthread_setspecific(static_cast<pthread_key_t>(key), block) == 0) ? kept
                                                                                                               : block;
    }

private:
    static constexpr Index not_made = -1;
    static constexpr Index unusable = -2;
    std::atomic<Index> key_ = not_made;
};

/// Borrows the block that each thread keeps between calls. A nested call finds none, and gets its own. It is a template
/// so that only its users have the slot.
template <class = void>
class ThreadBlock {
public:
    ThreadBlock() : header_(static_cast<std::size_t*>(slot.exchange(nullptr))) {}
    ThreadBlock(const ThreadBlock&) = delete;
    ThreadBlock& operator=(const ThreadBlock&) = delete;
    ~ThreadBlock() { ::operator delete(header_ == nullptr ? nullptr : slot.exchange(header_)); }

    std::span<std::byte> bytes() const {
        return header_ == nullptr ? std::span<std::byte>()
                                  : std::span(reinterpret_cast<std::byte*>(header_ + 1), *header_);
    }

    bool replace(std::size_t size) {
        ::operator delete(header_);
        header_ = static_cast<std::size_t*>(::operator new(sizeof(size) + size, std::nothrow));
        if (header_ != nullptr) {
            *header_ = size;
        }
        return header_ != nullptr;
    }

private:
    static inline constinit ThreadSlot slot;
    /// The size, before the bytes.
    std::size_t* header_;
};

/// Calls attempt(arena) until the arena is large enough: in `given`, or else on the stack and then in the thread's
/// block. An attempt that fills its arena must have written nothing.
template <class Attempt>
Status with_scratch(const Scratch* given, const Attempt& attempt) {
    alignas(64) std::array<std::byte, 3072> local;
    for (ThreadBlock<> block;;) {
        const std::span<std::byte> own = block.bytes().empty() ? std::span<std::byte>(local) : block.bytes();
        Arena arena(given == nullptr ? own : given->memory);
        if (Status status = attempt(arena); !arena.is_full()) {
            return status;
        }
        if (given != nullptr) {
            return failure("the scratch has ", given->memory.size(),
                           " bytes; wanted what scratch_size() or a ScratchSize gives, at least ", arena.wanted());
        }
        // An attempt stops at its first shortage, so it may want more than it has said.
        const Index size = arena.wanted() + std::clamp<Index>(arena.wanted(), 32768, 262144);
        if (!block.replace(static_cast<std::size_t>(size))) {
            return failure("there is no memory for ", arena.wanted(), " bytes of scratch");
        }
    }
}

/// Calls use(so many bytes), unless they are not to be had.
template <class Use>
Status with_scratch_of(Index bytes, const Use& use) {
    return with_scratch(nullptr, [&](Arena& arena) {
        if (std::byte* const scratch = arena.take(bytes); !arena.is_full()) {
            use(scratch);
        }
        return Status();
    });
}

} // namespace detail
} // namespace weft
