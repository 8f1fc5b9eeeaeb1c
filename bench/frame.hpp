#pragma once

#include "harness.hpp"

#include <array>

// The 1080p frame that the image cases share.
namespace bench {

inline constexpr int width = 1920;
inline constexpr int height = 1080;
inline constexpr Index pixels = Index{width} * height;

/// A network's input is each channel less its mean, times the scale.
inline constexpr std::array means{123.7F, 116.3F, 103.5F};
inline constexpr float input_scale = 0.017F;

} // namespace bench
