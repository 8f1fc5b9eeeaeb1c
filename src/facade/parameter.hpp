#pragma once

#include "checks.hpp"

#include <weft/runtime/tensor_pack.hpp>

namespace weft::detail {

/// One of a kernel's tensors, as it was configured.
struct Parameter {
    std::string name;
    int slot;
    TensorInfo info;
    /// Which of its axes goes with each of the output's. Those of extent 1 broadcast.
    Permutation<MAX_DIMS> axes{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.
    /// For a constant that the job supplies itself, in place of a slot.
    std::shared_ptr<const ITensor> own = nullptr;
    /// Whether an output can be valid only where this input is.
    bool limits_validity = true;
    /// How many of the engine's elements make one of its own.
    Index parts = 1;
    /// Whether an output may be the very same view as this input, in a job that is not `in_place`.
    bool may_be_output = false;
    /// For an output that was null: the slot of the input that is written in its place.
    int input_slot = ACL_UNKNOWN;

    bool is_output() const { return slot >= ACL_DST_0 && slot <= ACL_DST_5; }
    std::string slot_name() const;
    /// Null if the pack lacks it.
    const ITensor* find_in(const ITensorPack& pack) const;
};

/// A parameter that the job supplies itself: a dense tensor that starts with `bytes`, and is 0 after them.
Parameter constant_parameter(const char* name, const TensorInfo& info, std::span<const std::byte> bytes);

/// These require one channel, and one of the types.
Parameter typed_input(const char* name, int slot, const ITensorInfo* info, const std::vector<DataType>& types);
/// A row of `count` elements.
Parameter row_input(const char* name, int slot, const ITensorInfo* info, const std::vector<DataType>& types,
                    Index count);

/// An output of the input's shape and channels, and of `type`.
Parameter output_like(const char* name, int slot, const ITensorInfo* output, const ITensorInfo& input, DataType type);

/// Makes every check on one of a run's tensors, or throws Error. It allocates nothing unless it throws. A tensor with
/// no elements has no address.
TensorArray locate(const Parameter& parameter, const ITensor& tensor);

/// Enough to recognise, in a few instructions, a tensor that needs no closer look.
class Fingerprint {
public:
    Fingerprint() = default;
    explicit Fingerprint(const ITensorInfo& info);

    /// Null unless the tensor is as it was configured, and has elements and aligned memory.
    [[gnu::always_inline]] std::byte* first_element(const ITensor& tensor) const {
        auto* const buffer = reinterpret_cast<std::byte*>(tensor.buffer());
        const ITensorInfo* const info = tensor.info();
        const bool matches = buffer != nullptr && info != nullptr && info->revision() == revision_ &&
                             (reinterpret_cast<std::uintptr_t>(buffer + offset_) & misalignment_bits_) == 0;
        return matches ? buffer + offset_ : nullptr;
    }

    [[gnu::always_inline]] bool is_apart(const std::byte* first, const Fingerprint& other,
                                         const std::byte* others_first) const {
        const auto address = reinterpret_cast<std::uintptr_t>(first);
        const auto others = reinterpret_cast<std::uintptr_t>(others_first);
        return address + length_ <= others || others + other.length_ <= address;
    }

private:
    /// No info has this one.
    static constexpr std::uint64_t no_revision = UINT64_MAX - 1;

    std::uint64_t revision_ = no_revision;
    std::size_t offset_ = 0;
    std::uintptr_t misalignment_bits_ = 0;
    std::uintptr_t length_ = 0;
};

} // namespace weft::detail
