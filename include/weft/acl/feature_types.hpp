#pragma once

#include <weft/acl/types.hpp>

// ACL's lists, and its models of HOG.
namespace arm_compute {

struct KeyPoint {
    std::int32_t x = 0;
    std::int32_t y = 0;
    float strength = 0;
    float scale = 0;
    float orientation = 0;
    /// 1, or 0 if it is lost.
    std::int32_t tracking_status = 0;
    float error = 0;
};

template <class T>
using Array = weft::BoundedArray<T>;
template <class T>
using IArray = weft::BoundedArray<T>;

using DetectionWindowArray = Array<DetectionWindow>;
using FloatArray = Array<float>;
using Int16Array = Array<std::int16_t>;
using Int32Array = Array<std::int32_t>;
using KeyPointArray = Array<KeyPoint>;
using Size2DArray = Array<Size2D>;
using UInt16Array = Array<std::uint16_t>;
using UInt32Array = Array<std::uint32_t>;
using UInt8Array = Array<std::uint8_t>;
using IDetectionWindowArray = DetectionWindowArray;
using IFloatArray = FloatArray;
using IInt16Array = Int16Array;
using IInt32Array = Int32Array;
using IKeyPointArray = KeyPointArray;
using ISize2DArray = Size2DArray;
using IUInt16Array = UInt16Array;
using IUInt32Array = UInt32Array;
using IUInt8Array = UInt8Array;

enum class Termination { TERM_CRITERIA_EPSILON, TERM_CRITERIA_ITERATIONS, TERM_CRITERIA_BOTH };

enum class HOGNormType { L2_NORM = 1, L2HYS_NORM = 2, L1_NORM = 3 };

/// Sizes are in pixels.
class HOGInfo {
public:
    HOGInfo() = default;
    HOGInfo(const Size2D& cell, const Size2D& block, const Size2D& window, const Size2D& stride, std::size_t bins,
            HOGNormType norm = HOGNormType::L2HYS_NORM, float clip = 0.2F, PhaseType phase = PhaseType::UNSIGNED) {
        init(cell, block, window, stride, bins, norm, clip, phase);
    }

    /// Throws Error unless a block and its stride are whole cells, and a window is a block and whole strides.
    void init(const Size2D& cell, const Size2D& block, const Size2D& window, const Size2D& stride, std::size_t bins,
              HOGNormType norm = HOGNormType::L2HYS_NORM, float clip = 0.2F, PhaseType phase = PhaseType::UNSIGNED);

    const Size2D& cell_size() const { return cell_; }
    const Size2D& block_size() const { return block_; }
    const Size2D& detection_window_size() const { return window_; }
    const Size2D& block_stride() const { return stride_; }
    std::size_t num_bins() const { return bins_; }
    HOGNormType normalization_type() const { return norm_; }
    float l2_hyst_threshold() const { return clip_; }
    PhaseType phase_type() const { return phase_; }
    /// The weights of a window, and one bias.
    std::size_t descriptor_size() const { return descriptor_size_; }

    // These throw Error before `init`.
    Size2D num_cells_per_block() const;
    Size2D num_cells_per_block_stride() const;
    Size2D num_block_positions_per_image(const Size2D& image) const;
    /// For TensorInfo's constructor: F32 (blocks across, blocks down), with a block's values as channels.
    TensorInfo describe_image(std::size_t width, std::size_t height) const;

private:
    Size2D cell_;
    Size2D block_;
    Size2D window_;
    Size2D stride_;
    std::size_t bins_ = 0;
    HOGNormType norm_ = HOGNormType::L2HYS_NORM;
    float clip_ = 0;
    PhaseType phase_ = PhaseType::UNSIGNED;
    std::size_t descriptor_size_ = 0;
};

class IHOG {
public:
    virtual ~IHOG() = default;

    virtual const HOGInfo* info() const = 0;
    /// A linear model's weights, for a window's blocks row by row, and then its bias.
    virtual float* descriptor() const = 0;

protected:
    IHOG() = default;
    IHOG(const IHOG&) = default;
    IHOG(IHOG&&) = default;
    IHOG& operator=(const IHOG&) = default;
    IHOG& operator=(IHOG&&) = default;
};

class HOG : public IHOG {
public:
    /// Its weights start as zeros.
    void init(const HOGInfo& info) {
        weights_.assign(info.descriptor_size(), 0);
        info_ = info;
    }

    const HOGInfo* info() const override { return &info_; }
    float* descriptor() const override { return weights_.data(); }

private:
    HOGInfo info_;
    mutable std::vector<float> weights_;
};

class IMultiHOG {
public:
    virtual ~IMultiHOG() = default;

    virtual std::size_t num_models() const = 0;
    virtual IHOG* model(std::size_t index) = 0;
    virtual const IHOG* model(std::size_t index) const = 0;

protected:
    IMultiHOG() = default;
    IMultiHOG(const IMultiHOG&) = default;
    IMultiHOG(IMultiHOG&&) = default;
    IMultiHOG& operator=(const IMultiHOG&) = default;
    IMultiHOG& operator=(IMultiHOG&&) = default;
};

class MultiHOG : public IMultiHOG {
public:
    MultiHOG(std::size_t count) : models_(count) {}

    std::size_t num_models() const override { return models_.size(); }
    /// Past the last, these throw std::out_of_range.
    HOG* model(std::size_t index) override { return &models_.at(index); }
    const HOG* model(std::size_t index) const override { return &models_.at(index); }

private:
    std::vector<HOG> models_;
};

} // namespace arm_compute
