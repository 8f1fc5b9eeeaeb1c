#pragma once

#include <weft/core/index.hpp>
#include <weft/core/status.hpp>

#include <span>

namespace weft::detail {

/// The bytes from a region's lowest to just past its highest, counted from its first element.
struct ByteRange {
    Index begin = 0;
    Index end = 0;
};

/// A view or tensor with its type and rank erased, so that the checks on memory are compiled once.
struct Region {
    std::uintptr_t address = 0;
    Index element_size = 1;
    Index alignment = 1;
    std::span<const Index> extents;
    std::span<const Index> strides;
};

/// No sum of a few offsets within regions this large can overflow.
inline constexpr Index largest_region = Index{1} << 60;

constexpr bool is_empty(const Region& region) { return std::ranges::find(region.extents, 0) != region.extents.end(); }

/// For a non-empty region. Saturates.
constexpr ByteRange byte_range(const Region& region) {
    Index below = 0;
    Index above = region.element_size;
    for (std::size_t axis = 0; axis < region.extents.size(); ++axis) {
        Index& side = region.strides[axis] < 0 ? below : above;
        side = saturating_sum(side, saturating_product(magnitude_of(region.strides[axis]), region.extents[axis] - 1));
    }
    return {-below, above};
}

/// The bytes that the elements would take if they were dense. Saturates.
constexpr Index dense_size(const Region& region) {
    Index bytes = region.element_size;
    for (const Index extent : region.extents) {
        bytes = saturating_product(bytes, extent);
    }
    return bytes;
}

/// The bytes that a job on these valid, non-empty regions reads and writes. A region named twice counts once.
constexpr Index footprint_of(std::span<const Region> regions) {
    Index bytes = 0;
    for (auto region = regions.begin(); region != regions.end(); ++region) {
        const auto same_memory = [&](const Region& other) { return other.address == region->address; };
        if (region->address == 0 || std::none_of(regions.begin(), region, same_memory)) {
            bytes = saturating_sum(bytes, dense_size(*region));
        }
    }
    return bytes;
}

/// Checks extents and strides. The message continues a sentence that starts with the region's name.
inline Status check_geometry(const Region& region) {
    if (std::ranges::any_of(region.extents, [](Index extent) { return extent < 0; })) {
        return failure("has shape ", region.extents, "; wanted no negative extent");
    }
    if (is_empty(region)) {
        return {};
    }
    const ByteRange range = byte_range(region);
    if (std::max({dense_size(region), -range.begin, range.end}) > largest_region) {
        return failure("has shape ", region.extents, " and byte strides ", region.strides,
                       ", whose size overflows; wanted at most 2^60 bytes");
    }
    for (std::size_t axis = 0; axis < region.extents.size(); ++axis) {
        if (region.extents[axis] > 1 && (region.strides[axis] & (region.alignment - 1)) != 0) {
            return failure("has byte strides ", region.strides, "; wanted multiples of ", region.alignment);
        }
    }
    return {};
}

/// Checks the first element's address. The message continues as above.
inline Status check_address(const Region& region) {
    if (region.address == 0) {
        return failure("is null; wanted memory for shape ", region.extents);
    }
    if (const auto excess = region.address & static_cast<std::uintptr_t>(region.alignment - 1); excess != 0) {
        return failure("is misaligned by ", excess, "; wanted an address that is a multiple of ", region.alignment);
    }
    return {};
}

} // namespace weft::detail
