#pragma once

#include "parameter.hpp"

#include <weft/runtime/multi_image.hpp>

namespace weft::detail {

/// The planes of an image of several, each as its format wants it. Throws Error.
std::vector<Parameter> planes_of(const char* name, const IMultiImage* image, int first_slot);

/// Two pixels of packed YUV share a U and a V. Throws Error for an odd width.
void check_even_width(const char* name, Index width);

} // namespace weft::detail
