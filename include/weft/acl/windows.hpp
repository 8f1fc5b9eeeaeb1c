#pragma once

#include <weft/acl/types.hpp>

// ACL's ways to make a window, and to walk a part of one.
namespace arm_compute {

inline Window calculate_max_window(const ValidRegion& region, const Steps& steps = {}, bool skip_border = false,
                                   BorderSize border = {}) {
    return calculate_max_window(TensorInfo().set_valid_region(region), steps, skip_border, border);
}

inline Window calculate_max_window(const TensorShape& shape, const Steps& steps = {}, bool skip_border = false,
                                   BorderSize border = {}) {
    return calculate_max_window(ValidRegion({}, shape), steps, skip_border, border);
}

/// Over the region and its border.
inline Window calculate_max_enlarged_window(ValidRegion region, const Steps& steps = {}, BorderSize border = {}) {
    region.set(0, region.start(0) - border.left, region.shape[0] + border.left + border.right);
    region.set(1, region.start(1) - border.top, region.shape[1] + border.top + border.bottom);
    return calculate_max_window(region, steps);
}

inline Window calculate_max_enlarged_window(const ITensorInfo& info, const Steps& steps = {}, BorderSize border = {}) {
    return calculate_max_enlarged_window(info.valid_region(), steps, border);
}

/// For the first pass of a separable filter: less the border's columns if `skip_border`, and else with its rows.
inline Window calculate_max_window_horizontal(const ValidRegion& region, const Steps& steps = {},
                                              bool skip_border = false, BorderSize border = {}) {
    return skip_border ? calculate_max_window(region, Steps(steps[0]), true, {0, border.right, 0, border.left})
                       : calculate_max_enlarged_window(region, Steps(steps[0]), {border.top, 0, border.bottom, 0});
}

inline Window calculate_max_window_horizontal(const ITensorInfo& info, const Steps& steps = {},
                                              bool skip_border = false, BorderSize border = {}) {
    return calculate_max_window_horizontal(info.valid_region(), steps, skip_border, border);
}

template <class... Regions>
ValidRegion intersect_valid_regions(ValidRegion common, const Regions&... others) {
    for (std::size_t axis = 0; axis < std::max({common.shape.num_dimensions(), others.shape.num_dimensions()...});
         ++axis) {
        const weft::Index start = std::max({common.start(axis), others.start(axis)...});
        const weft::Index end = std::min({common.end(axis), others.end(axis)...});
        common.set(axis, start, static_cast<std::size_t>(std::max<weft::Index>(end - start, 0)));
    }
    return common;
}

/// Where so many steps along each axis lead.
inline Coordinates convert_window_coord_to_position(const Window& window, const Coordinates& steps) {
    Coordinates position;
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        position.set(axis, window[axis].start() + steps[axis] * window[axis].step());
    }
    return position;
}

/// Unchecked pointers to a tensor's elements.
template <class T>
class TensorAccessor {
public:
    TensorAccessor(const ITensor& tensor)
        : first_(tensor.ptr_to_element({})), strides_(tensor.info()->strides_in_bytes()) {}

    /// In elements. Those that are set are in bytes.
    std::size_t stride(std::size_t axis) const { return strides_[axis] / sizeof(T); }
    void set_stride(std::size_t axis, std::size_t bytes) { strides_[axis] = bytes; }
    void set_strides(const Strides& strides) { strides_ = strides; }

    T* get_ptr(std::size_t x, std::size_t y = 0, std::size_t z = 0, std::size_t w = 0) const {
        return reinterpret_cast<T*>(first_ + x * strides_[0] + y * strides_[1] + z * strides_[2] + w * strides_[3]);
    }
    T* operator()(std::size_t x = 0, std::size_t y = 0, std::size_t z = 0, std::size_t w = 0) const {
        return get_ptr(x, y, z, w);
    }
    T* first_element() const { return get_ptr(0); }

private:
    std::uint8_t* first_;
    Strides strides_;
};

/// Calls body(position) at the steps of a window from `first` to `last`, both included, in the order of its rows. Those
/// two count steps.
template <class Body>
class WindowIterator {
public:
    WindowIterator(const Window& window, const Coordinates& first, const Coordinates& last, Body body)
        : window_(window), position_(convert_window_coord_to_position(window, first)),
          last_(convert_window_coord_to_position(window, last)), body_(std::forward<Body>(body)) {}

    /// on_new_row_size(start, end) comes before a plane's first row, and before each whose columns differ from the
    /// last's.
    // NOLINTBEGIN(readability-identifier-naming)
    void iterate_2D(auto&& on_new_row_size) { iterate(position_.z(), on_new_row_size); }
    void iterate_3D(auto&& on_new_row_size) { iterate(last_.z(), on_new_row_size); }
    // NOLINTEND(readability-identifier-naming)

    void set_step(std::size_t axis, weft::Index step) { window_.set_dimension_step(axis, step); }
    const Coordinates& end_position() const { return last_; }

private:
    void iterate(weft::Index last_plane, auto& on_new_row_size) {
        const auto [x, y, z] = std::tuple(window_.x(), window_.y(), window_.z());
        if (std::min({x.step(), y.step(), z.step()}) <= 0) {
            weft::detail::refuse("WindowIterator: the window is ", window_, "; wanted positive steps");
        }
        for (; position_.z() <= last_plane; position_[2] += z.step(), position_[1] = y.start()) {
            std::optional<Window::Dimension> announced;
            const bool is_last_plane = position_.z() == last_plane;
            for (; position_.y() < (is_last_plane ? last_.y() + 1 : y.end()); position_[1] += y.step()) {
                const Window::Dimension row(
                    position_.x(), is_last_plane && position_.y() == last_.y() ? last_.x() + x.step() : x.end());
                if (std::exchange(announced, row) != row) {
                    on_new_row_size(row.start(), row.end());
                }
                for (; position_.x() < row.end(); position_[0] += x.step()) {
                    body_(std::as_const(position_));
                }
                position_[0] = x.start();
            }
        }
    }

    Window window_;
    Coordinates position_;
    Coordinates last_;
    Body body_;
};

template <class Body>
WindowIterator<Body> create_window_iterator(const Window& window, const Coordinates& first, const Coordinates& last,
                                            Body&& body) {
    return {window, first, last, std::forward<Body>(body)};
}

} // namespace arm_compute
