#pragma once

#include <limits>
#include <string>

namespace weft::detail {

inline constexpr unsigned no_quota = std::numeric_limits<unsigned>::max();

/// How many processors' time Linux's control groups, of either version, allow this process, rounded up. `root` goes
/// before every path that is read.
unsigned read_cpu_quota(const std::string& root = "");

} // namespace weft::detail
