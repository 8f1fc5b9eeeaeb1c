#pragma once

#include <weft/core/prefetch.hpp>
#include <weft/engine/warp/run.hpp>

#include <cstring>

namespace weft::detail {

/// Rows of pixels, from the first that a tile covers.
struct WarpRows {
    std::byte* first = nullptr;
    Index step = 0;
    Index pitch = 0;
};

/// Drives the loops over the tiles of one plane.
class PlaneWarp {
public:
    PlaneWarp(const WarpLocator& locator, const WarpSampler& sampler, const Matrix3x3& matrix, const WarpImage& image)
        : locator_(locator), sampler_(sampler), matrix_(matrix), image_(image),
          looks_ahead_(image.region.width * image.region.height > cached_bytes / image.pixel_size) {}

    /// For a tile that is whole groups wide, up to a run, or else narrower than one group.
    void run(const ImageRegion& tile, WarpRows output, const std::array<WarpRows, 2>& maps) {
        const auto width = static_cast<std::size_t>(tile.width);
        WarpRun run{&matrix_, tile.x, tile.y, {}, std::max(width, warp_group)};
        const bool is_staged = width < warp_group;
        was_direct_ = true;
        for (Index row = 0; row < tile.height; ++row, ++run.y) {
            for (std::size_t axis = 0; axis < 2 && maps[0].first != nullptr; ++axis) {
                run.maps[axis] = dense_map(axis, maps[axis].first + row * maps[axis].pitch, maps[axis].step, width);
                prefetch_map(maps[axis], tile, row);
            }
            std::byte* const to = output.first + row * output.pitch;
            write_run(is_staged ? staged_.data() : to, run);
            if (is_staged) {
                std::memcpy(to, staged_.data(), static_cast<std::size_t>(tile.width * image_.pixel_size));
            }
        }
    }

private:
    /// An image this small stays in the second-level cache.
    static constexpr Index cached_bytes = Index{256} * 1024;

    void write_run(std::byte* to, const WarpRun& run) {
        // A run is mostly like the one above it.
        was_direct_ =
            (was_direct_ && locator_.locate_direct(places_, run, image_)) || locator_.locate(places_, run, image_);
        if (looks_ahead_) {
            prefetch_image(run);
        }
        if (was_direct_) {
            sampler_.sample(to, image_.first, image_.pitch, places_, 0, run.length);
            return;
        }
        for (std::size_t begin = 0, end = 0; begin < run.length; begin = end) {
            const WarpReach reach = places_.reach[begin / warp_group];
            while (end < run.length && places_.reach[end / warp_group] == reach) {
                end += warp_group;
            }
            if (reach == WarpReach::direct) {
                sampler_.sample(to, image_.first, image_.pitch, places_, begin, end);
            } else if (reach == WarpReach::constant) {
                sampler_.fill(to, image_, begin, end);
            } else {
                sampler_.collect(patches_.data(), image_, places_, begin, end);
                sampler_.sample(to, patches_.data(), patch_pitch, places_, begin, end);
            }
        }
    }

    /// No processor foresees a walk by tiles.
    static void prefetch(const std::byte* base, Index offset) {
        detail::prefetch<1>(reinterpret_cast<std::uintptr_t>(base) + static_cast<std::uintptr_t>(offset));
    }

    /// The row's next run likely goes on as this one went. Each row asks for other pixels of it.
    void prefetch_image(const WarpRun& run) const {
        const Index ahead = Index{places_.offsets[run.length - 1]} - places_.offsets[0];
        // A power of two that gives each cache line a few.
        const std::size_t step =
            std::max<std::size_t>(32 >> std::bit_width(static_cast<std::size_t>(image_.pixel_size)), 2);
        for (std::size_t k = static_cast<std::size_t>(run.y) * 3 & (step - 1); k < run.length; k += step) {
            prefetch(image_.first, ahead + places_.offsets[k]);
        }
    }

    /// A few rows on, which may be in the next tile. Short rows are nearly one stream, and need none.
    static void prefetch_map(const WarpRows& map, const ImageRegion& tile, Index row) {
        if (magnitude_of(map.pitch) < 1024) {
            return;
        }
        const Index later = row + 3;
        const Index bytes = tile.width * Index{sizeof(float)};
        const Index start = later < tile.height ? later * map.pitch : (later - tile.height) * map.pitch + bytes;
        for (Index offset = 0; offset < bytes; offset += 64) {
            prefetch(map.first, start + offset);
        }
    }

    /// A short row is filled up with its last value, which is as likely to be direct.
    const std::byte* dense_map(std::size_t axis, const std::byte* from, Index step, std::size_t width) {
        if (step == sizeof(float) && width >= warp_group) {
            return from;
        }
        for (std::size_t k = 0; k < std::max(width, warp_group); ++k) {
            std::memcpy(&maps_[axis][k], from + static_cast<Index>(std::min(k, width - 1)) * step, sizeof(float));
        }
        return reinterpret_cast<const std::byte*>(maps_[axis].data());
    }

    WarpPlaces places_;
    std::array<PerRunPixel<float>, 2> maps_;
    std::array<std::byte, 2 * patch_pitch> patches_;
    std::array<std::byte, warp_group * largest_warp_pixel> staged_;
    const WarpLocator& locator_;
    const WarpSampler& sampler_;
    const Matrix3x3& matrix_;
    const WarpImage& image_;
    bool looks_ahead_;
    bool was_direct_ = true;
};

} // namespace weft::detail
