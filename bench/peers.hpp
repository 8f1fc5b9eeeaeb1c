#pragma once

#include "harness.hpp"

#ifdef WITH_VOLK
#include <volk/volk.h>
#endif

// A peer's statements, which vanish if it is not installed.
#ifdef WITH_OPENCV
#define OPENCV(...) Peer("OpenCV", [&] { __VA_ARGS__; })
#else
#define OPENCV(...) Peer()
#endif
#ifdef WITH_LIBYUV
#define LIBYUV(...) Peer("libyuv", [&] { __VA_ARGS__; })
#else
#define LIBYUV(...) Peer()
#endif
#ifdef WITH_EIGEN
#define EIGEN(...) Peer("Eigen", [&] { __VA_ARGS__; })
#else
#define EIGEN(...) Peer()
#endif
#ifdef WITH_VOLK
#define VOLK(...) Peer("VOLK", [&] { __VA_ARGS__; })
#else
#define VOLK(...) Peer()
#endif

namespace bench {

using Peer = std::pair<const char*, Contest::Run>;

/// Enters those that are installed.
inline void add_peers(Contest& contest, std::initializer_list<Peer> peers) {
    for (const auto& [name, run] : peers) {
        if (run) {
            contest.add(name, run);
        }
    }
}

} // namespace bench
