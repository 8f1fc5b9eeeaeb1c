// Finds what moved between two frames, and paints it red on the second.

#include "picture.hpp"

#include <weft/weft.hpp>

#include <chrono>
#include <cstdio>

namespace {

/// A pixel has moved if its three channels together changed by more than this.
constexpr int threshold = 48;

/// A ball and a crate in front of a sky and a chequered floor.
Picture draw_scene(int time) {
    Picture scene{640, 480};
    for (int y = 0; y < scene.height; ++y) {
        for (int x = 0; x < scene.width; ++x) {
            const auto in_disc = [&](int cx, int cy, int radius) {
                return (x - cx) * (x - cx) + (y - cy) * (y - cy) < radius * radius;
            };
            const int tile = (x / 40 + y / 30) % 2 == 0 ? 190 : 120;
            std::array colour = y < 300 ? std::array{90 + y / 3, 150 + y / 4, 240} : std::array{tile, tile, tile};
            if (in_disc(530, 80, 45)) {
                colour = {255, 235, 120};
            } else if (in_disc(170 + 22 * time, 190 + 14 * time, 60)) {
                colour = {30, 130, 60};
            } else if (std::abs(x - 450 + 16 * time) < 55 && std::abs(y - 340) < 45) {
                colour = {110, 60, 20};
            }
            std::ranges::transform(colour, &scene.view()(0, x, y),
                                   [](int level) { return static_cast<std::uint8_t>(level); });
        }
    }
    return scene;
}

/// Assigns a few times and prints the best rate, counting the bytes read and written.
void assign_timed(const char* name, const auto& output, const auto& value, std::size_t bytes) {
    std::chrono::duration<double> best = std::chrono::hours(1);
    for (int run = 0; run < 20; ++run) {
        const auto start = std::chrono::steady_clock::now();
        weft::assign(output, value).throw_if_error();
        best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    }
    std::printf("%-20s %6.1f GB/s\n", name, static_cast<double>(bytes) / best.count() / 1e9);
}

/// 255 for each pixel that moved, else 0.
std::vector<std::uint8_t> find_motion(Picture& before, Picture& after) {
    const auto change = weft::share(weft::absdiff(before.view(), after.view()));
    const auto channel = [&](int index) { return weft::slice<0>(change, index, index + 1); };
    // The blur quiets noise, the erosion removes specks, and the dilation restores what is left and closes its gaps.
    const auto changed = weft::gaussian_blur<3>(channel(0) + channel(1) + channel(2)) > threshold;
    std::vector<std::uint8_t> moved(after.bytes.size() / 3);
    assign_timed("find, in one pass", weft::View<std::uint8_t, 3>(moved.data(), {1, after.width, after.height}),
                 weft::dilate<5>(weft::erode(changed)), 7 * moved.size());
    return moved;
}

Picture paint(Picture& frame, const std::vector<std::uint8_t>& moved) {
    const auto dim = weft::cast<std::uint8_t>(weft::cast<float>(frame.view()) * 0.55F);
    const auto red = dim - weft::along<0>(0, 40, 40) + weft::along<0>(200, 0, 0);
    Picture result{frame.width, frame.height};
    assign_timed(
        "paint, in one pass", result.view(),
        weft::select(weft::View<const std::uint8_t, 3>(moved.data(), {1, frame.width, frame.height}), red, dim),
        7 * moved.size());
    return result;
}

void show_motion(Picture before, Picture after, const std::string& path) {
    std::printf("instruction set      %s\n", weft::compiled_isa);
    const std::vector<std::uint8_t> moved = find_motion(before, after);
    write_png(path, paint(after, moved));
    std::printf("%td of %s pixels moved; they are red in %s\n", std::ranges::count(moved, 255), after.size().c_str(),
                path.c_str());
}

void show_motion_in_files(const std::string& first, const std::string& second, const std::string& output) {
    Picture before = read_picture(first);
    Picture after = read_picture(second);
    if (before.size() != after.size()) {
        throw std::runtime_error(first + " is " + before.size() + " but " + second + " is " + after.size() +
                                 "; wanted one size");
    }
    refuse_to_overwrite(first, output);
    refuse_to_overwrite(second, output);
    show_motion(std::move(before), std::move(after), output);
}

} // namespace

int main(int count, char** arguments) try {
    if (count == 1) {
        show_motion(draw_scene(0), draw_scene(1), "motion.png");
    } else if (count == 4) {
        show_motion_in_files(arguments[1], arguments[2], arguments[3]);
    } else {
        throw std::runtime_error("wanted A.png B.png OUT.png, or no arguments");
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "motion: %s\n", error.what());
    return 1;
}
