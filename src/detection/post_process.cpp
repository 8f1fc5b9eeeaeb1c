#include "lists.hpp"

#include <weft/kernels/detection/suppression.hpp>

namespace weft {

using namespace detail;

namespace {

SuppressionOptions post_process_options(const DetectionPostProcessLayerInfo& info) {
    if (info.max_classes_per_detection() == 0) {
        refuse("max_classes_per_detection is 0; wanted 1 or more");
    }
    SuppressionOptions options{info.iou_threshold(), threshold_below(info.nms_score_threshold())};
    if (info.use_regular_nms()) {
        options.most_per_class = info.detection_per_class();
        options.most_per_image = info.max_detections();
    } else {
        options.most_per_class = info.max_detections();
        options.classes_per_box = info.max_classes_per_detection();
    }
    refuse_if(check_suppression(options));
    return options;
}

/// To boxes, classes, scores and their count.
void write_detections(std::span<const TensorArray> outputs, std::span<const Detection> found) {
    const auto write = [](std::byte* to, float number) { std::memcpy(to, &number, sizeof(number)); };
    for (Index row = 0; row < outputs[1].extents[0]; ++row) {
        const Detection one = row < std::ssize(found) ? found[static_cast<std::size_t>(row)] : Detection();
        for (Index k = 0; const float number : one.box) {
            write(outputs[0].at({k++, row}), number);
        }
        write(outputs[1].at({row}), static_cast<float>(one.label));
        write(outputs[2].at({row}), one.score);
    }
    write(outputs[3].first, static_cast<float>(found.size()));
}

} // namespace

Prepared DetectionPostProcessKernel::prepare(const ITensorInfo* deltas, const ITensorInfo* scores,
                                             const ITensorInfo* anchors, const ITensorInfo* boxes_out,
                                             const ITensorInfo* classes, const ITensorInfo* scores_out,
                                             const ITensorInfo* count, const DetectionPostProcessLayerInfo& info) {
    const std::array inputs{real_input("deltas", ACL_SRC_0, deltas), real_input("scores", ACL_SRC_1, scores),
                            real_input("anchors", ACL_SRC_2, anchors)};
    const Index boxes = shape_of(*deltas)[1];
    const Index labels = info.num_classes();
    check_shape("deltas", *deltas, TensorShape(4, boxes));
    check_shape("anchors", *anchors, TensorShape(4, boxes));
    check_shape("scores", *scores, TensorShape(labels + 1, boxes));
    refuse_if(check_key_count(std::max(boxes, labels)));
    const SuppressionOptions options = post_process_options(info);
    const DecodingPlan plan{{BoxFormat::centre_and_size,
                             {info.scale_value_y(), info.scale_value_x(), info.scale_value_h(), info.scale_value_w()}}};
    refuse_if(plan.fault());

    const std::size_t rows = std::size_t{info.max_detections()} * info.max_classes_per_detection();
    const TensorInfo floats(1, DataType::F32);
    std::vector parameters{real_output("boxes_out", ACL_DST_0, boxes_out, TensorShape(4, rows), floats),
                           real_output("classes", ACL_DST_1, classes, TensorShape(rows), floats),
                           real_output("scores_out", ACL_DST_2, scores_out, TensorShape(rows), floats),
                           real_output("count", ACL_DST_3, count, TensorShape(1), floats)};
    std::ranges::copy(inputs, std::back_inserter(parameters));

    const auto work = [=, loops = library_suppression_loops(),
                       decoding = DecodingStage(plan, detection_table.active().decode, library_copy_engine()),
                       readers = std::array{RealReader(*deltas), RealReader(*scores), RealReader(*anchors)}](
                          const JobRun& run, Arena& arena) {
        Suppressor suppressor(loops, options, boxes, labels, false, arena);
        const std::array coded{readers[2](run.inputs[2], arena), readers[0](run.inputs[0], arena)};
        const TensorArray reals = readers[1](run.inputs[1], arena);
        TensorArray corners{nullptr, 4, 4, engine_rank, coded[0].extents};
        corners.first = arena.take(lay_out(corners, corners.extents));
        if (arena.is_full()) {
            return;
        }
        if (boxes == 0 || labels == 0) {
            write_detections(run.outputs, {});
            return;
        }
        decoding.run({{&corners, 1}, coded, corners.box()});
        suppressor.run({corners, by_class(reals, 1)},
                       [&](std::span<const Detection> found) { write_detections(run.outputs, found); });
    };
    return make_list_job(std::move(parameters), work);
}

} // namespace weft
