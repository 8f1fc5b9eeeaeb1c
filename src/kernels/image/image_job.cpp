#include "image_job.hpp"

#include "../separate_tensors.hpp"

namespace weft::detail {
namespace {

class ImageJob final : public Job {
public:
    ImageJob(std::vector<Parameter> all, const JobTraits& traits, std::function<void(const ImageRun&)> body,
             bool in_place)
        : Job(std::move(all), traits), engine_(copy_engine.active()), body_(std::move(body)),
          separate_(parameters(), in_place) {}

    using Job::run;
    void run(const ITensor* const* tensors, const Window* part, const ICPPKernel& kernel) const override {
        on_behalf_of(kernel, [&] {
            check_window(part);
            const auto tensor_at = [tensors](std::size_t k) { return tensors[k]; };
            const bool unchanged = separate_.check(tensor_at);
            if (const Window& wanted = part == nullptr ? window() : *part; wanted.num_iterations_total() > 0) {
                body_(ImageRun(parameters(), tensors, wanted, engine_,
                               parameters()[0].is_output() ? nullptr : &window()));
            }
            if (!unchanged) {
                mark_valid(tensor_at);
            }
        });
    }

private:
    const CopyEngine& engine_;
    std::function<void(const ImageRun&)> body_;
    SeparateTensors separate_;
};

} // namespace

ImageRun::ImageRun(const std::vector<Parameter>& parameters, const ITensor* const* tensors, const Window& window,
                   const CopyEngine& engine, const Window* whole)
    : tensors_(tensors), engine_(engine), whole_(whole) {
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        box_.set(axis, window[axis]);
    }
    box_.set(channel_axis, {0, static_cast<Index>(parameters[0].info.num_channels())});
}

ImageRun ImageRun::in_rows(std::size_t y, const Window::Dimension& rows) const {
    ImageRun part = *this;
    part.box_.set(y, rows);
    return part;
}

ImageRun ImageRun::in_valid_region() const {
    ImageRun part = *this;
    part.whole_ = nullptr;
    if (whole_ == nullptr) {
        return part;
    }
    const Window valid = valid_window("input", *tensor(0).info());
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        const Window::Dimension from = (*whole_)[axis];
        const Window::Dimension to = valid[axis];
        const auto moved = [&](Index edge) {
            return edge == from.start() ? to.start()
                                        : std::clamp(edge == from.end() ? to.end() : edge, to.start(), to.end());
        };
        part.box_.set(axis, {moved(box_[axis].start()), moved(box_[axis].end())});
    }
    return part;
}

ImageSource ImageRun::source(std::size_t k) const {
    const ITensorInfo& info = *tensor(k).info();
    const auto size = static_cast<Index>(data_size_from_type(info.data_type()));
    const std::size_t offset = has_no_elements(info) ? 0 : info.offset_first_element_in_bytes();
    ImageSource found{{}, size, reinterpret_cast<const std::byte*>(tensor(k).buffer()) + offset, {}, &engine_};
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        found.extents[axis] = static_cast<Index>(info.dimension(axis));
        found.strides[axis] = static_cast<Index>(info.strides_in_bytes()[axis]);
    }
    found.extents[channel_axis] = static_cast<Index>(info.num_channels());
    found.strides[channel_axis] = size;
    return found;
}

ImageTarget ImageRun::target(std::size_t k) const {
    const ImageSource whole = source(k);
    return {const_cast<std::byte*>(whole.first) + offset_at(box_.corner(), whole.strides), whole.strides, box_};
}

void ImageRun::visit_runs(std::size_t k, const void* visitor, void (*visit)(const void*, Run)) const {
    const Box box = in_valid_region().box_;
    if (box.num_iterations_total() == 0) {
        return;
    }
    // The channels go first, where they lie.
    ImageSource values = source(k);
    std::ranges::rotate(values.extents, values.extents.end() - 1);
    std::ranges::rotate(values.strides, values.strides.end() - 1);
    Box rotated;
    for (std::size_t axis = 0; axis < facade_rank; ++axis) {
        rotated.set((axis + 1) % facade_rank, box[axis]);
    }
    detail::for_each_run(values, rotated, false, [&](Run run, const auto& /*corner*/) { visit(visitor, run); });
}

Prepared make_image_job(std::vector<Parameter> parameters, const JobTraits& traits,
                        std::function<void(const ImageRun&)> body, bool in_place) {
    return std::make_shared<ImageJob>(std::move(parameters), traits, std::move(body), in_place);
}

Window valid_window(const char* name, const ITensorInfo& info) {
    const ValidRegion& valid = info.valid_region();
    Window window;
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        window.set(axis, {valid.start(axis), saturating_sum(valid.start(axis), saturating_index(valid.shape[axis]))});
    }
    if (!whole_window(info).contains(window)) {
        refuse(name, " has the valid region ", window, "; wanted one inside its shape ", info.tensor_shape());
    }
    return window;
}

const ITensorInfo& check_input_type(const ITensorInfo* input, const std::vector<DataType>& types) {
    if (std::ranges::find(types, check_input("input", input).data_type()) == types.end()) {
        refuse("input has type ", input->data_type(), "; wanted one of ", types);
    }
    return *input;
}

Parameter output_like(const char* name, int slot, const ITensorInfo* output, const ITensorInfo& input, DataType type) {
    TensorInfo like(TensorShape(), input.num_channels(), type, input.data_layout());
    if (type == input.data_type()) {
        like.set_format(input.format());
    }
    return {name, slot, resolve_output(output, input.tensor_shape(), like, name)};
}

void check_not_null(const char* name, const void* pointer) {
    if (pointer == nullptr) {
        refuse(name, " is null; wanted an address");
    }
}

void check_mode(BorderMode mode) { check_option("mode", mode, {"UNDEFINED", "CONSTANT", "REPLICATE", "REFLECT_101"}); }

} // namespace weft::detail
