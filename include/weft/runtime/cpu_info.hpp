#pragma once

namespace weft {

/// The instruction set that the facade's kernels use: "neon", "avx2" or "sse2". It is the best that the processor
/// has, unless the environment variable WEFT_ISA names another when this is first asked. Throws Error if WEFT_ISA
/// names one that cannot be used.
const char* active_isa();

/// What network layers use beyond that: "dotprod", "avx512-vnni", or "" if the processor has neither or WEFT_ISA is
/// set.
const char* active_extension();

/// What a kernel may ask about the machine.
class CPUInfo {
public:
    /// How many threads can run at once: the processors that this thread may use, within the process's CPU quota.
    static unsigned get_cpu_num();
};

} // namespace weft
