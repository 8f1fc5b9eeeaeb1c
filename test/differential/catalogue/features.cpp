// Edges, corners, HOG and optical flow.

#include "../catalogue.hpp"
#include "../instance.hpp"

#include <arm_compute/runtime/Array.h>
#include <arm_compute/runtime/HOG.h>

#include <cmath>
#include <cstring>
#include <utility>

namespace differential {
namespace {

Operand picture(unsigned width, unsigned height, const std::function<double(unsigned, unsigned)>& level) {
    std::vector<double> levels(std::size_t{width} * height);
    for (unsigned k = 0; k < width * height; ++k) {
        levels[k] = level(k % width, k / width);
    }
    return u8.shaped(TensorShape(width, height)).repeating(levels);
}

Operand noise_of(unsigned width, unsigned height) {
    return picture(width, height, [state = 1U](unsigned /*x*/, unsigned /*y*/) mutable {
        state = state * 1664525U + 1013904223U;
        return state >> 24U;
    });
}

Operand numbers(unsigned width, unsigned height = 1) { return f32.shaped(TensorShape(width, height)).repeating({0}); }

/// Waves that have moved, in a frame of 64 by 64.
Operand waves(double dx, double dy) {
    return picture(64, 64, [=](unsigned x, unsigned y) {
        return 128 + 60 * std::sin((x - dx) / 4) + 60 * std::cos((y - dy) / 5);
    });
}

/// Runs a function that fills a list, and writes the list's size and then its values into the last tensor, a row each.
template <class Function, class Value>
struct Listing : IFunction {
    Listing(const Tensors& t, int its_runs = 1)
        : output(t.back()), list(output->info()->dimension(1) - 1), runs(its_runs) {}

    void run() override {
        list.clear();
        for (int k = 0; k < runs; ++k) {
            inner.run();
        }
        // The cycles of the second run are modelled, and should be the function's alone.
        if (std::exchange(is_written, true)) {
            return;
        }
        const std::vector<std::uint8_t*> rows = rows_of(*output);
        *reinterpret_cast<float*>(rows[0]) = static_cast<float>(list.num_values());
        for (std::size_t k = 0; k < std::min(list.num_values(), list.max_num_values()); ++k) {
            const std::array<float, 3> fields = fields_of(list.at(k));
            std::memcpy(rows[k + 1], fields.data(), sizeof(fields));
        }
    }

    static std::array<float, 3> fields_of(const KeyPoint& point) {
        return {static_cast<float>(point.x), static_cast<float>(point.y), point.strength};
    }
    static std::array<float, 3> fields_of(const DetectionWindow& window) {
        return {static_cast<float>(window.x), static_cast<float>(window.y), window.score};
    }

    Function inner;
    ITensor* output;
    Array<Value> list;
    int runs;
    bool is_written = false;
    HOG hog;
};

Configure fast(float threshold, bool suppresses, int runs = 1) {
    return [=](const Tensors& t) {
        auto function = std::make_unique<Listing<NEFastCorners, KeyPoint>>(t, runs);
        function->inner.configure(t[0], threshold, suppresses, &function->list, BorderMode::UNDEFINED);
        return function;
    };
}

Configure harris(int gradient_size, int block_size, BorderMode mode) {
    return [=](const Tensors& t) {
        auto function = std::make_unique<Listing<NEHarrisCorners, KeyPoint>>(t);
        function->inner.configure(t[0], 1e-4F, 3.5F, 0.04F, gradient_size, block_size, &function->list, mode);
        return function;
    };
}

void add_edges_and_corners(Catalogue& all) {
    // This noise has no equal neighbours on a ridge.
    all.add("canny 7", unary<NECannyEdge>(70000, 20000, 7, 1, BorderMode::CONSTANT), {noise_of(48, 12)},
            {noise_of(48, 12)});
    all.add("canny 5", unary<NECannyEdge>(7000, 2000, 5, 1, BorderMode::CONSTANT), {noise_of(32, 8)},
            {noise_of(32, 8)});
    all.add("canny 3", unary<NECannyEdge>(700, 300, 3, 1, BorderMode::CONSTANT), {noise_of(16, 6)}, {noise_of(16, 6)});
    all.add("canny of a step at the side", unary<NECannyEdge>(700, 500, 3, 1, BorderMode::REPLICATE),
            {u8.shaped(TensorShape(8U, 4U)).repeating({200, 0, 100, 100, 100, 100, 100, 100})}, {noise_of(8, 4)})
        .differs("Canny at the sides", {255, 0, 0, 0, 0, 0, 0, 0});
    all.add("canny of a clean step", unary<NECannyEdge>(200, 100, 3, 1, BorderMode::REPLICATE),
            {picture(8, 4, [](unsigned x, unsigned /*y*/) { return x < 4 ? 0 : 200; })}, {noise_of(8, 4)})
        .differs("Canny's ties", {0, 0, 0, 255, 0, 0, 0, 0});

    for (const bool suppresses : {false, true}) {
        all.add(suppresses ? "fast" : "fast without suppression", fast(40, suppresses), {noise_of(50, 20)},
                {numbers(3, 200)});
    }
    all.add("fast into a short list", fast(20, true), {noise_of(50, 20)}, {numbers(3, 9)});
    const Operand dot = picture(16, 16, [](unsigned x, unsigned y) { return x == 8 && y == 7 ? 100 : 0; });
    all.add("fast, run twice", fast(20, true, 2), {dot}, {numbers(3, 3)})
        .differs("Lists of corners after a second run", {1, 0, 0, 8, 7, 99, 0, 0, 0});
    all.add("fast above 255", fast(300, true), {dot}, {numbers(3, 3)}).refused("FAST's arguments");

    for (const int size : {3, 5, 7}) {
        for (const BorderMode mode : {BorderMode::UNDEFINED, BorderMode::REPLICATE, BorderMode::CONSTANT}) {
            all.add_modelled("features harris " + std::to_string(size) + ", mode " +
                                 std::to_string(static_cast<int>(mode)),
                             harris(size, size == 3 ? 3 : 12 - size, mode), {noise_of(64, 32)}, {numbers(3, 100)})
                .within("Harris's strengths", {0, 1e-5})
                .modelled(mode == BorderMode::REPLICATE);
        }
    }
}

HOGInfo hog_of(HOGNormType norm = HOGNormType::L2HYS_NORM, unsigned stride = 8) {
    return {Size2D(8, 8), Size2D(16, 16), Size2D(32, 32), Size2D(stride, stride), 9, norm};
}

struct Describing : NEHOGDescriptor {
    Describing(const Tensors& t, const HOGInfo& info) {
        hog.init(info);
        configure(t[0], t[1], &hog, BorderMode::REPLICATE);
    }

    HOG hog;
};

Configure descriptor(HOGNormType norm) {
    return [=](const Tensors& t) { return std::make_unique<Describing>(t, hog_of(norm)); };
}

Configure detector(unsigned stride, float threshold) {
    return [=](const Tensors& t) {
        auto function = std::make_unique<Listing<NEHOGDetector, DetectionWindow>>(t);
        function->hog.init(hog_of(HOGNormType::L2_NORM, stride));
        for (std::size_t k = 0; k < function->hog.info()->descriptor_size(); ++k) {
            function->hog.descriptor()[k] = static_cast<float>(k * 7 % 5) - 2;
        }
        function->inner.configure(t[0], &function->hog, &function->list, Size2D(stride, stride), threshold);
        return function;
    };
}

Operand blocks_of(unsigned across, unsigned down) { return numbers(across, down).with_channels(36); }

void add_hog(Catalogue& all) {
    all.add_modelled("features hog L2", descriptor(HOGNormType::L2_NORM), {noise_of(128, 64)}, {blocks_of(15, 7)})
        .within("HOG's phase", {0.01});
    all.add_modelled("features hog L2HYS", descriptor(HOGNormType::L2HYS_NORM), {noise_of(128, 64)}, {blocks_of(15, 7)})
        .within("HOG's phase", {0.01});
    // Each cell has 7 columns with a magnitude of 2 and one with 1, whose votes go equally to two bins.
    const double share = 60 / (480 + 3.6);
    all.add("hog L1", descriptor(HOGNormType::L1_NORM), {picture(16, 16, [](unsigned x, unsigned /*y*/) { return x; })},
            {blocks_of(1, 1)})
        .differs("HOG's L1 norm", {share, share, 0, 0, 0, 0, 0, 0, 0}, {1e-6});
    all.add_modelled("features hog detector", detector(16, 0), {blocks_of(20, 8).repeating({1, 0, 3, 2, 1, 1, 4})},
                     {numbers(3, 150)});
    all.add("hog detector, with blocks that overlap", detector(8, -9), {blocks_of(3, 3)}, {numbers(3, 2)})
        .differs("The windows that HOG's detector tries", {1, 0, 0, 0, 0, 1});
}

/// Follows a grid of points, whose places and statuses become the rows of the last tensor.
struct Following : NEOpticalFlow {
    Following(const Tensors& t, Termination termination, std::size_t window, BorderMode mode)
        : frames{t[0], t[1]}, output(t[2]) {
        const std::size_t count = output->info()->dimension(1);
        for (std::size_t k = 0; k < count; ++k) {
            KeyPoint point;
            point.x = static_cast<int>((32 + k * 13) % 64);
            point.y = static_cast<int>((32 + k * 7) % 64);
            points.push_back(point);
        }
        // ACL reads both frames with the first one's pitch, so they need the same padding.
        for (Pyramid& pyramid : pyramids) {
            pyramid.init_auto_padding(PyramidInfo(2, SCALE_PYRAMID_HALF, 64, 64, Format::U8));
        }
        configure(pyramids.data(), &pyramids[1], &points, &points, &results, termination, 0.001F, 6, window, false,
                  mode);
        pyramids[0].allocate();
        pyramids[1].allocate();
    }

    void run() override {
        for (std::size_t k = 0; k < 4 && !is_filled; ++k) {
            const std::size_t step = 1 + k % 2;
            const std::vector<std::uint8_t*> from = rows_of(*frames[k / 2]);
            const std::vector<std::uint8_t*> to = rows_of(*pyramids[k / 2].get_pyramid_level(k % 2));
            for (std::size_t pixel = 0; pixel < to.size() * to.size(); ++pixel) {
                to[pixel / to.size()][pixel % to.size()] = from[pixel / to.size() * step][pixel % to.size() * step];
            }
        }
        NEOpticalFlow::run();
        if (std::exchange(is_filled, true)) {
            return;
        }
        const std::vector<std::uint8_t*> rows = rows_of(*output);
        for (std::size_t k = 0; k < rows.size(); ++k) {
            const std::array fields{results.at(k).x, results.at(k).y, results.at(k).tracking_status};
            std::memcpy(rows[k], fields.data(), sizeof(fields));
        }
    }

    std::array<ITensor*, 2> frames;
    ITensor* output;
    std::array<Pyramid, 2> pyramids;
    KeyPointArray points{64};
    KeyPointArray results{64};
    bool is_filled = false;
};

Configure flow(Termination termination, std::size_t window, BorderMode mode) {
    return [=](const Tensors& t) { return std::make_unique<Following>(t, termination, window, mode); };
}

void add_flow(Catalogue& all) {
    for (const Termination termination :
         {Termination::TERM_CRITERIA_EPSILON, Termination::TERM_CRITERIA_ITERATIONS, Termination::TERM_CRITERIA_BOTH}) {
        for (const BorderMode mode : {BorderMode::UNDEFINED, BorderMode::REPLICATE, BorderMode::CONSTANT}) {
            const int kind = 3 * static_cast<int>(termination) + static_cast<int>(mode);
            all.add_modelled("features optical flow " + std::to_string(kind),
                             flow(termination, 5 + 2 * static_cast<std::size_t>(kind % 4), mode),
                             {waves(0, 0), waves(2.2, -1.1)}, {s32.shaped(TensorShape(3U, 40U))})
                .modelled(mode == BorderMode::REPLICATE);
        }
    }
    const Operand board = picture(64, 64, [](unsigned x, unsigned y) { return (x / 4 + y / 4) % 2 * 255; });
    all.add("optical flow of full contrast", flow(Termination::TERM_CRITERIA_BOTH, 21, BorderMode::REPLICATE),
            {board, board}, {s32.shaped(TensorShape(3U, 1U))})
        .differs("Optical flow's sums", {32, 32, 1});
}

} // namespace

void add_features(Catalogue& all) {
    add_edges_and_corners(all);
    add_hog(all);
    add_flow(all);
}

} // namespace differential
