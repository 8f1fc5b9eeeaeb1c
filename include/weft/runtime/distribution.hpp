#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace weft {

/// Counts of the values from `offset` to before offset + range, in equal bins.
class IDistribution1D {
public:
    IDistribution1D(std::size_t bins, std::int32_t first, std::uint32_t count)
        : bins_(bins), offset_(first), range_(count) {}
    virtual ~IDistribution1D() = default;

    /// One count for each bin.
    virtual std::uint32_t* buffer() const = 0;

    std::size_t num_bins() const { return bins_; }
    std::int32_t offset() const { return offset_; }
    std::uint32_t range() const { return range_; }
    /// The values in a bin, rounded down.
    std::uint32_t window() const { return bins_ == 0 ? 0 : static_cast<std::uint32_t>(range_ / bins_); }
    /// In bytes.
    std::size_t size() const { return bins_ * sizeof(std::uint32_t); }
    void clear() const { std::fill_n(buffer(), bins_, 0); }

protected:
    IDistribution1D(const IDistribution1D&) = default;
    IDistribution1D(IDistribution1D&&) = default;
    IDistribution1D& operator=(const IDistribution1D&) = default;
    IDistribution1D& operator=(IDistribution1D&&) = default;

private:
    std::size_t bins_;
    std::int32_t offset_;
    std::uint32_t range_;
};

/// Owns its counts, which start as 0.
class Distribution1D : public IDistribution1D {
public:
    Distribution1D(std::size_t bins, std::int32_t first, std::uint32_t count)
        : IDistribution1D(bins, first, count), counts_(bins) {}

    std::uint32_t* buffer() const override { return counts_.data(); }

private:
    mutable std::vector<std::uint32_t> counts_;
};

} // namespace weft
