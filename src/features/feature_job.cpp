#include "feature_job.hpp"

#include "../runtime/process.hpp"

#include <weft/runtime/scheduler.hpp>

namespace weft::detail {

ImageInput::ImageInput(const char* name, int slot, const ITensorInfo* info, const std::vector<DataType>& types)
    : parameter(typed_input(name, slot, info, types)),
      arrangement(check_one_image(*info) == 1 ? as_planes(DataLayout::NHWC) : Arrangement()),
      box(arrangement(array_of(*info)).box()) {
    refuse_if(check_feature_image(size()));
}

ImageInput ImageInput::valid_part() const {
    ImageInput part = *this;
    part.box = arrangement(box_of(valid_window(parameter.name.c_str(), parameter.info)));
    return part;
}

TensorArray ImageInput::pixels_of(const TensorArray& tensor) const {
    TensorArray pixels = arrangement(tensor);
    pixels.first = box.empty() || pixels.first == nullptr ? pixels.first : pixels.at(box.start);
    pixels.extents = box.extents();
    return pixels;
}

Prepared make_whole_job(std::vector<Parameter> parameters, const WholeRun& run, bool in_place) {
    const auto body = [run, turn = std::make_shared<ProcessLock>()](const JobRun& given) {
        Placement placement;
        if (given.threads != nullptr) {
            placement.take(*given.threads);
        }
        const std::scoped_lock lock(*turn);
        run(given, placement);
    };
    Prepared job =
        make_job(std::move(parameters),
                 {.parallelisable = false, .window = Window(), .in_place = in_place, .shares_own_work = true}, body);
    job->measure = [run](const JobRun& given) {
        std::size_t bytes = 0;
        run(given, {.window = {}, .measured = &bytes});
        return bytes;
    };
    return job;
}

Prepared make_list_job(const Parameter& input, const PointFinder& find, std::span<FeaturePoint> points,
                       Listed* listed) {
    check_not_null("listed", listed);
    return make_whole_job({input}, [=](const JobRun& run, const Placement& placement) {
        const auto put = [&](std::size_t place, const FeaturePoint& point) { points[place] = point; };
        const Reduced<Listed> found = find(run, placement, {points.size(), put});
        refuse_unless(found.status);
        if (placement.measured == nullptr) {
            *listed = found.value;
        }
    });
}

} // namespace weft::detail
