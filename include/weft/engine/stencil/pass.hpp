#pragma once

#include <weft/core/border.hpp>
#include <weft/engine/graph/scratch.hpp>
#include <weft/engine/stencil/pixels.hpp>

#include <bit>

// A filter is a chain of passes, each of which reads what the one before it gives. Both layers make them alike.
namespace weft::detail {

/// The longest side of any mask.
inline constexpr Index longest_mask = 32767;

/// Its centre is at (width / 2, height / 2).
struct MaskSize {
    Index width = 1;
    Index height = 1;
    /// Turned half round, which moves the centre of an even side back by one.
    bool is_turned = false;

    /// How far a side of this length reaches before its centre.
    constexpr Index before(Index side) const { return (side - (is_turned ? 1 : 0)) / 2; }

    constexpr Fault fault() const {
        return std::min(width, height) >= 1 && std::max(width, height) <= longest_mask
                   ? Fault{}
                   : Fault{"the mask is {} by {}; wanted sides of 1 to {}", {width, height, longest_mask}};
    }
};

/// A border that check_border has accepted, as one pass takes it.
struct Outside {
    Outside(const Border& border, DataType type)
        : mode(border.mode), constant(mode == BorderMode::CONSTANT ? border.constant : 0),
          bits(type == DataType::F32 ? std::bit_cast<std::uint32_t>(static_cast<float>(constant))
                                     : static_cast<std::uint32_t>(static_cast<std::int32_t>(constant))) {
        constant = type == DataType::F32 ? std::bit_cast<float>(bits) : constant;
    }

    BorderMode mode;
    double constant;
    /// It starts with the constant's bytes as an input element.
    std::uint32_t bits;
};

inline Fault check_border(const Border& border, DataType type) {
    return border.mode == BorderMode::CONSTANT ? check_border_constant(border.constant, type)
                                               : check_border_mode(border.mode);
}

constexpr Fault check_threshold_offset(double offset) {
    constexpr double most = std::numeric_limits<double>::max();
    return offset >= -most && offset <= most ? Fault{}
                                             : Fault{"the offset is {real}; wanted a finite one", {real(offset)}};
}

struct PassTraits {
    MaskSize mask;
    Outside outside;
    Index input_size;
    Index output_size;
    std::size_t outputs = 1;
    /// The channels that one run may take.
    Index most_channels = 4;
    bool takes_scratch = false;
};

/// A non-empty part of one image's domain.
struct PlaneRun {
    const PlaneImages& images;
    PixelBox box;
    /// For the elements of the input, and those of the outputs.
    std::array<BlockCopy, 2> copies;
    std::byte* scratch;
};

class Pass : public PassTraits {
public:
    virtual void run(const PlaneRun& run) const = 0;
    /// For runs inside `box` of up to so many channels.
    virtual Index scratch_bytes(const PixelBox& /*domain*/, const PixelBox& /*box*/, Index /*channels*/) const {
        return 0;
    }

protected:
    // Passes lie in an arena, and are never destroyed.
    explicit Pass(const PassTraits& traits) : PassTraits(traits) {}
    Pass(const Pass&) = default;
    Pass& operator=(const Pass&) = default;
    ~Pass() = default;
};

/// Of no use if the arena that they were made in is full.
class Passes {
public:
    Passes() = default;
    Passes(const Fault& refusal) : fault(refusal) {}
    template <std::derived_from<Pass> Kind>
    Passes(Arena& arena, const Kind& pass) {
        add(arena, pass);
    }

    template <std::derived_from<Pass> Kind>
    void add(Arena& arena, const Kind& pass) {
        all_[count_++] = arena.make(1, pass).data();
    }

    std::span<const Pass* const> list() const { return {all_.data(), count_}; }

    /// What was wrong with the filter's arguments.
    Fault fault;

private:
    std::array<const Pass*, 2> all_{};
    std::size_t count_ = 0;
};

} // namespace weft::detail
