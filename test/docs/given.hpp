#pragma once

#include <weft/features.hpp>
#include <weft/network.hpp>
#include <weft/runtime.hpp>
#include <weft/signal.hpp>

#include <iostream>

// What the reference's lines of use take as given. They are compiled, not linked.

using namespace weft;

extern Status status;

// Images: {width, height}, or {channels, width, height} unless they are planes.
extern View<const std::uint8_t, 2> frame, background, half_plane;
extern View<std::uint8_t, 2> mask;
extern View<const std::uint8_t, 3> photo, packed;
extern View<std::uint8_t, 3> chroma;
extern View<const std::uint16_t, 2> raw;
extern View<std::int16_t, 2> shorts, more_shorts;
extern View<std::uint32_t, 2> sums;

extern float* floats;
extern View<const float, 1> row;
extern View<const float, 2> a, b;
extern View<float, 2> out;
extern View<const float, 3> features, planes;
extern View<const float, 4> batch, filters;
extern View<const std::int16_t, 1> short_row;
extern View<const std::int32_t, 1> labels;

extern View<const ComplexInt16, 1> iq;
extern View<const std::complex<float>, 1> samples;
extern View<std::complex<float>, 1> channel;
extern FirFilter<std::complex<float>> filter;
extern Oscillator oscillator;

extern std::vector<std::uint8_t> byte_table;
extern std::vector<std::int16_t> short_table;
extern std::vector<float> taps;
extern std::vector<int> indices;
extern std::vector<std::uint64_t> counts;
extern std::vector<ImageRegion> regions;
extern std::vector<ConnectedComponent> blobs;
extern std::vector<Detection> kept;
extern std::vector<FeaturePoint> points;
extern std::vector<Track> tracks;
extern double lowest, highest;

extern Permutation<3> order;
extern AffineMatrix affine;
extern PerspectiveMatrix perspective;
extern BatchStatistics statistics;
extern HogModel model;
extern ImagePyramid before, after;

// For kernels.
extern const ITensor *input, *other, *third;
extern ITensor *output, *second_output;
extern const IMultiImage* camera;
extern const IPyramid *pyramid, *next_pyramid;
extern ILut* lut;
extern IDistribution1D *distribution, *running_sums;
extern GEMMLowpOutputStageInfo output_stage;
