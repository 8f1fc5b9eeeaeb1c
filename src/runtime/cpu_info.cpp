#include "cpu_quota.hpp"

#include <weft/core/processor.hpp>
#include <weft/core/status.hpp>
#include <weft/runtime/cpu_info.hpp>

#include <sched.h>

#include <algorithm>
#include <array>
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
    if (detail::runs_avx2()) {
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

unsigned usable_processors() {
#ifdef __linux__
    // One set holds only 1024, and Linux refuses too small a mask.
    std::array<cpu_set_t, 8> mask{};
    if (sched_getaffinity(0, sizeof(mask), mask.data()) == 0) {
        return static_cast<unsigned>(CPU_COUNT_S(sizeof(mask), mask.data()));
    }
#endif
    return std::thread::hardware_concurrency();
}

unsigned cpu_quota() { return detail::read_cpu_quota(); }

} // namespace

const char* active_isa() { return detail::remembered<choose_isa>(); }

unsigned CPUInfo::get_cpu_num() { return std::clamp(usable_processors(), 1U, detail::remembered<cpu_quota>()); }

} // namespace weft
