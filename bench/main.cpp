// Prints one line of JSON for each contest; report.py turns them into ratios. An argument picks contests by name.

#include "harness.hpp"

#ifdef WITH_OPENCV
#include <opencv2/core.hpp>
#endif

#include <cstdio>

int main(int count, char** arguments) try {
    bench::set_filter(count > 1 ? arguments[1] : "");
#ifdef WITH_OPENCV
    cv::setNumThreads(1);
#endif
    bench::print_header();
    bench::permute_contests();
    bench::elementwise_contests();
    bench::fused_contests();
    bench::operation_contests();
    bench::movement_contests();
    bench::image_contests();
    bench::filter_contests();
    bench::statistics_contests();
    bench::shape_contests();
    bench::colour_contests();
    bench::resize_contests();
    bench::chain_contests();
    bench::stage_contests();
    bench::layout_contests();
    bench::thread_contests();
    bench::sweep_contests();
    bench::warp_contests();
    bench::product_contests();
    bench::layer_contests();
    bench::detection_contests();
    bench::signal_contests();
    bench::feature_contests();
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench: %s\n", error.what());
    return 1;
}
