#pragma once

// Included first, this replaces glibc's fixed-width integers with those of macOS, where the widest are long long.
// NOLINTBEGIN(bugprone-reserved-identifier)
#define _BITS_STDINT_INTN_H 1
#define _BITS_STDINT_UINTN_H 1
// NOLINTEND(bugprone-reserved-identifier)

using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long long;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using uint64_t = unsigned long long;
