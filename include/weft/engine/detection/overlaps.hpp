#pragma once

#include <weft/core/detection_options.hpp>
#include <weft/engine/detection/keys.hpp>

// Boxes as suppression compares them, and what it asks of its loops.
namespace weft::detail {

struct AreaBox {
    static constexpr float far = std::numeric_limits<float>::max();

    /// One whose area is not a finite number above 0 becomes the default, which overlaps nothing and widens no hull.
    static AreaBox of(BoxNumbers box, BoxFormat format) {
        const auto [a, b, c, d] = box;
        switch (format) {
        case BoxFormat::corners: break;
        case BoxFormat::any_corners: box = {c < a ? c : a, d < b ? d : b, c < a ? a : c, d < b ? b : d}; break;
        case BoxFormat::centre_and_size: box = {a - c / 2, b - d / 2, a + c / 2, b + d / 2}; break;
        case BoxFormat::inclusive_corners: box = {a, b, c + 1, d + 1};
        }
        const float area = (box[2] - box[0]) * (box[3] - box[1]);
        return box[2] > box[0] && area > 0 && area <= far ? AreaBox{box, area} : AreaBox();
    }

    BoxNumbers corners{far, far, -far, -far};
    float area = far;
};

/// A block of boxes, number by number.
struct alignas(64) BoxGroup {
    static constexpr std::size_t size = key_block;

    AreaBox get(std::size_t slot) const {
        return {{corners[0][slot], corners[1][slot], corners[2][slot], corners[3][slot]}, areas[slot]};
    }

    void set(std::size_t slot, const AreaBox& box) {
        for (std::size_t k = 0; k < corners.size(); ++k) {
            corners[k][slot] = box.corners[k];
        }
        areas[slot] = box.area;
    }

    void clear() {
        for (std::size_t slot = 0; slot < size; ++slot) {
            set(slot, {});
        }
    }

    /// The box around all, with the least area. Nothing has a higher IoU with one of them than it has with this.
    AreaBox hull() const {
        return {{std::ranges::min(corners[0]), std::ranges::min(corners[1]), std::ranges::max(corners[2]),
                 std::ranges::max(corners[3])},
                std::ranges::min(areas)};
    }

    std::array<std::array<float, size>, 4> corners;
    std::array<float, size> areas;
};

struct OverlapRule {
    float threshold;
    Softening softening = Softening::none;
    float sigma = 1;
};

struct OverlapLoops {
    /// Whether any has an IoU with the box that is above the threshold.
    bool (*has_overlap)(std::span<const BoxGroup> groups, const AreaBox& box, float threshold);
    /// A bit for each that has. With softening, it also writes what their scores are multiplied by.
    std::uint32_t (*find_overlaps)(const BoxGroup& group, const AreaBox& box, const OverlapRule& rule, float* weights);
};

} // namespace weft::detail
