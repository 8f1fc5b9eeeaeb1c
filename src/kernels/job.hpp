#pragma once

#include "../tables/table.hpp"
#include "checks.hpp"

#include <weft/core/cache.hpp>
#include <weft/core/executor.hpp>
#include <weft/kernels/facade_kernel.hpp>

#include <functional>
#include <mutex>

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

    bool is_output() const { return slot >= ACL_DST_0 && slot <= ACL_DST_2; }
    std::string slot_name() const;
    /// Null if the pack lacks it.
    const ITensor* find_in(const ITensorPack& pack) const;
};

/// A parameter that the job supplies itself: a dense tensor that starts with `bytes`, and is 0 after them.
Parameter constant_parameter(const char* name, const TensorInfo& info, std::span<const std::byte> bytes);

/// What a run needs to know of a tensor that has passed every check.
struct Located {
    std::byte* first = nullptr;
    Geometry geometry;

    Region region() const { return geometry.region(first); }
    /// A tensor with no elements has no place, and overlaps nothing.
    bool may_overlap(const Located& other) const;
};

/// Makes every check on one of a run's tensors, or throws Error. It allocates nothing unless it throws.
Located locate(const Parameter& parameter, const ITensor& tensor);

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

/// Calls body(), and puts the kernel's name before the message of an Error that it throws.
template <class Body>
void on_behalf_of(const ICPPKernel& kernel, const Body& body) {
    try {
        body();
    } catch (const Error& refusal) {
        refuse(kernel.name(), ": ", refusal.what());
    }
}

/// What a run leaves as an output's valid region.
enum class Validity {
    /// That of the output's parameter.
    as_configured,
    /// Where all inputs are valid, at the time.
    of_inputs,
    untouched,
};

/// What IKernel tells of a job.
struct JobTraits {
    bool parallelisable = true;
    BorderSize border{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.
    /// By default, all of the first parameter.
    std::optional<Window> window = std::nullopt;
    /// How many times as long as a copy of its bytes it takes, which decides when threads pay.
    Index effort = 1;
    Validity validity = Validity::as_configured;
    /// For a job that joins the results of its parts: called before a scheduler runs all of them.
    std::function<void()> before_parts = nullptr;
};

/// A configured kernel: its tensors, the outputs first, and the means to run on any that match them.
class Job {
public:
    explicit Job(std::vector<Parameter> parameters, const JobTraits& traits = {});
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    virtual ~Job() = default;

    /// `tensors` is in the order of the parameters. `part` is null for the whole window. Errors name `kernel`.
    virtual void run(const ITensor* const* tensors, const Window* part, const ICPPKernel& kernel) const = 0;
    /// The pack has every parameter. Unless overridden, there are at most four.
    virtual void run(const ITensorPack& tensors, const Window* part, const ICPPKernel& kernel) const;

    const std::vector<Parameter>& parameters() const { return parameters_; }
    const Window& window() const { return window_; }
    std::size_t grain() const;
    bool is_parallelisable() const { return traits_.parallelisable; }
    BorderSize border_size() const { return traits_.border; }
    void before_parts() const {
        if (traits_.before_parts) {
            traits_.before_parts();
        }
    }
    bool streaming() const { return should_stream(footprint_); }

protected:
    void check_window(const Window* part) const;

    /// Gives the outputs of a run that has passed its checks their valid regions, which another kernel may have
    /// changed.
    template <class TensorAt>
    void mark_valid(const TensorAt& tensor_at) const {
        const std::size_t count = traits_.validity == Validity::of_inputs ? parameters_.size() : outputs_;
        for (std::size_t k = 0; k < count; ++k) {
            if (!tensor_at(k)->info()->is_wholly_valid() || !parameters_[k].info.is_wholly_valid()) {
                set_valid_regions([&](std::size_t number) -> ITensorInfo& { return *tensor_at(number)->info(); });
                return;
            }
        }
    }

private:
    using InfoAt = std::function<ITensorInfo&(std::size_t)>;
    void set_valid_regions(const InfoAt& info_at) const;
    ValidRegion valid_in_inputs(std::size_t output, const InfoAt& info_at) const;

    std::vector<Parameter> parameters_;
    Window window_;
    Index footprint_ = 0;
    JobTraits traits_;
    /// How many of the first parameters get a valid region.
    std::size_t outputs_ = 0;
    /// The parts of a run share their infos.
    mutable std::mutex valid_regions_;
};

} // namespace weft::detail
