#pragma once

#include <cstdint>

namespace weft::detail {

/// A thread's floating-point settings: rounding, flushing to zero and traps. The flags that record exceptions are not
/// among them.
class FloatControl {
public:
#ifdef __x86_64__
    static FloatControl current() {
        std::uint16_t x87 = 0;
        asm volatile("fnstcw %0" : "=m"(x87));
        return FloatControl(std::uint64_t{x87} << 32 | (mxcsr() & ~mxcsr_flags));
    }

    void apply() const {
        const auto x87 = static_cast<std::uint16_t>(bits_ >> 32);
        const std::uint32_t sse = static_cast<std::uint32_t>(bits_) | (mxcsr() & mxcsr_flags);
        asm volatile("fldcw %0\n\tldmxcsr %1" : : "m"(x87), "m"(sse) : "memory");
    }
#else
    static FloatControl current() {
        std::uint64_t fpcr = 0;
        asm volatile("mrs %0, fpcr" : "=r"(fpcr));
        return FloatControl(fpcr);
    }

    void apply() const { asm volatile("msr fpcr, %0" : : "r"(bits_) : "memory"); }
#endif

    bool operator==(const FloatControl&) const = default;

private:
    explicit FloatControl(std::uint64_t bits) : bits_(bits) {}

#ifdef __x86_64__
    static constexpr std::uint32_t mxcsr_flags = 0x3F;

    static std::uint32_t mxcsr() {
        std::uint32_t bits = 0;
        asm volatile("stmxcsr %0" : "=m"(bits));
        return bits;
    }
#endif

    std::uint64_t bits_;
};

/// Gives this thread another's settings while it lives. They are slow to write, and seldom differ.
class FloatControlScope {
public:
    explicit FloatControlScope(FloatControl wanted) : own_(FloatControl::current()), differs_(wanted != own_) {
        if (differs_) {
            wanted.apply();
        }
    }
    FloatControlScope(const FloatControlScope&) = delete;
    FloatControlScope& operator=(const FloatControlScope&) = delete;
    ~FloatControlScope() {
        if (differs_) {
            own_.apply();
        }
    }

private:
    FloatControl own_;
    bool differs_;
};

} // namespace weft::detail
