#pragma once

#include <cstdint>
#include <vector>

namespace weft {

/// A pixel's column and row.
struct Coordinates2D {
    std::int32_t x;
    std::int32_t y;
    friend constexpr bool operator==(Coordinates2D, Coordinates2D) = default;
};

/// A list of points with a fixed capacity. One that overflows keeps the earliest, and has a size of one more than that.
class Coordinates2DArray {
public:
    explicit Coordinates2DArray(std::size_t capacity = 0) : points_(capacity) {}

    std::size_t max_num_values() const { return points_.size(); }
    std::size_t num_values() const { return size_; }
    bool overflow() const { return size_ > points_.size(); }
    Coordinates2D* buffer() const { return points_.data(); }
    /// Beyond the capacity, it throws std::out_of_range.
    Coordinates2D& at(std::size_t index) const { return points_.at(index); }

    void clear() { size_ = 0; }

    /// False if there was no room.
    bool push_back(const Coordinates2D& point) {
        if (size_ < points_.size()) {
            points_[size_] = point;
        }
        size_ += overflow() ? 0U : 1U;
        return !overflow();
    }

private:
    mutable std::vector<Coordinates2D> points_;
    std::size_t size_ = 0;
};

} // namespace weft
