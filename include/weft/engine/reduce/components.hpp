#pragma once

#include <weft/core/components.hpp>
#include <weft/engine/reduce/runs.hpp>

#include <bit>

// Finds connected components. The image is kept as bits, and the runs of each row are numbered in order. One pass joins
// those that touch into trees, whose roots are their first runs. A second takes the same runs to their components.
namespace weft::detail {

class ComponentFinder {
public:
    using Pack = void (*)(Run pixels, std::uint32_t* bits);

    /// Where to write a 32-bit label for each pixel, with strides in bytes. Without an address, nowhere.
    struct Labels {
        std::byte* first = nullptr;
        Index step = 0;
        Index pitch = 0;
    };

    static Status check(Index width, Index height, Connectivity connectivity) {
        if (connectivity != Connectivity::four && connectivity != Connectivity::eight) {
            return failure("the connectivity is ", static_cast<int>(connectivity), "; wanted four or eight");
        }
        return saturating_product(width, height) > INT32_MAX
                   ? failure("the image is ", width, " by ", height, "; wanted under 2^31 pixels")
                   : Status();
    }

    ComponentFinder() = default;

    /// For sizes that pass `check`. It is of no use if that fills the arena. Most of what it takes is there for the
    /// worst image, and is never touched.
    ComponentFinder(Arena& arena, Index width, Index height)
        : width_(height == 0 ? 0 : width), height_(width == 0 ? 0 : height), words_(2 * (width_ / 64 + 1)),
          bits_(take<std::uint32_t>(arena, words_ * height_)),
          parents_(take<std::int32_t>(arena, (width_ + 1) / 2 * height_)),
          edges_{take<std::int32_t>(arena, width_ + 3), take<std::int32_t>(arena, width_ + 3)} {}

    /// Takes the pixels of rows from `y` on: whole ones, or a part of one from an `x` that is a multiple of 32.
    void add(Pack pack, Run pixels, Index x, Index y, Index rows) const {
        const std::size_t size = pixels.size() / static_cast<std::size_t>(rows);
        for (Index row = y; row < y + rows; ++row, pixels = pixels.subspan(size)) {
            if (x == 0) {
                std::fill_n(bits_ + (row + 1) * words_ - 2, 2, 0);
            }
            pack(pixels.first(size), bits_ + row * words_ + x / 32);
        }
    }

    /// Lists as many as fit, in the order of their first pixels, and returns how many there are. The first has label 1.
    /// `origin` is where pixel (0, 0) lies for the caller.
    std::size_t finish(Connectivity connectivity, std::span<ConnectedComponent> listed, const Labels& labels,
                       const Shape<2>& origin = {}) const {
        const std::int32_t runs = join_runs(connectivity == Connectivity::eight ? 1 : 0);
        std::int32_t found = 0;
        for (std::int32_t run = 0; run < runs; ++run) {
            parents_[run] = parents_[run] == run ? found++ : parents_[parents_[run]];
        }
        listed = listed.first(std::min(listed.size(), static_cast<std::size_t>(found)));
        // For now, a box's size is its far corner, and a centre twice the sum.
        std::ranges::fill(listed, ConnectedComponent{width_, height_});
        const std::int32_t* numbers = parents_;
        for (Index y = 0; y < height_ && (!listed.empty() || labels.first != nullptr); ++y) {
            const std::int32_t count = find_edges(y, edges_[0]);
            measure(listed, y, numbers, count);
            if (labels.first != nullptr) {
                paint(labels, y, numbers, count);
            }
            numbers += count;
        }
        for (ConnectedComponent& one : listed) {
            one.width -= one.x;
            one.height -= one.y;
            one.x += origin[0];
            one.y += origin[1];
            one.centre_x =
                (one.centre_x + static_cast<double>(2 * one.area * origin[0])) / static_cast<double>(2 * one.area);
            one.centre_y =
                (one.centre_y + static_cast<double>(2 * one.area * origin[1])) / static_cast<double>(2 * one.area);
        }
        return static_cast<std::size_t>(found);
    }

private:
    template <class T>
    static T* take(Arena& arena, Index count) {
        return reinterpret_cast<T*>(arena.take(count * Index{sizeof(T)}));
    }

    /// Writes where each run of a row starts and ends, and returns how many there are.
    std::int32_t find_edges(Index y, std::int32_t* edges) const {
        std::int32_t* next = edges;
        std::uint64_t before = 0;
        for (Index k = 0; k < words_; k += 2) {
            const std::uint64_t word = bits_[y * words_ + k] | std::uint64_t{bits_[y * words_ + k + 1]} << 32U;
            for (std::uint64_t changes = word ^ (word << 1U | before); changes != 0; changes &= changes - 1) {
                *next++ = static_cast<std::int32_t>(32 * k) + std::countr_zero(changes);
            }
            before = word >> 63U;
        }
        return static_cast<std::int32_t>((next - edges) / 2);
    }

    std::int32_t root_of(std::int32_t run) const {
        while (parents_[run] != run) {
            run = parents_[run] = parents_[parents_[run]];
        }
        return run;
    }

    /// Runs touch if they overlap, once one is longer by `reach` at both ends. Returns the number of runs.
    std::int32_t join_runs(std::int32_t reach) const {
        std::int32_t* above = edges_[0];
        std::int32_t* own = edges_[1];
        std::int32_t first = 0;
        for (Index y = 0, count_above = 0; y < height_; ++y, std::swap(above, own)) {
            const Index count = find_edges(y, own);
            const std::int32_t* const parents_above = parents_ + first - count_above;
            for (Index k = 0, j = 0; k < count; ++k) {
                while (j < count_above && above[2 * j + 1] <= own[2 * k] - reach) {
                    ++j;
                }
                const auto run = static_cast<std::int32_t>(first + k);
                std::int32_t root = run;
                for (Index i = j; i < count_above && above[2 * i] - reach < own[2 * k + 1]; j = i++) {
                    const std::int32_t other = root_of(parents_above[i]);
                    parents_[std::max(root, other)] = std::min(root, other);
                    root = std::min(root, other);
                }
                parents_[run] = root;
            }
            first += static_cast<std::int32_t>(count);
            count_above = count;
        }
        return first;
    }

    void measure(std::span<ConnectedComponent> listed, Index y, const std::int32_t* numbers, Index count) const {
        for (Index k = 0; k < count; ++k) {
            if (const auto number = static_cast<std::size_t>(numbers[k]); number < listed.size()) {
                const auto [start, end] = std::pair<Index, Index>(edges_[0][2 * k], edges_[0][2 * k + 1]);
                ConnectedComponent& one = listed[number];
                one = {std::min(one.x, start),
                       std::min(one.y, y),
                       std::max(one.width, end),
                       y + 1,
                       one.area + end - start,
                       one.centre_x + static_cast<double>((start + end - 1) * (end - start)),
                       one.centre_y + static_cast<double>(2 * y * (end - start))};
            }
        }
    }

    void paint(const Labels& labels, Index y, const std::int32_t* numbers, Index count) const {
        std::byte* const first = labels.first + y * labels.pitch;
        const bool is_dense = labels.step == sizeof(std::int32_t);
        std::int32_t* const row = is_dense ? reinterpret_cast<std::int32_t*>(first) : edges_[1];
        // Short stretches take one step, which may go past their end. The next stretch then covers that.
        const auto fill = [row, width = width_](Index x, Index end, std::int32_t label) {
            for (; x < end && x + 8 <= width; x += 8) {
                std::fill_n(row + x, 8, label);
            }
            std::fill(row + std::min(x, end), row + end, label);
        };
        Index done = 0;
        for (Index k = 0; k < count; done = edges_[0][2 * k++ + 1]) {
            fill(done, edges_[0][2 * k], 0);
            fill(edges_[0][2 * k], edges_[0][2 * k + 1], numbers[k] + 1);
        }
        std::fill(row + done, row + width_, 0);
        for (Index x = 0; x < width_ && !is_dense; ++x) {
            std::memcpy(first + x * labels.step, row + x, sizeof(std::int32_t));
        }
    }

    Index width_ = 0;
    Index height_ = 0;
    /// For each row: an even number, with a 0 after its last pixel.
    Index words_ = 0;
    std::uint32_t* bits_ = nullptr;
    /// For each run, an earlier one of its component or itself; in the end, the number of its component.
    std::int32_t* parents_ = nullptr;
    std::array<std::int32_t*, 2> edges_{};
};

} // namespace weft::detail
