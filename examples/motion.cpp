// Finds what moved between two frames, and paints it red on the second.

#include "picture.hpp"

#include <weft/runtime.hpp>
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

/// A tensor over memory that stays the caller's.
weft::Tensor borrow(std::vector<std::uint8_t>& bytes, const weft::TensorShape& shape, weft::Format format) {
    weft::Tensor tensor;
    tensor.allocator()->init(weft::TensorInfo(shape, format));
    tensor.allocator()->import_memory(bytes.data()).throw_if_error();
    return tensor;
}

/// Runs a function a few times and prints its best rate, counting the bytes read and written.
void run_timed(const char* name, weft::IFunction& function, std::size_t bytes) {
    std::chrono::duration<double> best = std::chrono::hours(1);
    for (int run = 0; run < 20; ++run) {
        const auto start = std::chrono::steady_clock::now();
        function.run();
        best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    }
    std::printf("%-20s %6.1f GB/s\n", name, static_cast<double>(bytes) / best.count() / 1e9);
}

weft::Tensor split_into_planes(const char* name, Picture& frame) {
    const weft::Tensor pixels = borrow(frame.bytes, {3, frame.width, frame.height}, weft::Format::U8);
    weft::Tensor planes;
    weft::Function<weft::PermuteKernel> permute;
    permute.configure(&pixels, &planes, {1, 2, 0});
    planes.allocator()->allocate();
    run_timed(name, permute, 2 * frame.bytes.size());
    return planes;
}

/// 255 for each pixel that moved, else 0.
std::vector<std::uint8_t> find_motion(Picture& before, Picture& after) {
    const weft::Tensor planes_before = split_into_planes("permute, frame A", before);
    const weft::Tensor planes_after = split_into_planes("permute, frame B", after);
    weft::Tensor change;
    weft::Function<weft::AbsoluteDifferenceKernel> difference;
    difference.configure(&planes_before, &planes_after, &change);
    change.allocator()->allocate();
    run_timed("absolute difference", difference, 3 * after.bytes.size());

    std::vector<std::uint8_t> moved(after.bytes.size() / 3);
    const weft::Extents size{after.width, after.height};
    const auto plane = [&](int channel) { return weft::at<2>(weft::view_of<const std::uint8_t, 3>(change), channel); };
    // The blur quiets noise, the erosion removes specks, and the dilation restores what is left and closes its gaps.
    const auto changed = weft::gaussian_blur<3>(plane(0) + plane(1) + plane(2)) > threshold;
    weft::assign(weft::View<std::uint8_t, 2>(moved.data(), size), weft::dilate<5>(weft::erode(changed)))
        .throw_if_error();
    return moved;
}

Picture paint(Picture& frame, std::vector<std::uint8_t>& moved) {
    Picture dim{frame.width, frame.height};
    Picture red = dim;
    Picture result = dim;
    weft::assign(dim.view(), weft::cast<std::uint8_t>(weft::cast<float>(frame.view()) * 0.55F)).throw_if_error();
    weft::assign(red.view(), dim.view() - weft::along<0>(0, 40, 40) + weft::along<0>(200, 0, 0)).throw_if_error();

    const weft::TensorShape size(frame.width, frame.height);
    const weft::Tensor condition = borrow(moved, size, weft::Format::U8);
    const weft::Tensor where_moved = borrow(red.bytes, size, weft::Format::RGB888);
    const weft::Tensor elsewhere = borrow(dim.bytes, size, weft::Format::RGB888);
    weft::Tensor output = borrow(result.bytes, size, weft::Format::RGB888);
    weft::Function<weft::SelectKernel> select;
    select.configure(&condition, &where_moved, &elsewhere, &output);
    run_timed("select", select, moved.size() + 3 * frame.bytes.size());
    return result;
}

void show_motion(Picture before, Picture after, const std::string& path) {
    std::printf("instruction set      %s\n", weft::active_isa());
    std::vector<std::uint8_t> moved = find_motion(before, after);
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
