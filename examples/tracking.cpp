// Finds corners in one frame, follows them into the next, and draws how they moved.

#include "picture.hpp"

#include <weft/features.hpp>

#include <cstdio>

namespace {

using weft::Index;
using Colour = std::array<std::uint8_t, 3>;

/// Short moves would be hard to see.
constexpr float exaggeration = 4;

/// A wall of tiles that moves left, behind a disc of smaller ones that moves right and down.
Picture draw_scene(int time) {
    Picture scene{640, 480};
    for (int y = 0; y < scene.height; ++y) {
        for (int x = 0; x < scene.width; ++x) {
            const auto [dx, dy] = std::pair(x - 300 - 4 * time, y - 230 - 3 * time);
            const bool is_disc = dx * dx + dy * dy < 130 * 130;
            const auto [column, row] =
                is_disc ? std::pair((dx + 130) / 19, (dy + 130) / 19) : std::pair((x + 2 * time) / 37, y / 37);
            std::fill_n(&scene.view()(0, x, y), 3,
                        (is_disc ? 100 : 20) + (column * column * 37 + row * 59 + column * row * 23) % 150);
        }
    }
    return scene;
}

weft::ImagePyramid pyramid_of(Picture& frame) {
    weft::ImagePyramid pyramid;
    pyramid.build(weft::rgb_to_grey(frame.view(), weft::GreyWeights::bt601), {frame.width, frame.height})
        .throw_if_error();
    return pyramid;
}

void draw_square(Picture& picture, float x, float y, Index reach, Colour colour) {
    for (Index row = std::lround(y) - reach; row <= std::lround(y) + reach; ++row) {
        for (Index column = std::lround(x) - reach; column <= std::lround(x) + reach; ++column) {
            if (column >= 0 && column < picture.width && row >= 0 && row < picture.height) {
                std::ranges::copy(colour, &picture.view()(0, column, row));
            }
        }
    }
}

void draw_track(Picture& picture, const weft::FeaturePoint& corner, const weft::Track& track) {
    const auto [dx, dy] = std::pair(exaggeration * (track.x - corner.x), exaggeration * (track.y - corner.y));
    const float length = track.is_found ? std::ceil(std::max(std::abs(dx), std::abs(dy))) : 0;
    for (int step = 1; step <= static_cast<int>(length); ++step) {
        draw_square(picture, corner.x + dx * static_cast<float>(step) / length,
                    corner.y + dy * static_cast<float>(step) / length, 0, {255, 255, 0});
    }
    draw_square(picture, corner.x, corner.y, 1, track.is_found ? Colour{0, 255, 0} : Colour{255, 0, 0});
}

void show_tracks(Picture before, Picture after, const std::string& path) {
    if (before.size() != after.size()) {
        throw std::runtime_error("the frames are " + before.size() + " and " + after.size() + "; wanted one size");
    }
    const weft::ImagePyramid first = pyramid_of(before);
    std::vector<weft::FeaturePoint> corners(500);
    const auto found = weft::strongest_peaks(weft::corner_scores(first.levels()[0]), corners, {.min_distance = 10});
    found.status.throw_if_error();
    corners.resize(found.value.count);

    std::vector<weft::Track> tracks(corners.size());
    weft::track_points(first, pyramid_of(after), corners, tracks).throw_if_error();

    weft::assign(before.view(), weft::cast<std::uint8_t>(weft::cast<float>(before.view()) * 0.6F)).throw_if_error();
    for (std::size_t k = 0; k < corners.size(); ++k) {
        draw_track(before, corners[k], tracks[k]);
    }
    write_png(path, before);
    std::printf("followed %td of %zu corners; %s shows their moves %g times as long, and those lost in red\n",
                std::ranges::count(tracks, true, &weft::Track::is_found), corners.size(), path.c_str(), exaggeration);
}

} // namespace

int main(int count, char** arguments) try {
    if (count == 1) {
        show_tracks(draw_scene(0), draw_scene(1), "tracking.png");
    } else if (count == 4) {
        Picture before = read_picture(arguments[1]);
        Picture after = read_picture(arguments[2]);
        refuse_to_overwrite(arguments[1], arguments[3]);
        refuse_to_overwrite(arguments[2], arguments[3]);
        show_tracks(std::move(before), std::move(after), arguments[3]);
    } else {
        throw std::runtime_error("wanted A.png B.png OUT.png, or no arguments");
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "tracking: %s\n", error.what());
    return 1;
}
