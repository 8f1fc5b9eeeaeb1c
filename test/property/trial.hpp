#pragma once

#include "../support/scenario.hpp"

#include <map>
#include <optional>

// The property test draws trials from every entrant, and runs them on random strides, aliases, windows and threads.
// Entrants stand beside the references that they use.
namespace test::property {

using scenario::Tensors;

/// A kernel with random arguments, which need not be valid. Without a reference they mean nothing, and must be refused.
struct Trial : scenario::Scenario {
    Trial(scenario::Scenario scenario) : scenario::Scenario(std::move(scenario)) {}

    /// If set, a refusal is a fault.
    bool is_valid = false;
    /// Gives the inputs' numbers, if any bits will not do.
    std::function<double(Random&, weft::DataType)> draw_value;
    /// Whether an element other than the reference's will do, given what it was before.
    std::function<bool(const Tensors& inputs, const Indices& at, const std::byte* before, const std::byte* after)>
        tolerates;
    /// The kernel's window, unless that is all of the output.
    std::optional<Box> window;
    /// The axes on which the window has one step, which writes all of the axis.
    std::vector<std::size_t> spanned_axes;
    /// For a kernel without an output tensor: whether its results are right or, if it has not run, untouched.
    std::function<bool(const Tensors& inputs, bool has_run)> has_results;
};

using Draw = std::function<Trial(Random&)>;

/// Define one at namespace scope to enter a kernel, or a family.
struct Entrant {
    Entrant(const std::string& name, Draw draw);
    /// For kernels numbered from 0.
    Entrant(const std::string& name, int kernels, Trial (*draw)(Random&, int kernel));
    /// For a kernel whose tensors no Trial describes: `check` draws a valid case, runs it and checks it.
    Entrant(const std::string& name, void (*check)(Random&));
    /// For scenarios that are all valid.
    Entrant(const std::string& name, const std::vector<scenario::Generator>& generators);
};

std::size_t entrant_count();

/// Checks a trial for each seed, taking the entrants in turn. Returns how many of each one's were not refused.
std::map<std::string, std::uint64_t> run_trials(std::uint64_t first_seed, std::uint64_t cases);

/// Usually one of `likely`, and otherwise any type.
weft::DataType type_among(Random& random, const std::vector<weft::DataType>& likely);

/// One of an enumeration's `count` values.
template <class Enum>
Enum any_of(Random& random, Index count) {
    return static_cast<Enum>(random.between(0, count - 1));
}

} // namespace test::property
