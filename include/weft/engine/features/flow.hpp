#pragma once

#include <weft/engine/arguments.hpp>
#include <weft/engine/features/tracker.hpp>

// Follows points down two pyramids.
namespace weft::detail {

struct FlowJob {
    FlowRules rules;
    std::size_t levels;
    FunctionRef<FlowImages(std::size_t level)> images;
    std::size_t count;
    /// A point, and where its search starts. These are called for each point in turn, on any thread.
    FunctionRef<std::array<ImagePoint, 2>(std::size_t k)> start;
    FunctionRef<void(std::size_t k, const Track& track)> finish;
};

/// `level` gives both pyramids' sizes. `are_halved` is for OpenCV's, whose sides are halved, rounding up.
inline Status check_pyramids(std::array<std::size_t, 2> levels,
                             FunctionRef<std::array<ImageSize, 2>(std::size_t)> level, bool are_halved) {
    if (levels[0] != levels[1] || levels[0] == 0) {
        return failure("the pyramids have ", levels[0], " and ", levels[1],
                       " levels; wanted as many in each, and 1 or more");
    }
    for (std::size_t k = 0; k < levels[0]; ++k) {
        const auto [first, second] = level(k);
        if (const Fault fault = check_feature_image(first)) {
            return failure(fault);
        }
        if (first != second) {
            return failure("level ", k, " is ", first.width, " by ", first.height, " in one pyramid, and ",
                           second.width, " by ", second.height, " in the other; wanted one size");
        }
        const ImageSize before = level(k == 0 ? 0 : k - 1)[0];
        if (const ImageSize half((before.width + 1) / 2, (before.height + 1) / 2);
            are_halved && k > 0 && first != half) {
            return failure("level ", k, " is ", first.width, " by ", first.height, "; wanted ", half.width, " by ",
                           half.height, ", as pyramid_down gives");
        }
    }
    return {};
}

/// OpenCV leaves out levels that are no larger than the window.
inline std::size_t useful_levels(const FlowJob& job) {
    const ImageSize window = job.rules.options.window;
    std::size_t count = 1;
    for (; count < job.levels; ++count) {
        const ImageSize size = job.images(count)[0].size;
        if (job.rules.convention == Convention::opencv &&
            (size.width <= window.width || size.height <= window.height)) {
            break;
        }
    }
    return count;
}

inline Track track_point(Tracker& tracker, const FlowJob& job, std::size_t levels, ImagePoint point, ImagePoint guess) {
    const FlowImages full = job.images(0);
    // Under ACL's rules, a window that does not fit is lost anyway.
    const auto is_inside = [&](ImagePoint place) {
        return job.rules.convention == Convention::acl ||
               (has_sides_between(full[0].size, 1, too_large) &&
                lies_within(place.x, -0.5, static_cast<double>(full[0].size.width) - 0.5) &&
                lies_within(place.y, -0.5, static_cast<double>(full[0].size.height) - 0.5));
    };
    bool is_found = is_inside(point);
    double scale = 1;
    for (std::size_t level = 1; level < levels; ++level) {
        scale *= job.rules.scale;
    }
    for (std::size_t level = is_found ? levels : 0; level-- > 0; scale /= job.rules.scale) {
        scale = level == 0 ? 1 : scale;
        ImagePoint there{unfused(guess.x * scale), unfused(guess.y * scale)};
        is_found = tracker.follow(job.images(level), {unfused(point.x * scale), unfused(point.y * scale)}, there);
        guess = {there.x / scale, there.y / scale};
    }
    is_found = is_found && is_inside(guess);
    const bool has_error = is_found && job.rules.convention == Convention::opencv;
    return {static_cast<float>(guess.x), static_cast<float>(guess.y), has_error ? tracker.error_at(full[1], guess) : 0,
            is_found};
}

/// For rules and pyramids that have been checked.
template <class = void>
Status run_flow(const FlowJob& job, const FlowLoops& loops, const Placement& placement) {
    constexpr std::size_t points_worth_a_thread = 32;
    const std::size_t workers =
        std::clamp<std::size_t>(job.count / points_worth_a_thread, 1, std::max<std::size_t>(placement.threads, 1));
    Arena none({});
    const Tracker counted(job.rules, loops, none);
    const auto each = static_cast<std::size_t>(round_up(none.wanted(), 64));
    if (placement.measured != nullptr) {
        *placement.measured = workers * each + 64;
        return {};
    }
    return with_scratch(placement.scratch, [&](Arena& arena) {
        std::byte* const scratch = arena.take(static_cast<Index>(workers * each));
        const auto work = [&](std::size_t worker) {
            Arena own({scratch + worker * each, each});
            Tracker tracker(job.rules, loops, own);
            const std::size_t levels = useful_levels(job);
            for (std::size_t k = worker * job.count / workers; k < (worker + 1) * job.count / workers; ++k) {
                const auto [point, guess] = job.start(k);
                job.finish(k, track_point(tracker, job, levels, point, guess));
            }
        };
        if (!arena.is_full()) {
            placement.run(workers, work);
        }
        return Status();
    });
}

/// For lists of weft's own types.
inline Status track_list(const FlowOptions& options, std::size_t levels, FunctionRef<FlowImages(std::size_t)> images,
                         std::span<const FeaturePoint> points, std::span<Track> tracks, const FlowLoops& loops,
                         const Placement& placement) {
    const auto start = [&](std::size_t k) {
        const ImagePoint point{points[k].x, points[k].y};
        return std::array{point, options.starts_from_tracks ? ImagePoint{tracks[k].x, tracks[k].y} : point};
    };
    const auto finish = [&](std::size_t k, const Track& track) { tracks[k] = track; };
    return run_flow({{options}, levels, images, points.size(), start, finish}, loops, placement);
}

constexpr Fault check_tracks(std::size_t points, std::size_t tracks) {
    return tracks == points ? Fault{}
                            : Fault{"there are {} tracks; wanted one for each of {} points",
                                    {saturating_index(tracks), saturating_index(points)}};
}

#ifdef WEFT_LINKED_FEATURES
extern template Status run_flow(const FlowJob&, const FlowLoops&, const Placement&);
#endif

} // namespace weft::detail
