#include "lists.hpp"

#include <weft/kernels/detection/suppression.hpp>

namespace weft {

using namespace detail;

namespace {

SuppressionOptions limit_options(const BoxNMSLimitInfo& info) {
    SuppressionOptions options{info.nms(), info.score_thresh()};
    options.most_per_image = info.detections_per_im() > 0 ? info.detections_per_im() : too_large;
    options.format = BoxFormat::inclusive_corners;
    options.order = DetectionOrder::by_class;
    if (info.soft_nms_enabled()) {
        constexpr std::array softenings{Softening::linear, Softening::gaussian, Softening::step};
        options.softening = softenings.at(static_cast<std::size_t>(
            check_option("soft_nms_method", info.soft_nms_method(), {"LINEAR", "GAUSSIAN", "ORIGINAL"})));
        options.sigma = info.soft_nms_sigma();
        options.least_soft_score = info.soft_nms_min_score_thres();
    }
    refuse_if(check_suppression(options));
    return options;
}

/// One of a run's outputs, which may be absent.
class NumberWriter {
public:
    NumberWriter(const JobRun& run, int slot) {
        const auto parameter = std::ranges::find(run.job.parameters(), slot, &Parameter::slot);
        if (parameter != run.job.parameters().end()) {
            info_ = &parameter->info;
            array_ = &run.outputs[static_cast<std::size_t>(parameter - run.job.parameters().begin())];
        }
    }

    void operator()(const TensorExtents& at, double number) const {
        if (array_ != nullptr) {
            const PixelValue element(number, info_->data_type(), info_->quantization_info());
            std::memcpy(array_->at(at), &element.value, static_cast<std::size_t>(array_->element_size));
        }
    }

private:
    const ITensorInfo* info_ = nullptr;
    const TensorArray* array_ = nullptr;
};

/// The inputs are scores, boxes and any splits.
class BoxLimit {
public:
    BoxLimit(std::span<const Parameter> inputs, const BoxNMSLimitInfo& info)
        : classes(shape_of(inputs[0].info)[0]), rows(shape_of(inputs[0].info)[1]),
          images(inputs.size() > 2 ? shape_of(inputs[2].info)[0] : 1), info_(info), options_(limit_options(info)),
          skipped_(classes > 1 ? 1 : 0) {
        for (const Parameter& input : inputs) {
            readers_.emplace_back(input.info);
        }
    }

    Index most_results() const {
        return std::min(rows * (classes - skipped_), saturating_product(images, options_.most_per_image));
    }

    void operator()(const JobRun& run, Arena& arena) const {
        Suppressor suppressor(loops_, options_, rows, classes - skipped_, false, arena);
        const TensorArray scores = readers_[0](run.inputs[0], arena, info_.suppress_size());
        const TensorArray boxes = readers_[1](run.inputs[1], arena);
        const TensorArray splits = run.inputs.size() > 2 ? readers_[2](run.inputs[2], arena) : TensorArray();
        const Index room = std::min(run.outputs[0].extents[0], most_results());
        auto* const results = take_room<Detection>(arena, room);
        if (arena.is_full()) {
            return;
        }
        check_splits(splits);
        if (info_.suppress_size()) {
            drop_by_size(scores, boxes);
        }
        Index count = 0;
        for (Index image = 0, first = 0; image < images && classes > 0; first += rows_of(splits, image++)) {
            suppressor.run(candidates_in(scores, boxes, first, rows_of(splits, image)),
                           [&](std::span<const Detection> found) {
                               for (Detection one : found) {
                                   one.image = static_cast<std::int32_t>(image);
                                   one.label += static_cast<std::int32_t>(skipped_);
                                   one.index += static_cast<std::int32_t>(first);
                                   if (count++ < room) {
                                       results[count - 1] = one;
                                   }
                               }
                           });
        }
        if (count > room) {
            refuse("there are ", count, " results, and the outputs hold ", room, "; wanted room for all");
        }
        write(run, {results, static_cast<std::size_t>(count)});
    }

    Index classes;
    Index rows;
    Index images;

private:
    static float& real_at(const TensorArray& array, Index x, Index y = 0) {
        return *reinterpret_cast<float*>(array.at({x, y}));
    }

    Index rows_of(const TensorArray& splits, Index image) const {
        return readers_.size() > 2 ? static_cast<Index>(real_at(splits, image)) : rows;
    }

    void check_splits(const TensorArray& splits) const {
        double total = 0;
        for (Index image = 0; image < images && readers_.size() > 2; ++image) {
            const float count = real_at(splits, image);
            if (count != std::floor(count) || count < 0) {
                refuse("splits has ", count, " for image ", image, "; wanted a whole number of rows");
            }
            total += count;
        }
        if (readers_.size() > 2 && total != static_cast<double>(rows)) {
            refuse("splits adds up to ", total, "; wanted the ", rows, " rows of the scores");
        }
    }

    void drop_by_size(const TensorArray& scores, const TensorArray& boxes) const {
        for (Index row = 0; row < rows; ++row) {
            for (Index label = skipped_; label < classes; ++label) {
                const auto fits = [&](Index axis, float image_side) {
                    const float near = real_at(boxes, 4 * label + axis, row);
                    const float side = real_at(boxes, 4 * label + axis + 2, row) - near + 1;
                    return side >= info_.min_size() && near + side / 2 >= 0 && near + side / 2 < image_side;
                };
                if (!fits(0, info_.im_width()) || !fits(1, info_.im_height())) {
                    real_at(scores, label, row) = std::numeric_limits<float>::quiet_NaN();
                }
            }
        }
    }

    Candidates candidates_in(TensorArray scores, TensorArray boxes, Index first, Index count) const {
        if (count == 0) {
            return {{}, {.extents = {}}};
        }
        scores.first = scores.at({0, first});
        scores.extents[1] = count;
        boxes.first = boxes.at({4 * skipped_, first});
        boxes.extents = {4, count, classes - skipped_, 1, 1, 1, 1};
        boxes.strides[2] = 4 * boxes.strides[0];
        return {boxes, by_class(scores, skipped_)};
    }

    void write(const JobRun& run, std::span<const Detection> results) const {
        const auto writers =
            generate<6>([&](std::size_t k) { return NumberWriter(run, ACL_DST_0 + static_cast<int>(k)); });
        const auto& [scores, boxes, labels, splits, keeps, sizes] = writers;
        Index row = 0;
        auto next = results.begin();
        for (Index image = 0; image < images; ++image) {
            const Index image_start = row;
            for (Index label = 0; label < classes; ++label) {
                const Index class_start = row;
                for (; next != results.end() && next->image == image && next->label == label; ++next, ++row) {
                    scores({row}, next->score);
                    labels({row}, next->label);
                    keeps({row}, next->index);
                    for (Index k = 0; const float number : next->box) {
                        boxes({k++, row}, number);
                    }
                }
                sizes({image * classes + label}, static_cast<double>(row - class_start));
            }
            splits({image}, static_cast<double>(row - image_start));
        }
    }

    BoxNMSLimitInfo info_;
    SuppressionOptions options_;
    Index skipped_;
    SuppressionLoops loops_ = library_suppression_loops();
    std::vector<RealReader> readers_;
};

} // namespace

Prepared BoxWithNonMaxLimitKernel::prepare(const ITensorInfo* scores, const ITensorInfo* boxes,
                                           const ITensorInfo* splits, const ITensorInfo* scores_out,
                                           const ITensorInfo* boxes_out, const ITensorInfo* classes,
                                           const ITensorInfo* splits_out, const ITensorInfo* keeps,
                                           const ITensorInfo* keeps_size, const BoxNMSLimitInfo& info) {
    std::vector inputs{real_input("scores", ACL_SRC_0, scores), real_input("boxes", ACL_SRC_1, boxes)};
    if (splits != nullptr) {
        inputs.push_back(real_input("splits", ACL_SRC_2, splits));
        check_shape("splits", *splits, TensorShape(splits->dimension(0)));
    }
    const BoxLimit limit(inputs, info);
    refuse_if(check_key_count(std::max({limit.classes, limit.rows, limit.images})));
    check_shape("scores", *scores, TensorShape(limit.classes, limit.rows));
    check_shape("boxes", *boxes, TensorShape(4 * limit.classes, limit.rows));

    const bool has_room = scores_out != nullptr && scores_out->tensor_shape().is_set();
    const TensorShape list(has_room ? saturating_index(scores_out->dimension(0)) : limit.most_results());
    std::vector parameters{real_output("scores_out", ACL_DST_0, scores_out, list, *scores),
                           real_output("boxes_out", ACL_DST_1, boxes_out, TensorShape(4, list[0]), *boxes),
                           real_output("classes", ACL_DST_2, classes, list, *scores)};
    if (splits_out != nullptr) {
        parameters.push_back(real_output("splits_out", ACL_DST_3, splits_out, TensorShape(limit.images), *scores));
    }
    if (keeps != nullptr) {
        parameters.push_back(real_output("keeps", ACL_DST_4, keeps, list, *scores));
    }
    if (keeps_size != nullptr) {
        parameters.push_back(real_output("keeps_size", ACL_DST_5, keeps_size, TensorShape(limit.classes * limit.images),
                                         TensorInfo(1, DataType::U32)));
    }
    std::ranges::copy(inputs, std::back_inserter(parameters));
    return make_list_job(std::move(parameters), limit);
}

} // namespace weft
