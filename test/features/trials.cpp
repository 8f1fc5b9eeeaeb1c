// Every kernel of features on random sizes, strides and windows.

#include "../property/trial.hpp"
#include "../support/allocations.hpp"
#include "images.hpp"

using namespace test;
using namespace test::features;
using namespace weft;

namespace {

/// A run on this thread allocates nothing.
template <class Kernel, class... Arguments>
void run_all(const Arguments&... arguments) {
    Kernel kernel;
    kernel.configure(arguments...);
    REQUIRE(allocations_in([&] { kernel.run(kernel.window(), {}); }) == 0);
}

/// For `require_list`.
template <class Kernel, class... Arguments>
auto listing(const ITensor& input, const Arguments&... arguments) {
    return [&input, arguments...](std::span<FeaturePoint> points) {
        Listed listed{99, true};
        run_all<Kernel>(&input, points, &listed, arguments...);
        return listed;
    };
}

void canny_trial(Random& random) {
    Picture image(random);
    Picture other(random, image.extents());
    Picture& output = random.one_in(4) ? image : other;
    const CannyOptions options = any_canny(random);
    require_edges(output, Box(image.extents()), edges_of(image.plane, options),
                  [&] { run_all<CannyKernel>(&image, &output, options); });
}

void fast_trial(Random& random) {
    const Picture image(random);
    const FastOptions options{random.pick<Index>({0, 1, 5, 20, 90, 254, 255}), !random.one_in(3)};
    require_list(random, fast_corners_of(image.plane, options), listing<FastCornersKernel>(image, options));
}

void corner_trial(Random& random) {
    const Picture image(random, random.one_in(20) ? Indices{random.between(1000, 1100), 3} : any_size(random));
    ArrayTensor scores(random, image.extents(), DataType::F32, 1, any_layouts(random));
    const CornerScoring scoring = any_scoring(random);
    const Box box = Box::random_part(random, image.extents());
    require_scores(scores, box, corner_scores_of(image.plane, scoring),
                   [&] { run_kernel<CornerScoresKernel>(random, box, scores, std::tie(image), scoring); });

    run_all<CornerScoresKernel>(&image, &scores, scoring);
    const PeakSelection selection = any_selection(random);
    const ITensor& input = random.one_in(2) ? image : static_cast<const ArrayTensor&>(scores);
    require_list(random, strongest_of(plane_in<float>(scores), selection),
                 listing<StrongestCornersKernel>(input, selection, scoring));
}

void hog_trial(Random& random) {
    const HogOptions options = any_hog(random);
    const Picture image(random, Indices{options.block.width + random.between(0, random.one_in(6) ? 300 : 40),
                                        options.block.height + random.between(0, 24)});
    const Blocks wanted(image.plane, options);
    ArrayTensor blocks(random, wanted.extents, DataType::F32, 1, any_layouts(random));
    Box box = Box::random_part(random, wanted.extents);
    std::tie(box.start[0], box.end[0]) = std::pair(0, wanted.extents[0]);
    HogKernel kernel;
    kernel.configure(&image, &blocks, options);
    Window part = box.window();
    part.set(0, {0, 1});
    require_blocks(blocks, box, wanted, [&] { kernel.run(part, {}); });

    kernel.run(kernel.window(), {});
    const AnyModel any(random, options);
    const auto [threshold, windows] = any.windows_in(wanted);
    require_list(random, windows,
                 listing<HogDetectorKernel>(random.one_in(2) ? image : static_cast<const ArrayTensor&>(blocks),
                                            any.model, threshold),
                 1e-3);
}

void flow_trial(Random& random) {
    FlowReference reference = any_flow(random);
    reference.options.starts_from_tracks = random.one_in(3);
    const Levels before(random, reference.pyramids[0]);
    const Levels after(random, reference.pyramids[1]);
    require_tracks(random, reference, [&](const Points& points, std::span<Track> tracks) {
        run_all<OpticalFlowKernel>(&before, &after, points, tracks, reference.options);
    });
}

const std::array entrants{property::Entrant("Canny", canny_trial), property::Entrant("FAST", fast_trial),
                          property::Entrant("corners", corner_trial), property::Entrant("HOG", hog_trial),
                          property::Entrant("optical flow", flow_trial)};

} // namespace

TEST_CASE("CannyKernel on random pictures") { for_seeds(100, canny_trial); }
