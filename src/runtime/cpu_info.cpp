#include "cpu_quota.hpp"
#include "table.hpp"

#include <weft/core/processor.hpp>
#include <weft/core/status.hpp>
#include <weft/runtime/cpu_info.hpp>

#include <sched.h>
#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

#include <algorithm>
#include <array>
#include <cstdlib>
#include <thread>

namespace weft {
namespace {

#ifdef __aarch64__
constexpr std::string_view baseline_isa = "neon";
#else
constexpr std::string_view baseline_isa = "sse2";
#endif

bool has_avx2() {
#ifdef WEFT_WITH_AVX2
    return detail::runs_avx2();
#else
    return false;
#endif
}

std::string_view forced_isa() {
    const char* const variable = std::getenv("WEFT_ISA");
    return variable == nullptr ? "" : variable;
}

const char* choose_isa() { return has_avx2() && forced_isa() != baseline_isa ? "avx2" : baseline_isa.data(); }

const char* checked_isa() {
    const char* const chosen = detail::remembered<choose_isa>();
    if (const std::string_view forced = forced_isa(); !forced.empty() && forced != chosen) {
        detail::refuse("WEFT_ISA is \"", forced, "\"; wanted ", baseline_isa, has_avx2() ? " or avx2" : "",
                       " on this machine");
    }
    return chosen;
}

/// Empty for none.
const char* choose_extension() {
    if (!forced_isa().empty()) {
        return "";
    }
#if defined(WEFT_WITH_EXTENSION) && defined(__aarch64__)
    return (getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0 ? "dotprod" : "";
#elif defined(WEFT_WITH_EXTENSION)
    return detail::runs_avx512_vnni() ? "avx512-vnni" : "";
#else
    return "";
#endif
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

bool detail::prefers_avx2() { return remembered<choose_isa>() != baseline_isa.data(); }

const char* active_isa() { return detail::remembered<checked_isa>(); }

const char* active_extension() { return detail::remembered<choose_extension>(); }

unsigned CPUInfo::get_cpu_num() { return std::clamp(usable_processors(), 1U, detail::remembered<cpu_quota>()); }

} // namespace weft
