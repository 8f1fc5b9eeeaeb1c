#pragma once

#include "harness.hpp"

#include <array>

// The 1080p frame that the image cases share.
namespace bench {

inline constexpr int width = 1920;
inline constexpr int height = 1080;
inline constexpr Index pixels = Index{width} * height;

/// What a network's input has taken from each channel.
inline constexpr std::array means{123.7F, 116.3F, 103.5F};

} // namespace bench
