#pragma once

#include <weft/core/detection_options.hpp>
#include <weft/runtime/bounded_array.hpp>

// The options of ACL's detection layers.
namespace weft {

enum class NMSType { LINEAR, GAUSSIAN, ORIGINAL };

class BoxNMSLimitInfo {
public:
    constexpr BoxNMSLimitInfo(float score_threshold = 0.05F, float iou_threshold = 0.3F, int most_per_image = 100,
                              bool is_soft = false, NMSType method = NMSType::LINEAR, float sigma = 0.5F,
                              float least_soft_score = 0.001F, bool checks_size = false, float least_size = 1,
                              float width = 1, float height = 1)
        : score_threshold_(score_threshold), iou_threshold_(iou_threshold), most_per_image_(most_per_image),
          is_soft_(is_soft), method_(method), sigma_(sigma), least_soft_score_(least_soft_score),
          checks_size_(checks_size), least_size_(least_size), width_(width), height_(height) {}

    /// Candidates score above it.
    constexpr float score_thresh() const { return score_threshold_; }
    constexpr float nms() const { return iou_threshold_; }
    /// No limit, unless it is above 0.
    constexpr int detections_per_im() const { return most_per_image_; }
    constexpr bool soft_nms_enabled() const { return is_soft_; }
    constexpr NMSType soft_nms_method() const { return method_; }
    constexpr float soft_nms_sigma() const { return sigma_; }
    constexpr float soft_nms_min_score_thres() const { return least_soft_score_; }
    /// Whether a candidate needs sides of at least `min_size`, and its centre inside the image.
    constexpr bool suppress_size() const { return checks_size_; }
    constexpr float min_size() const { return least_size_; }
    constexpr float im_width() const { return width_; }
    constexpr float im_height() const { return height_; }

private:
    float score_threshold_;
    float iou_threshold_;
    int most_per_image_;
    bool is_soft_;
    NMSType method_;
    float sigma_;
    float least_soft_score_;
    bool checks_size_;
    float least_size_;
    float width_;
    float height_;
};

class DetectionPostProcessLayerInfo {
public:
    constexpr DetectionPostProcessLayerInfo() = default;
    /// The scales are of y, x, the height and the width.
    constexpr DetectionPostProcessLayerInfo(unsigned most, unsigned classes_per_box, float score_threshold,
                                            float overlap, unsigned classes, std::array<float, 4> scales,
                                            bool is_per_class = false, unsigned most_per_class = 100,
                                            bool dequantizes = true)
        : most_(most), classes_per_box_(classes_per_box), score_threshold_(score_threshold), iou_threshold_(overlap),
          classes_(classes), scales_(scales), is_per_class_(is_per_class), most_per_class_(most_per_class),
          dequantizes_(dequantizes) {}

    constexpr unsigned max_detections() const { return most_; }
    constexpr unsigned max_classes_per_detection() const { return classes_per_box_; }
    constexpr unsigned detection_per_class() const { return most_per_class_; }
    /// Candidates score at least this.
    constexpr float nms_score_threshold() const { return score_threshold_; }
    constexpr float iou_threshold() const { return iou_threshold_; }
    /// Without the background.
    constexpr unsigned num_classes() const { return classes_; }
    /// Whether each class is suppressed by itself.
    constexpr bool use_regular_nms() const { return is_per_class_; }
    constexpr float scale_value_y() const { return scales_[0]; }
    constexpr float scale_value_x() const { return scales_[1]; }
    constexpr float scale_value_h() const { return scales_[2]; }
    constexpr float scale_value_w() const { return scales_[3]; }
    /// It changes nothing: codes always stand for their real values.
    constexpr bool dequantize_scores() const { return dequantizes_; }

private:
    unsigned most_ = 0;
    unsigned classes_per_box_ = 0;
    float score_threshold_ = 0;
    float iou_threshold_ = 0;
    unsigned classes_ = 0;
    std::array<float, 4> scales_{};
    bool is_per_class_ = false;
    unsigned most_per_class_ = 0;
    bool dequantizes_ = true;
};

class BoundingBoxTransformInfo {
public:
    /// The default clip is log(1000 / 16).
    constexpr BoundingBoxTransformInfo(float width, float height, float image_scale, bool scales_back = false,
                                       std::array<float, 4> divisors = {1, 1, 1, 1}, bool stays_inclusive = false,
                                       float largest_growth = 4.135166556742356F)
        : width_(width), height_(height), scale_(image_scale), scales_back_(scales_back), weights_(divisors),
          stays_inclusive_(stays_inclusive), largest_growth_(largest_growth) {}

    constexpr float img_width() const { return width_; }
    constexpr float img_height() const { return height_; }
    /// Boxes and the image are divided by it, and with `apply_scale` the results multiplied.
    constexpr float scale() const { return scale_; }
    constexpr bool apply_scale() const { return scales_back_; }
    constexpr std::array<float, 4> weights() const { return weights_; }
    /// Without it, the far corner ends one pixel further on.
    constexpr bool correct_transform_coords() const { return stays_inclusive_; }
    constexpr float bbox_xform_clip() const { return largest_growth_; }

private:
    float width_;
    float height_;
    float scale_;
    bool scales_back_;
    std::array<float, 4> weights_;
    bool stays_inclusive_;
    float largest_growth_;
};

class ComputeAnchorsInfo {
public:
    constexpr ComputeAnchorsInfo(float width, float height, float scale, std::size_t numbers = 4)
        : width_(width), height_(height), scale_(scale), numbers_(numbers) {}

    constexpr float feat_width() const { return width_; }
    constexpr float feat_height() const { return height_; }
    /// The cells in a pixel.
    constexpr float spatial_scale() const { return scale_; }
    constexpr std::size_t values_per_roi() const { return numbers_; }

private:
    float width_;
    float height_;
    float scale_;
    std::size_t numbers_;
};

class PriorBoxLayerInfo {
public:
    PriorBoxLayerInfo() = default;
    PriorBoxLayerInfo(std::vector<float> sizes, std::vector<float> box_variances, float cell_offset, bool flips = true,
                      bool clips = false, std::vector<float> larger_sizes = {}, const std::vector<float>& ratios = {},
                      const Coordinates2D& image = {0, 0}, const std::array<float, 2>& cell_steps = {0, 0})
        : sizes_(std::move(sizes)), variances_(std::move(box_variances)), offset_(cell_offset), flips_(flips),
          clips_(clips), larger_sizes_(std::move(larger_sizes)), ratios_{1}, image_(image), steps_(cell_steps) {
        for (const float ratio : ratios) {
            if (std::ranges::none_of(ratios_, [=](float known) { return std::abs(known - ratio) < 1e-6F; })) {
                ratios_.push_back(ratio);
                ratios_.insert(ratios_.end(), flips ? 1 : 0, 1 / ratio);
            }
        }
    }

    std::vector<float> min_sizes() const { return sizes_; }
    std::vector<float> max_sizes() const { return larger_sizes_; }
    /// 1, and then each new ratio, followed by its inverse if they `flip`.
    std::vector<float> aspect_ratios() const { return ratios_; }
    /// One, or four.
    std::vector<float> variances() const { return variances_; }
    float offset() const { return offset_; }
    bool flip() const { return flips_; }
    bool clip() const { return clips_; }
    /// These two count only if neither part is 0.
    Coordinates2D img_size() const { return image_; }
    std::array<float, 2> steps() const { return steps_; }

private:
    std::vector<float> sizes_;
    std::vector<float> variances_;
    float offset_ = 0;
    bool flips_ = true;
    bool clips_ = false;
    std::vector<float> larger_sizes_;
    std::vector<float> ratios_;
    Coordinates2D image_{0, 0};
    std::array<float, 2> steps_{};
};

class ROIPoolingLayerInfo {
public:
    constexpr ROIPoolingLayerInfo(unsigned width, unsigned height, float scale, unsigned samples = 0)
        : width_(width), height_(height), scale_(scale), samples_(samples) {}

    constexpr unsigned pooled_width() const { return width_; }
    constexpr unsigned pooled_height() const { return height_; }
    constexpr float spatial_scale() const { return scale_; }
    constexpr unsigned sampling_ratio() const { return samples_; }

private:
    unsigned width_;
    unsigned height_;
    float scale_;
    unsigned samples_;
};

} // namespace weft
