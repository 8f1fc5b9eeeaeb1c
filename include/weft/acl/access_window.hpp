#pragma once

#include <weft/acl/types.hpp>
#include <weft/core/quantization.hpp>

// What a kernel of a user's own touches around each step of its window, and so how much padding a tensor needs.
namespace arm_compute {

class IAccessWindow {
public:
    virtual ~IAccessWindow() = default;

    /// For a tensor that is frozen: shrinks the window until it stays within the padding, and says whether it did.
    virtual bool update_window_if_needed(Window& window) const = 0;
    /// For one that is not: extends its padding, and says whether it grew.
    virtual bool update_padding_if_needed(const Window& window) = 0;
    /// What is valid once the window has been written from an input with that region.
    virtual ValidRegion compute_valid_region(const Window& window, ValidRegion input, bool border_undefined,
                                             BorderSize border) const = 0;
};

} // namespace arm_compute

namespace weft::detail::acl {

/// From `start` to before `end` along one axis.
struct Reach {
    Index start;
    Index end;
};

inline bool extend_padding_to(ITensorInfo* info, Reach x, Reach y) {
    if (info == nullptr || !info->is_resizable()) {
        return false;
    }
    const auto margin = [](Index count) { return static_cast<unsigned>(std::clamp<Index>(count, 0, UINT32_MAX)); };
    return info->extend_padding({margin(-y.start), margin(x.end - saturating_index(info->dimension(0))),
                                 margin(y.end - saturating_index(info->dimension(1))), margin(-x.start)});
}

/// Of axis 0 or 1.
inline Reach with_padding(const ITensorInfo& info, std::size_t axis) {
    const PaddingSize padding = info.padding();
    return {-Index{axis == 0 ? padding.left : padding.top},
            saturating_index(info.dimension(axis)) + (axis == 0 ? padding.right : padding.bottom)};
}

/// `x` and `y`, and on the other axes what lies in both the window and `input`.
inline ValidRegion region_written(const ITensorInfo& info, const Window& window, ValidRegion input, Reach x, Reach y) {
    for (std::size_t axis = 0; axis < info.num_dimensions(); ++axis) {
        Reach valid = axis == 0 ? x : y;
        if (axis > 1) {
            valid = {std::max(window[axis].start(), input.start(axis)), std::min(window[axis].end(), input.end(axis))};
        }
        input.set(axis, valid.start, static_cast<std::size_t>(std::max<Index>(valid.end - valid.start, 0)));
    }
    return input;
}

} // namespace weft::detail::acl

// Each of these does nothing for a null info.
namespace arm_compute {

/// The step at (i, j) touches `width` by `height` elements from (i * scale_x + x, j * scale_y + y).
class AccessWindowRectangle : public IAccessWindow {
public:
    AccessWindowRectangle(ITensorInfo* info, weft::Index x, weft::Index y, weft::Index width, weft::Index height,
                          float scale_x = 1, float scale_y = 1)
        : info_(info), axes_{{{x, width, scale_x}, {y, height, scale_y}}} {
        if (width < 0 || height < 0 || !weft::detail::is_valid_scale(scale_x) ||
            !weft::detail::is_valid_scale(scale_y)) {
            weft::detail::refuse("AccessWindowRectangle: the size is ", width, " by ", height, " and the scales are ",
                                 scale_x, " and ", scale_y, "; wanted no negative size, and finite scales above 0");
        }
    }

    bool update_window_if_needed(Window& window) const override {
        if (info_ == nullptr || info_->is_resizable()) {
            return false;
        }
        const Window before = window;
        for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
            window.set(axis, axes_[axis].part_within(window[axis], weft::detail::acl::with_padding(*info_, axis)));
        }
        return window != before;
    }

    bool update_padding_if_needed(const Window& window) override {
        return weft::detail::acl::extend_padding_to(info_, axes_[0].reach(window.x()), axes_[1].reach(window.y()));
    }

    ValidRegion compute_valid_region(const Window& window, ValidRegion input, bool border_undefined,
                                     BorderSize border) const override {
        if (info_ == nullptr) {
            return input;
        }
        const BorderSize lost = border_undefined ? border : BorderSize();
        return weft::detail::acl::region_written(
            *info_, window, input, axes_[0].valid(window.x(), {input.start(0) + lost.left, input.end(0) - lost.right}),
            axes_[1].valid(window.y(), {input.start(1) + lost.top, input.end(1) - lost.bottom}));
    }
    ValidRegion compute_valid_region(const Window& window, const ValidRegion& input) const {
        return compute_valid_region(window, input, false, {});
    }

    void set_valid_region(const Window& window, const ValidRegion& input, bool border_undefined = false,
                          const BorderSize& border = {}) {
        if (info_ != nullptr) {
            info_->set_valid_region(compute_valid_region(window, input, border_undefined, border));
        }
    }

private:
    struct Axis {
        using Reach = weft::detail::acl::Reach;

        weft::Index first_at(weft::Index position) const {
            return static_cast<weft::Index>(static_cast<double>(position) * scale) + offset;
        }

        Reach reach(const Window::Dimension& range) const {
            const weft::Index last =
                range.start() + std::max<weft::Index>(range.num_iterations() - 1, 0) * range.step();
            return {first_at(range.start()), first_at(last) + length};
        }

        /// The offset moves the start, and not the end.
        Reach valid(const Window::Dimension& range, Reach input) const {
            const Reach written = reach(range);
            return {std::max(written.start, input.start + offset), std::min(written.end - offset, input.end)};
        }

        Window::Dimension part_within(Window::Dimension range, Reach room) const {
            while (range.num_iterations() > 0 && reach(range).start < room.start) {
                range = {std::min(range.start() + range.step(), range.end()), range.end(), range.step()};
            }
            while (range.num_iterations() > 0 && reach(range).end > room.end) {
                range.set_end(range.start() + (range.num_iterations() - 1) * range.step());
            }
            return range;
        }

        weft::Index offset;
        weft::Index length;
        float scale;
    };

    ITensorInfo* info_;
    std::array<Axis, 2> axes_;
};

class AccessWindowHorizontal : public AccessWindowRectangle {
public:
    AccessWindowHorizontal(ITensorInfo* info, weft::Index x, weft::Index width, float scale = 1)
        : AccessWindowRectangle(info, x, 0, width, 1, scale, 1) {}
};

class AccessWindowVertical : public AccessWindowRectangle {
public:
    AccessWindowVertical(ITensorInfo* info, weft::Index y, weft::Index height, float scale = 1)
        : AccessWindowRectangle(info, 0, y, 1, height, 1, scale) {}
};

/// Any step may touch all of one box. So a frozen tensor that lacks the room leaves an empty window.
class AccessWindowStatic : public IAccessWindow {
public:
    AccessWindowStatic(ITensorInfo* info, weft::Index start_x, weft::Index start_y, weft::Index end_x,
                       weft::Index end_y)
        : info_(info), box_{{{start_x, end_x}, {start_y, end_y}}} {}

    bool update_window_if_needed(Window& window) const override {
        const auto fits = [&](std::size_t axis) {
            const weft::detail::acl::Reach room = weft::detail::acl::with_padding(*info_, axis);
            return room.start <= box_[axis].start && box_[axis].end <= room.end;
        };
        if (info_ == nullptr || info_->is_resizable() || (fits(0) && fits(1))) {
            return false;
        }
        window = Window(std::array<weft::Index, MAX_DIMS>{});
        return true;
    }

    bool update_padding_if_needed(const Window& /*window*/) override {
        return weft::detail::acl::extend_padding_to(info_, box_[0], box_[1]);
    }

    ValidRegion compute_valid_region(const Window& window, ValidRegion input, bool /*border_undefined*/,
                                     BorderSize /*border*/) const override {
        return compute_valid_region(window, input);
    }
    ValidRegion compute_valid_region(const Window& window, const ValidRegion& input) const {
        const auto inside = [&](std::size_t axis) {
            return weft::detail::acl::Reach{
                std::max<weft::Index>(box_[axis].start, 0),
                std::min(box_[axis].end, weft::detail::saturating_index(info_->dimension(axis)))};
        };
        return info_ == nullptr ? input
                                : weft::detail::acl::region_written(*info_, window, input, inside(0), inside(1));
    }

    void set_valid_region(const Window& window, const ValidRegion& input) {
        if (info_ != nullptr) {
            info_->set_valid_region(compute_valid_region(window, input));
        }
    }

private:
    ITensorInfo* info_;
    std::array<weft::detail::acl::Reach, 2> box_;
};

/// Asks for ITensorInfo::auto_padding, and leaves all of the tensor valid.
class AccessWindowAutoPadding : public IAccessWindow {
public:
    AccessWindowAutoPadding(ITensorInfo* info) : info_(info) {}

    bool update_window_if_needed(Window& /*window*/) const override { return false; }
    bool update_padding_if_needed(const Window& /*window*/) override {
        return info_ != nullptr && info_->is_resizable() && info_->auto_padding();
    }

    ValidRegion compute_valid_region(const Window& /*window*/, ValidRegion /*input*/, bool /*border_undefined*/,
                                     BorderSize /*border*/) const override {
        return compute_valid_region();
    }
    ValidRegion compute_valid_region() const {
        return info_ == nullptr ? ValidRegion() : ValidRegion({}, info_->tensor_shape());
    }

    void set_valid_region() {
        if (info_ != nullptr) {
            info_->set_valid_region(compute_valid_region());
        }
    }

private:
    ITensorInfo* info_;
};

/// Shrinks the window to suit the frozen tensors, and then pads the others. It says whether the window shrank.
template <class... Accesses>
bool update_window_and_padding(Window& window, Accesses&&... accesses) {
    bool has_shrunk = false;
    ((has_shrunk = accesses.update_window_if_needed(window) || has_shrunk), ...);
    (accesses.update_padding_if_needed(window), ...);
    return has_shrunk;
}

} // namespace arm_compute
