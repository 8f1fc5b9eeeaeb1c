#pragma once

#include "../property/trial.hpp"
#include "formulas.hpp"

namespace test::property {

/// The types that are usually drawn for each tensor.
struct LikelyTypes {
    std::vector<weft::DataType> a;
    /// Empty for a kernel of one input.
    std::vector<weft::DataType> b{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.
    std::vector<weft::DataType> output = a;
    std::size_t input_channels = 1;
    std::size_t output_channels = 1;
};

/// An element-wise kernel with its options, on random types, quantisations and shapes. `formula` gives null for types
/// with which the options mean nothing.
Trial elementwise(Random& random, const Call& subject, const LikelyTypes& types,
                  const std::function<Reference(const Signature&)>& formula,
                  const std::function<Tolerance(const Signature&)>& tolerance = nullptr);

} // namespace test::property
