#include "movement.hpp"

#include <algorithm>

namespace bench {
namespace movement {
namespace {

/// Whole cache lines.
Index room_for(const weft::Tensor& tensor) { return (static_cast<Index>(tensor.info()->total_size()) + 63) / 64 * 64; }

/// Puts the tensors in one buffer, so that a check sees them all.
Buffer allocate_together(const std::vector<weft::Tensor*>& tensors) {
    Index size = 0;
    for (const weft::Tensor* tensor : tensors) {
        size += room_for(*tensor);
    }
    Buffer buffer(size);
    for (std::uint8_t* next = buffer.data(); weft::Tensor* const tensor : tensors) {
        tensor->allocator()->import_memory(next).throw_if_error();
        next += room_for(*tensor);
    }
    return buffer;
}

#ifdef WITH_OPENCV
/// Axis 0 gives the columns, and all the others the rows.
cv::Mat matrix_of(const weft::Tensor* tensor) {
    const weft::ITensorInfo& info = *tensor->info();
    const int depth = info.data_type() == weft::DataType::F32 ? CV_32F : CV_8U;
    return {static_cast<int>(info.tensor_shape().total_size_upper(1)), static_cast<int>(info.dimension(0)),
            CV_MAKETYPE(depth, static_cast<int>(info.num_channels())), tensor->buffer()};
}

std::vector<cv::Mat> matrices_of(const std::vector<weft::Tensor*>& tensors) {
    std::vector<cv::Mat> matrices(tensors.size());
    std::ranges::transform(tensors, matrices.begin(), matrix_of);
    return matrices;
}
#endif

} // namespace

weft::Tensor* Movement::add_tensor(const TensorInfo& info) {
    weft::Tensor& tensor = tensors_.emplace_back();
    tensor.allocator()->init(info);
    return &tensor;
}

weft::MultiImage* Movement::add_planes(const weft::MultiImageInfo& info, std::vector<weft::Tensor*>& side) {
    weft::MultiImage& image = images_.emplace_back();
    image.init(info.width(), info.height(), info.format());
    for (unsigned index = 0; index < weft::detail::plane_count(info.format()); ++index) {
        side.push_back(image.plane(index));
    }
    return &image;
}

const weft::ITensor* Movement::pass(const TensorInfo& input) { return inputs_.emplace_back(add_tensor(input)); }

weft::ITensor* Movement::pass(const Output& output) { return outputs_.emplace_back(add_tensor(output.info)); }

std::vector<const weft::ITensor*> Movement::pass(const Inputs& inputs) {
    std::vector<const weft::ITensor*> list(inputs.count);
    std::ranges::generate(list, [&] { return pass(inputs.info); });
    return list;
}

const weft::ITensor* Movement::pass(const Integers& integers) {
    weft::Tensor* const tensor = add_tensor(TensorInfo({integers.values.size()}, 1, weft::DataType::S32));
    tensor->allocator()->allocate();
    std::ranges::copy(integers.values, reinterpret_cast<std::int32_t*>(tensor->buffer()));
    return tensor;
}

void Movement::beside([[maybe_unused]] const Peer& opencv) {
    if (!contest_.is_wanted()) {
        return;
    }
    const Buffer from = allocate_together(inputs_);
    const Buffer to = allocate_together(outputs_);
    const auto run_kernels = [this] {
        for (const auto& kernel : kernels_) {
            kernel->run(kernel->window(), {});
        }
    };
    contest_.expect(to.bytes(), run_kernels);
    contest_.add("weft", run_kernels);
    contest_.add_copy(static_cast<Index>(share_read_ * static_cast<double>(from.bytes().size())) +
                      std::ssize(to.bytes()));
    std::vector<Target> targets;
    if (limit_) {
        targets.push_back({"copy", *limit_});
    }
#ifdef WITH_OPENCV
    if (opencv) {
        contest_.add("OpenCV",
                     [&, in = matrices_of(inputs_), out = matrices_of(outputs_)]() mutable { opencv(in, out); });
        targets.push_back({"OpenCV", 1.05});
    }
#endif
    contest_.run(targets, 10);
}

} // namespace movement

void movement_contests() {
    movement::image_cases();
    movement::tensor_cases();
}

} // namespace bench
