#pragma once

#include "../../src/facade/map_entry.hpp"
#include "../../src/image/filter_table.hpp"

#include <weft/features.hpp>
#include <weft/network.hpp>
#include <weft/runtime.hpp>
#include <weft/signal.hpp>

#include <iostream>

// What the manual's fragments take as given. They are compiled, not linked.

extern std::uint8_t* pixels;
extern float* floats;
extern int width;
extern int height;
extern int x;
extern int y;
extern weft::Status status;
extern weft::View<const std::uint8_t, 3> photo;
extern weft::View<float, 3> input;
extern weft::View<const std::uint8_t, 2> frame;
extern weft::View<const std::uint16_t, 2> raw;
extern weft::View<const std::uint8_t, 2> luma;
extern weft::View<const std::uint8_t, 3> chroma;
extern weft::View<const std::uint8_t, 2> background;
extern weft::View<std::uint8_t, 2> mask;
extern weft::View<const float, 2> a;
extern weft::View<const float, 2> b;
extern weft::View<float, 2> out;
