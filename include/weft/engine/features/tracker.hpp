#pragma once

#include <weft/core/totals.hpp>
#include <weft/engine/features/gradients.hpp>

// Lucas and Kanade's tracker, for one point at a time. Gradients are made only for the windows that are looked at.
namespace weft::detail {

struct FlowRules {
    FlowOptions options;
    /// OpenCV lets a window hang over the image, where gradients are 0. ACL does not.
    Convention convention = Convention::opencv;
    Border border = BorderMode::REFLECT_101;
    /// From each level to the next.
    double scale = 0.5;

    Fault check() const {
        if (!has_sides_between(options.window, 3, 255)) {
            return {"the window is {} by {}; wanted sides from 3 to 255",
                    {options.window.width, options.window.height}};
        }
        if (options.most_iterations < 1 || options.most_iterations > 1000) {
            return {"there are {} iterations; wanted from 1 to 1000", {options.most_iterations}};
        }
        if (!lies_within(options.least_step, 0) || !lies_within(options.least_eigenvalue, 0)) {
            return {"the least step is {real} and the least eigenvalue {real}; wanted finite ones, of 0 or more",
                    {real(options.least_step), real(options.least_eigenvalue)}};
        }
        return check_border(border, DataType::U8);
    }
};

/// The bytes of one level of a pyramid.
struct FlowImage {
    BlockSide<const std::byte> pixels;
    ImageSize size;
};

/// Of the first frame and of the second, which have one size.
using FlowImages = std::array<FlowImage, 2>;

class Tracker {
public:
    /// In a full arena it only counts its scratch.
    Tracker(const FlowRules& rules, const FlowLoops& loops, Arena& arena)
        : rules_(rules), loops_(loops), side_(rules.options.window), staged_pitch_(round_up(side_.width + 3, 16)),
          staged_(arena.make<std::byte>(static_cast<std::size_t>(staged_pitch_ * (side_.height + 3))).data()) {
        const Index pitch = side_.width + 3;
        const auto samples = [&] {
            arena.take(0);
            return arena.make<std::int16_t>(static_cast<std::size_t>(pitch * (side_.height + 3) + row_slack / 2))
                .data();
        };
        window_ = {pitch,     pitch * side_.height,  samples(), samples(), {samples(), samples()},
                   samples(), {samples(), samples()}};
        for (Index y = 0; y < side_.height && !arena.is_full(); ++y) {
            std::fill_n(window_.mask + y * pitch, side_.width, -1);
        }
    }

    /// Moves `guess` to where the window around `point` went, and says whether it could.
    bool follow(const FlowImages& images, ImagePoint point, ImagePoint& guess) {
        const std::optional<Place> own = place_of(point, images[0].size);
        if (!own) {
            return false;
        }
        load(images[0], own->x - 1, own->y - 1, side_.height + 3);
        loops_.scharr(window_);
        clear_gradients_outside(*own, images[0].size);
        const auto sums = loops_.sample(window_, own->weights);
        const auto [xx, xy, yy] = generate<3>([&](std::size_t k) { return static_cast<double>(sums[k]) * 0x1p-20; });
        const double determinant = unfused(xx * yy) - unfused(xy * xy);
        const double eigenvalue = (xx + yy - std::sqrt(square_of({xx - yy, 2 * xy}))) / 2;
        if (eigenvalue < rules_.options.least_eigenvalue * area() || determinant < 1e-7) {
            return false;
        }
        loaded_.reset();
        ImagePoint last;
        for (Index turn = 0; turn < rules_.options.most_iterations; ++turn) {
            const std::optional<BilinearWeights> weights = look_at(images[1], guess);
            if (!weights) {
                return false;
            }
            const auto mismatch = loops_.mismatch(window_, *weights);
            const auto [ex, ey] =
                generate<2>([&](std::size_t k) { return static_cast<double>(mismatch[k]) * 0x1p-20; });
            const ImagePoint step{(unfused(xy * ey) - unfused(yy * ex)) / determinant,
                                  (unfused(xy * ex) - unfused(xx * ey)) / determinant};
            const bool is_short = std::sqrt(square_of(step)) <= rules_.options.least_step;
            const bool swings =
                !is_short && turn > 0 && std::max(std::abs(step.x + last.x), std::abs(step.y + last.y)) < 0.01;
            guess = {guess.x + (swings ? step.x / 2 : step.x), guess.y + (swings ? step.y / 2 : step.y)};
            if (is_short || swings) {
                break;
            }
            last = step;
        }
        return true;
    }

    /// Against the window that was last followed.
    float error_at(const FlowImage& image, ImagePoint point) {
        const std::optional<BilinearWeights> weights = look_at(image, point);
        return weights ? static_cast<float>(static_cast<double>(loops_.distance(window_, *weights)) / (32 * area()))
                       : 0;
    }

private:
    /// Of a window's first sample.
    struct Place {
        Index x;
        Index y;
        BilinearWeights weights;
    };

    static double square_of(ImagePoint step) { return unfused(step.x * step.x) + unfused(step.y * step.y); }
    double area() const { return static_cast<double>(side_.width * side_.height); }

    /// Where a window starts along one axis, if it may lie there.
    std::optional<double> start_of(double centre, Index side, Index extent) const {
        const bool is_acl = rules_.convention == Convention::acl;
        const Index margin = rules_.border.mode == BorderMode::UNDEFINED ? 1 : 0;
        const Index span = is_acl ? side / 2 * 2 : side - 1;
        const double start = centre - static_cast<double>(span) / 2;
        const bool fits = start >= static_cast<double>(is_acl ? margin : -side) &&
                          start < static_cast<double>(extent - (is_acl ? span + 1 + margin : 0));
        return fits ? std::optional(start) : std::nullopt;
    }

    std::optional<Place> place_of(ImagePoint centre, ImageSize size) const {
        const std::optional<double> left = start_of(centre.x, side_.width, size.width);
        const std::optional<double> top = start_of(centre.y, side_.height, size.height);
        if (!left || !top) {
            return std::nullopt;
        }
        // Nothing here is below -255, so truncation rounds down.
        const auto [x, y] = std::pair(static_cast<Index>(*left + 256) - 256, static_cast<Index>(*top + 256) - 256);
        const auto [right, below] = std::pair(*left - static_cast<double>(x), *top - static_cast<double>(y));
        const auto weight = [](double share) {
            return static_cast<std::int16_t>((static_cast<int>(share * 0x1p15) + 1) / 2);
        };
        BilinearWeights weights{weight((1 - right) * (1 - below)), weight(right * (1 - below)),
                                weight((1 - right) * below)};
        weights[3] = static_cast<std::int16_t>(16384 - weights[0] - weights[1] - weights[2]);
        return Place{x, y, weights};
    }

    /// Has the patch hold the second image's pixels around a point.
    std::optional<BilinearWeights> look_at(const FlowImage& image, ImagePoint point) {
        const std::optional<Place> place = place_of(point, image.size);
        if (!place) {
            return std::nullopt;
        }
        if (const std::pair corner(place->x, place->y); std::exchange(loaded_, corner) != corner) {
            load(image, place->x, place->y, side_.height + 1);
        }
        return place->weights;
    }

    void load(const FlowImage& image, Index left, Index top, Index rows) const {
        const auto [width, height] = image.size;
        if (image.pixels.step == 1 && left >= 0 && left + staged_pitch_ <= width && top >= 0 && top + rows <= height) {
            loops_.load_patch(window_, image.pixels.at(left, top), image.pixels.pitch, rows);
            return;
        }
        const BorderMode mode = rules_.border.mode;
        const auto constant =
            static_cast<std::byte>(mode == BorderMode::CONSTANT ? static_cast<int>(rules_.border.constant) : 0);
        const Index first = std::clamp<Index>(-left, 0, window_.pitch);
        const Index end = image.pixels.step == 1 ? std::clamp(width - left, first, window_.pitch) : first;
        for (Index y = 0; y < rows; ++y) {
            std::byte* const to = staged_ + y * staged_pitch_;
            const Index row = top + y >= 0 && top + y < height ? top + y : index_inside(top + y, 0, height, mode);
            if (row != top + y && mode == BorderMode::CONSTANT) {
                std::fill_n(to, window_.pitch, constant);
                continue;
            }
            if (first < end) {
                std::copy_n(image.pixels.at(left + first, row), end - first, to + first);
            }
            for (Index x = first == 0 ? end : 0; x < window_.pitch; x = x + 1 == first ? end : x + 1) {
                const Index column = index_inside(left + x, 0, width, mode);
                to[x] = column != left + x && mode == BorderMode::CONSTANT ? constant : *image.pixels.at(column, row);
            }
        }
        loops_.load_patch(window_, staged_, staged_pitch_, rows);
    }

    void clear_gradients_outside(const Place& place, ImageSize size) const {
        const Index first = std::max<Index>(-place.x, 0);
        const Index end = std::min(size.width - place.x, side_.width + 1);
        for (Index y = 0; y <= side_.height; ++y) {
            const bool is_inside = place.y + y >= 0 && place.y + y < size.height;
            for (std::size_t axis = 0; axis < 2 && (!is_inside || end - first <= side_.width); ++axis) {
                std::int16_t* const row = window_.patch_gradients[axis] + y * window_.pitch;
                std::fill_n(row, is_inside ? first : end, 0);
                std::fill(row + end, row + side_.width + 1, 0);
            }
        }
    }

    const FlowRules& rules_;
    const FlowLoops& loops_;
    ImageSize side_;
    Index staged_pitch_;
    std::byte* staged_;
    FlowWindow window_{};
    /// The corner of the patch, if that is of the second image.
    std::optional<std::pair<Index, Index>> loaded_;
};

} // namespace weft::detail
