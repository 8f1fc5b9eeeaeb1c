#pragma once

#include "../support/call.hpp"
#include "filter_reference.hpp"

// Every filter kernel with random arguments, beside what it should give.
namespace test::filters {

inline constexpr int filter_kernels = 22;
inline const std::vector filter_types{weft::DataType::U8, weft::DataType::U16, weft::DataType::S16,
                                      weft::DataType::F32};

struct DrawnFilter {
    Filter filter;
    Call call;
    weft::Border border;
    /// Whether its arguments are valid.
    bool is_valid = true;
};

DrawnFilter draw_filter(Random& random, int kernel, weft::DataType type);

/// Integers of the whole range, often at its ends, and finite floats.
double draw_pixel(Random& random, weft::DataType type);

} // namespace test::filters
