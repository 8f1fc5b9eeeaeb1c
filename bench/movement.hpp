#pragma once

#include "harness.hpp"

#include <deque>
#include <optional>
#include <tuple>

// OpenCV's statements, on the matrices `in[k]` and `out[k]`. They vanish if it is not installed.
#ifdef WITH_OPENCV
#include <opencv2/core.hpp>
#define OPENCV_DOES(...) [&](std::vector<cv::Mat>& in, std::vector<cv::Mat>& out) { __VA_ARGS__; }
#else
#define OPENCV_DOES(...) nullptr
#endif

namespace bench::movement {

using weft::TensorInfo;

/// The most time that a case may take, as a multiple of a copy's.
using Limit = std::optional<double>;
/// Where runs of 64 bytes or more stay contiguous.
inline constexpr Limit long_runs = 1.3;
inline constexpr Limit short_runs = 2.5;
inline constexpr Limit no_limit;

// What stands for a kernel's tensors. A plain TensorInfo is an input.
struct Output {
    TensorInfo info;
};
struct Inputs {
    std::size_t count;
    TensorInfo info;
};
/// The first input of the case's first kernel.
struct SameInput {};
struct Integers {
    std::vector<std::int32_t> values;
};
struct InputPlanes {
    weft::MultiImageInfo info;
};
struct OutputPlanes {
    weft::MultiImageInfo info;
};

/// One case: facade kernels beside a copy, and perhaps beside OpenCV. It takes memory only if it is wanted.
class Movement {
public:
#ifdef WITH_OPENCV
    using Peer = std::function<void(std::vector<cv::Mat>&, std::vector<cv::Mat>&)>;
#else
    using Peer = std::function<void()>;
#endif

    Movement(const std::string& name, Limit limit) : contest_("movement", name), limit_(limit) {}

    /// Adds a kernel. Several run one after another.
    template <class Kernel, class... Arguments>
    Movement& of(const Arguments&... arguments) {
        auto kernel = std::make_unique<Kernel>();
        // Braces keep the tensors in the order of the arguments.
        const std::tuple passed{pass(arguments)...};
        std::apply([&](const auto&... each) { kernel->configure(each...); }, passed);
        kernels_.push_back(std::move(kernel));
        return *this;
    }

    /// The share of the inputs' cache lines that the job needs, if not all.
    Movement& reading(double share) {
        share_read_ = share;
        return *this;
    }

    /// Checks and times.
    void beside(const Peer& opencv);
    void alone() { beside(nullptr); }

private:
    template <class Option>
    static Option pass(const Option& option) {
        return option;
    }
    const weft::ITensor* pass(const TensorInfo& input);
    weft::ITensor* pass(const Output& output);
    std::vector<const weft::ITensor*> pass(const Inputs& inputs);
    const weft::ITensor* pass(SameInput /*marker*/) const { return inputs_.at(0); }
    const weft::ITensor* pass(const Integers& integers);
    const weft::IMultiImage* pass(const InputPlanes& input) { return add_planes(input.info, inputs_); }
    weft::IMultiImage* pass(const OutputPlanes& output) { return add_planes(output.info, outputs_); }

    weft::Tensor* add_tensor(const TensorInfo& info);
    weft::MultiImage* add_planes(const weft::MultiImageInfo& info, std::vector<weft::Tensor*>& side);

    Contest contest_;
    Limit limit_;
    double share_read_ = 1;
    /// Deques, since kernels hold addresses.
    std::deque<weft::Tensor> tensors_;
    std::deque<weft::MultiImage> images_;
    std::vector<weft::Tensor*> inputs_;
    std::vector<weft::Tensor*> outputs_;
    std::vector<std::unique_ptr<weft::ICPPKernel>> kernels_;
};

void image_cases();
void tensor_cases();

} // namespace bench::movement
