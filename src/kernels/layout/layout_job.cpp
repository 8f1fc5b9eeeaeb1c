#include "layout_job.hpp"

#include "../separate_tensors.hpp"

#include <weft/engine/copy/listed.hpp>

namespace weft::detail {
namespace {

/// Ends a recording, which for a huge job would take as long as a run.
struct TooManySteps : std::exception {};

/// A step's plan takes 12 KB, so a job with more keeps none.
constexpr std::size_t most_steps = 63;

void keep(std::vector<Step>& steps, const Step& step) {
    if (steps.size() == most_steps) {
        throw TooManySteps();
    }
    steps.push_back(step);
}

} // namespace

/// A job of any number of copies. It keeps their plans for a run of the whole window on the configured layouts.
class LayoutJob final : public Job {
public:
    explicit LayoutJob(LayoutSpecification specification)
        : Job(std::move(specification.parameters),
              {.parallelisable = specification.parallelisable, .validity = specification.validity}),
          engine(copy_engine.active()), separate(parameters()),
          size(static_cast<Index>(specification.splits_elements ? data_size_from_type(parameters()[0].info.data_type())
                                                                : parameters()[0].info.element_size())),
          describe_(std::move(specification.describe)) {
        try {
            if (!specification.needs_tensors && window().num_iterations_total() > 0) {
                Mover recorder(*this, {}, window(), &steps_);
                describe_(recorder);
                recorder.finish();
            }
        } catch (const TooManySteps&) {
            steps_ = std::vector<Step>();
        }
    }

    void run(const ITensor* const* tensors, const Window* part, const ICPPKernel& kernel) const override {
        run_on({.bound = tensors}, part, kernel);
    }
    void run(const ITensorPack& tensors, const Window* part, const ICPPKernel& kernel) const override {
        run_on({.pack = &tensors}, part, kernel);
    }

    const ITensor& tensor(RunTensors tensors, std::size_t k) const {
        return tensors.bound == nullptr ? *parameters()[k].find_in(*tensors.pack) : *tensors.bound[k];
    }

    const CopyEngine& engine;
    const SeparateTensors separate;
    /// Of the engine's elements.
    const Index size;

private:
    void run_on(RunTensors tensors, const Window* part, const ICPPKernel& kernel) const {
        on_behalf_of(kernel, [&] {
            check_window(part);
            const auto tensor_at = [&](std::size_t k) { return &tensor(tensors, k); };
            const bool unchanged = separate.check(tensor_at);
            Mover mover(*this, tensors, part == nullptr ? window() : *part);
            if (unchanged && !steps_.empty() && (part == nullptr || *part == window())) {
                std::ranges::for_each(steps_, [&](const Step& step) { mover.run(step); });
            } else if ((part == nullptr ? window() : *part).num_iterations_total() > 0) {
                describe_(mover);
                mover.finish();
            }
            if (!unchanged) {
                mark_valid(tensor_at);
            }
        });
    }

    std::function<void(Mover&)> describe_;
    std::vector<Step> steps_;
};

Prepared make_layout_job(LayoutSpecification specification) {
    return std::make_shared<LayoutJob>(std::move(specification));
}

Mover::Mover(const LayoutJob& job, RunTensors tensors, const Window& window, std::vector<Step>* record)
    : job_(job), tensors_(tensors), window_(window), record_(record), scheduler_(job.size, *this) {}

void Mover::check(const Fault& fault, const Shape& extents) const {
    if (fault) {
        refuse(fault);
    }
    const TensorInfo& output = job_.parameters()[0].info;
    if (!std::equal(extents.begin(), extents.begin() + MAX_DIMS, shape_of(output).begin())) {
        refuse("output has shape ", output.tensor_shape(), "; wanted ", std::span(extents).first(MAX_DIMS),
               " for the values that the other tensors hold");
    }
}

BasicWindow<facade_rank> Mover::window_of(std::size_t output) const {
    const TensorInfo& info = job_.parameters()[output].info;
    BasicWindow<facade_rank> window;
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        const Index factor = std::cmp_equal(info.dimension(axis), job_.window()[axis].end()) ? 1 : 2;
        window.set(axis, {(window_[axis].start() + factor - 1) / factor, (window_[axis].end() + factor - 1) / factor});
    }
    window.set(part_axis, {0, static_cast<Index>(info.num_channels())});
    return window;
}

Shape Mover::strides_of(std::size_t k) const {
    const ITensorInfo& configured = job_.parameters()[k].info;
    const Geometry geometry(record_ == nullptr ? *job_.tensor(tensors_, k).info() : configured);
    Shape strides{};
    std::ranges::copy(geometry.region().strides, strides.begin());
    strides[part_axis] = job_.size;
    return strides;
}

std::byte* Mover::first_of(std::size_t k) const {
    const ITensor& tensor = job_.tensor(tensors_, k);
    return reinterpret_cast<std::byte*>(tensor.buffer()) + tensor.info()->offset_first_element_in_bytes();
}

Index Mover::read(std::size_t k, Index x, Index y) const {
    const ITensor& tensor = job_.tensor(tensors_, k);
    const auto bits = *reinterpret_cast<const std::uint32_t*>(tensor.ptr_to_element({x, y}));
    return tensor.info()->data_type() == DataType::S32 ? Index{static_cast<std::int32_t>(bits)} : Index{bits};
}

const CopyEngine& Mover::engine() const { return job_.engine; }

Index Mover::element_size() const { return job_.size; }

void Mover::move(const LayoutPiece& piece) {
    for_each_box(piece, window_of(piece.output), [&](const LayoutPiece& box) { move_box(box); });
}

void Mover::move_box(const LayoutPiece& box) {
    move({box.output, box.source},
         loops_of(box, std::array{strides_of(box.output), strides_of(job_.separate.outputs() + box.source)}));
}

void Mover::copy(Route route, const Loops<facade_rank, 2>& loops) {
    PlannedCopy copy;
    copy.route = route;
    job_.engine.plan(copy.plan, loops, job_.size, job_.streaming());
    record_ == nullptr ? run(copy) : keep(*record_, copy);
}

void Mover::interleave(const Interleaving<facade_rank>& plan) { record_ == nullptr ? run(plan) : keep(*record_, plan); }

void Mover::run(const Step& step) const {
    if (const auto* const copy = std::get_if<PlannedCopy>(&step)) {
        run(*copy);
    } else {
        run(std::get<Interleaving<facade_rank>>(step));
    }
}

void Mover::run(const PlannedCopy& copy) const {
    job_.engine.run(copy.plan, first_of(copy.route.output), first_of(job_.separate.outputs() + copy.route.source));
}

void Mover::run(const Interleaving<facade_rank>& plan) const {
    const auto source_at = [&](std::size_t number) { return first_of(job_.separate.outputs() + number); };
    run_interleaving(plan, job_.engine.block_copy(job_.size), job_.size, first_of(plan.output), source_at,
                     job_.streaming());
}

} // namespace weft::detail
