#pragma once

#include "../../examples/inspection.hpp"

#include <weft/interop/opencv.hpp>

#include <opencv2/imgproc.hpp>

namespace inspection {

/// The example's steps in OpenCV, for the test that both agree and for the benchmark. It keeps its temporaries.
class OpenCvInspector {
public:
    explicit OpenCvInspector(Shots& shots)
        : raw_(weft::mat_of(shots.raw.view())), dark_(weft::mat_of(shots.dark.view())) {
        const cv::Mat response = weft::mat_of(shots.flat.view()) - dark_;
        response.convertTo(gain_, CV_32F);
        gain_ = cv::mean(response)[0] / gain_;
    }

    void inspect() {
        cv::subtract(raw_, dark_, even_);
        cv::multiply(even_, gain_, even_, 1, CV_16U);
        cv::GaussianBlur(even_, smooth_, {13, 13}, 2, 2, cv::BORDER_REPLICATE);
        cv::threshold(smooth_, even_, 0, 255, cv::THRESH_OTSU);
        even_.convertTo(mask_, CV_8U);
        cv::morphologyEx(mask_, mask_, cv::MORPH_OPEN, cv::Mat::ones(5, 5, CV_8U));
        cv::connectedComponentsWithStats(mask_, labels_, boxes_, centres_);
    }

    /// Whether each has its like there, in any order. Blurs that round differently move a few pixels of an outline.
    bool agrees_with(std::span<const weft::ConnectedComponent> blobs) const {
        return std::ssize(blobs) == boxes_.rows - 1 &&
               std::ranges::all_of(blobs, [&](const weft::ConnectedComponent& blob) {
                   const int label = labels_.at<int>(static_cast<int>(blob.centre_y), static_cast<int>(blob.centre_x));
                   const auto is_near = [&](int column, Index value, Index slack) {
                       return std::abs(boxes_.at<int>(label, column) - value) <= slack;
                   };
                   return is_near(cv::CC_STAT_LEFT, blob.x, 1) && is_near(cv::CC_STAT_TOP, blob.y, 1) &&
                          is_near(cv::CC_STAT_WIDTH, blob.width, 1) && is_near(cv::CC_STAT_HEIGHT, blob.height, 1) &&
                          is_near(cv::CC_STAT_AREA, blob.area, 3);
               });
    }

private:
    cv::Mat raw_, dark_, gain_, even_, smooth_, mask_, labels_, boxes_, centres_;
};

} // namespace inspection
