#include <weft/core/status.hpp>
#include <weft/runtime/cpu_info.hpp>

#include <algorithm>
#include <cstdlib>
#include <thread>

namespace weft {
namespace {

#ifdef __aarch64__
constexpr const char* baseline_isa = "neon";
#else
constexpr const char* baseline_isa = "sse2";
#endif

const char* best_isa() {
#ifdef WEFT_WITH_AVX2
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("f16c")) {
        return "avx2";
    }
#endif
    return baseline_isa;
}

const char* choose_isa() {
    const char* const best = best_isa();
    const char* const variable = std::getenv("WEFT_ISA");
    const std::string_view forced = variable == nullptr ? "" : variable;
    if (forced.empty() || forced == best) {
        return best;
    }
    if (forced == baseline_isa) {
        return baseline_isa;
    }
    const std::string other = std::string_view(best) == baseline_isa ? "" : std::string(" or ") + best;
    throw Error(
        detail::concatenate_text("WEFT_ISA is \"", forced, "\"; wanted ", baseline_isa, other, " on this machine"));
}

} // namespace

const char* active_isa() {
    static const char* const chosen = choose_isa();
    return chosen;
}

unsigned CPUInfo::get_cpu_num() { return std::max(std::thread::hardware_concurrency(), 1U); }

} // namespace weft
