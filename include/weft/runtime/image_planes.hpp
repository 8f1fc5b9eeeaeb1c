#pragma once

#include <weft/runtime/multi_image.hpp>

namespace weft {

/// A plane that someone else owns: its first pixel, and the bytes from one row to the next.
struct PlaneMemory {
    PlaneMemory(void* pixel, std::size_t row_bytes) : first(pixel), pitch(row_bytes) {}
    /// Kernels refuse to write to this one.
    PlaneMemory(const void* pixel, std::size_t row_bytes) : first(pixel), pitch(row_bytes), is_read_only(true) {}

    const void* first;
    std::size_t pitch;
    bool is_read_only = false;
};

/// An image that borrows its planes. Throws Error unless the format has that many, and each has memory and a pitch that
/// holds its rows.
MultiImage multi_image_of(unsigned width, unsigned height, Format format, const std::vector<PlaneMemory>& planes);

} // namespace weft
