#pragma once

#include <weft/core/status.hpp>

#include <cstdint>
#include <vector>

namespace weft {

/// A pixel's column and row.
struct Coordinates2D {
    std::int32_t x;
    std::int32_t y;
    friend constexpr bool operator==(Coordinates2D, Coordinates2D) = default;
};

/// A list with a fixed capacity. One that overflows keeps the earliest, and has a size of one more than that.
template <class T>
class BoundedArray {
public:
    explicit BoundedArray(std::size_t capacity = 0) : values_(capacity) {}

    std::size_t max_num_values() const { return values_.size(); }
    std::size_t num_values() const { return size_; }
    bool overflow() const { return size_ > values_.size(); }
    T* buffer() const { return values_.data(); }
    /// Beyond the capacity, it throws std::out_of_range.
    T& at(std::size_t index) const { return values_.at(index); }

    void clear() { size_ = 0; }

    /// Beyond the capacity, it throws Error.
    void resize(std::size_t count) {
        if (count > values_.size()) {
            detail::refuse("resize: the count is ", count, "; wanted at most the capacity, ", values_.size());
        }
        size_ = count;
    }

    /// False if there was no room.
    bool push_back(const T& value) {
        if (size_ < values_.size()) {
            values_[size_] = value;
        }
        size_ += overflow() ? 0U : 1U;
        return !overflow();
    }

private:
    mutable std::vector<T> values_;
    std::size_t size_ = 0;
};

using Coordinates2DArray = BoundedArray<Coordinates2D>;

} // namespace weft
