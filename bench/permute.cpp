#include "permutation.hpp"

#include <weft/weft.hpp>

#ifdef WITH_OPENCV
#include <opencv2/core.hpp>
#endif
#ifdef WITH_EIGEN
#include <unsupported/Eigen/CXX11/Tensor>
#endif

namespace bench {
namespace {

/// With the channel count a constant, the compiler vectorises these.
template <class T>
[[gnu::noinline]] void loop_over_three_channels(T* __restrict to, const T* __restrict from, Index pixels,
                                                bool to_planes) {
    for (Index i = 0; i < pixels && to_planes; ++i) {
        to[i] = from[3 * i];
        to[pixels + i] = from[3 * i + 1];
        to[2 * pixels + i] = from[3 * i + 2];
    }
    for (Index i = 0; i < pixels && !to_planes; ++i) {
        to[3 * i] = from[i];
        to[3 * i + 1] = from[pixels + i];
        to[3 * i + 2] = from[2 * pixels + i];
    }
}

/// For a permutation that is a transpose of `rows` rows of `columns`.
template <class T>
void add_matrix_peers(Contest& contest, T* to, T* from, int columns, int rows) {
    if (columns == 3 || rows == 3) {
        contest.add("loop", [=] { loop_over_three_channels(to, from, Index{columns} * rows / 3, columns == 3); });
    }
#ifdef WITH_OPENCV
    constexpr int depth = cv::DataType<T>::depth;
    contest.add("OpenCV",
                [=] { cv::transpose(cv::Mat(rows, columns, depth, from), cv::Mat(columns, rows, depth, to)); });
    if (columns == 3 || rows == 3) {
        const int pixels = columns * rows / 3;
        const cv::Mat interleaved(1, pixels, CV_MAKETYPE(depth, 3), columns == 3 ? from : to);
        std::array<cv::Mat, 3> planes;
        for (T* plane = columns == 3 ? to : from; cv::Mat & each : planes) {
            each = cv::Mat(1, pixels, depth, std::exchange(plane, plane + pixels));
        }
        contest.add("OpenCV", [=]() mutable {
            columns == 3 ? cv::split(interleaved, planes.data()) : cv::merge(planes.data(), 3, interleaved);
        });
    }
#endif
#ifdef WITH_EIGEN
    using Matrix = Eigen::Map<Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>>;
    contest.add("Eigen", [=] { Matrix(to, rows, columns) = Matrix(from, columns, rows).transpose(); });
#endif
}

template <class T, std::size_t Rank>
void add_tensor_peers([[maybe_unused]] Contest& contest, [[maybe_unused]] const PermutationCase& permutation,
                      [[maybe_unused]] T* to, [[maybe_unused]] T* from) {
#ifdef WITH_OPENCV
    std::vector<int> sizes(Rank);
    std::vector<int> result_sizes(Rank);
    std::vector<int> order(Rank);
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        sizes[Rank - 1 - axis] = static_cast<int>(permutation.extents[axis]);
        result_sizes[Rank - 1 - axis] = static_cast<int>(permutation.extents[permutation.order[axis]]);
        order[Rank - 1 - axis] = static_cast<int>(Rank - 1 - permutation.order[axis]);
    }
    const cv::Mat input(sizes, cv::DataType<T>::depth, from);
    contest.add("OpenCV", [=] { cv::transposeND(input, order, cv::Mat(result_sizes, cv::DataType<T>::depth, to)); });
#endif
#ifdef WITH_EIGEN
    Eigen::array<Eigen::Index, Rank> extents;
    Eigen::array<Eigen::Index, Rank> result_extents;
    Eigen::array<Eigen::Index, Rank> shuffle;
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        extents[axis] = permutation.extents[axis];
        result_extents[axis] = permutation.extents[permutation.order[axis]];
        shuffle[axis] = static_cast<Eigen::Index>(permutation.order[axis]);
    }
    using Tensor = Eigen::TensorMap<Eigen::Tensor<T, static_cast<int>(Rank)>>;
    contest.add("Eigen", [=] { Tensor(to, result_extents) = Tensor(from, extents).shuffle(shuffle); });
#endif
}

template <class T, std::size_t... Axes>
void permute(const char* name, const weft::Extents<sizeof...(Axes)>& extents, double copy_ratio) {
    constexpr std::size_t rank = sizeof...(Axes);
    Contest contest("kernels", name);
    if (!contest.is_wanted()) {
        return;
    }
    const PermutationCase permutation{{extents.begin(), extents.end()}, {Axes...}};
    PermuteJob<T> job(permutation);
    T* const to = job.to.template data<T>();
    T* const from = job.from.template data<T>();
    const auto loop = [&] { permutation.loop(to, from); };
    contest.expect(job.to.bytes(), loop);
    contest.add_copy(job.to, job.from);
    contest.add("weft", run_of(job.kernel));
    const auto permuted = weft::permute<Axes...>(weft::View<const T, rank>(from, extents));
    contest.add("typed", [&] { weft::assign(weft::View<T, rank>(to, permuted.extents()), permuted).throw_if_error(); });
    contest.add("loop", loop);
    if constexpr (rank <= 3) {
        const auto columns = static_cast<int>(permutation.order[0] == 1 ? extents[0] : extents[0] * extents[1]);
        add_matrix_peers(contest, to, from, columns, static_cast<int>(permutation.count() / columns));
    }
    if constexpr (rank != 3) {
        add_tensor_peers<T, rank>(contest, permutation, to, from);
    }
    contest.run({{"copy", copy_ratio}}, job.to.bytes().size() > 20'000'000 ? 5 : 25);
}

} // namespace

// Names give shapes slowest axis first, as NumPy does.
void permute_contests() {
    permute<std::uint8_t, 1, 2, 0>("u8 1080x1920x3 HWC to CHW", {3, 1920, 1080}, 1.15);
    permute<std::uint8_t, 2, 0, 1>("u8 3x1080x1920 CHW to HWC", {1920, 1080, 3}, 1.15);
    permute<float, 1, 2, 0>("f32 224x224x3 HWC to CHW", {3, 224, 224}, 1.15);
    permute<float, 2, 0, 1>("f32 64x112x112 NCHW to NHWC", {112, 112, 64}, 1.4);
    permute<float, 1, 2, 0>("f32 112x112x64 NHWC to NCHW", {64, 112, 112}, 1.3);
    permute<float, 2, 0, 1>("f32 96x57x57 NCHW to NHWC", {57, 57, 96}, 1.5);
    permute<float, 1, 2, 0>("f32 57x57x96 NHWC to NCHW", {96, 57, 57}, 1.5);
    permute<float, 0, 2, 1, 3>("f32 8x128x12x64 by 0,2,1,3", {64, 12, 128, 8}, 1.1);
    permute<float, 1, 0>("transpose f32 1000x1000", {1000, 1000}, 1.2);
    permute<float, 1, 0>("transpose f32 1024x1024", {1024, 1024}, 2.2);
    permute<float, 1, 0>("transpose f32 4096x4096", {4096, 4096}, 1.2);
    permute<std::uint16_t, 1, 0>("transpose u16 1024x1024", {1024, 1024}, 2.4);
    permute<std::uint8_t, 1, 0>("transpose u8 2048x2048", {2048, 2048}, 3);
    permute<float, 5, 4, 3, 2, 1, 0>("f32 12x10x14x9x11x13 reversed", {13, 11, 9, 14, 10, 12}, 3);
}

} // namespace bench
