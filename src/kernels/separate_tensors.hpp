#pragma once

#include "job.hpp"

#include <weft/core/overlap.hpp>

namespace weft::detail {

/// Checks a run's tensors for a job whose outputs, at most three, overlap no other parameter.
class SeparateTensors {
public:
    /// It borrows the parameters. With `in_place`, an output may be the very same view as another of them.
    explicit SeparateTensors(std::span<const Parameter> parameters, bool in_place = false)
        : parameters_(parameters),
          outputs_(static_cast<std::size_t>(std::ranges::count_if(parameters, &Parameter::is_output))),
          in_place_(in_place) {
        std::ranges::transform(parameters, std::back_inserter(fingerprints_),
                               [](const Parameter& one) { return Fingerprint(one.info); });
    }

    std::size_t outputs() const { return outputs_; }

    /// Returns whether the tensors are as configured. Throws Error if they cannot run.
    template <class TensorAt>
    bool check(const TensorAt& tensor_at) const {
        const bool unchanged = is_as_configured(tensor_at);
        if (!unchanged) {
            check_closely(tensor_at);
        }
        return unchanged;
    }

private:
    template <class TensorAt>
    bool is_as_configured(const TensorAt& tensor_at) const {
        std::array<const std::byte*, 3> written{};
        for (std::size_t k = 0; k < fingerprints_.size(); ++k) {
            const std::byte* const first = fingerprints_[k].first_element(*tensor_at(k));
            bool fine = first != nullptr;
            for (std::size_t output = 0; output < std::min(k, outputs_); ++output) {
                fine = fine && fingerprints_[k].is_apart(first, fingerprints_[output], written[output]);
            }
            if (!fine) {
                return false;
            }
            if (k < outputs_) {
                written[k] = first;
            }
        }
        return true;
    }

    template <class TensorAt>
    void check_closely(const TensorAt& tensor_at) const {
        std::array<Located, 3> written;
        for (std::size_t k = 0; k < parameters_.size(); ++k) {
            const Located located = locate(parameters_[k], *tensor_at(k));
            for (std::size_t output = 0; output < std::min(k, outputs_); ++output) {
                const Region region = written[output].region();
                if (!(in_place_ && is_same_view(region, located.region())) && written[output].may_overlap(located)) {
                    refuse(parameters_[k].name, " overlaps ", parameters_[output].name, "; wanted separate memory");
                }
            }
            if (k < outputs_) {
                written[k] = located;
            }
        }
    }

    std::span<const Parameter> parameters_;
    std::vector<Fingerprint> fingerprints_;
    std::size_t outputs_;
    bool in_place_;
};

} // namespace weft::detail
