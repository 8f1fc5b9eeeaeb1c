#pragma once

#include "operand.hpp"

#include <functional>
#include <memory>

namespace differential {

/// A case's inputs, then its outputs.
using Tensors = std::vector<ITensor*>;
using Configure = std::function<std::unique_ptr<IFunction>(const Tensors&)>;

template <class Function, class... Arguments>
std::unique_ptr<IFunction> configured(const Arguments&... arguments) {
    auto function = std::make_unique<Function>();
    function->configure(arguments...);
    return function;
}

/// For `configure(in, out, arguments...)`.
template <class Function, class... Arguments>
Configure unary(const Arguments&... arguments) {
    return [=](const Tensors& t) { return configured<Function>(t[0], t[1], arguments...); };
}

/// For `configure(a, b, out, arguments...)`.
template <class Function, class... Arguments>
Configure binary(const Arguments&... arguments) {
    return [=](const Tensors& t) { return configured<Function>(t[0], t[1], t[2], arguments...); };
}

/// Two values are close if they are at most `absolute + relative * |weft's|` apart.
struct Tolerance {
    double absolute = 0;
    double relative = 0;
    /// The share of the values that may be unequal.
    double share = 1;
    /// For angles: the value that means the same as 0.
    double period = 0;
};

inline Tolerance one_code(double share) { return {1, 0, share}; }

/// The relative error that weft allows its transcendental functions.
inline constexpr double four_ulp = 0x1p-21;

/// Whole vectors only, whatever the type.
inline const TensorShape no_tail(80U, 6U, 3U);
/// One vector of bytes and a tail. Some of ACL's loops go wrong from the second vector on.
inline const TensorShape short_rows(31U, 16U, 3U);

/// One call, and how its results in the two libraries must relate. By default every bit agrees, NaN payloads apart.
/// Each `difference` is the name of a row in docs/acl-differences.md.
struct Case {
    Case& within(const char* difference, const Tolerance& allowed) { return expect("close", difference, allowed); }

    /// For a transcendental function, with the errors that ACL was seen to make on the case's inputs.
    Case& approximated(double absolute, double relative) {
        return within("Approximations", {absolute, relative + four_ulp});
    }

    /// For a quantised result whose last float rounding may fall on either side of a tie.
    Case& near_ties() { return within("Quantised results near ties", one_code(0.01)); }

    /// weft's last output repeats `values`, and ACL gives something else or throws.
    Case& differs(const char* difference, const std::vector<double>& values, const Tolerance& allowed = {}) {
        weft_gives = values;
        return expect("differs", difference, allowed);
    }

    /// weft's `configure` throws, and ACL runs.
    Case& refused(const char* difference) { return expect("refused", difference, {}); }

    /// The same for a value in a tensor, which only weft's `run` can see.
    Case& refused_when_run(const char* difference) { return expect("refused when run", difference, {}); }

    /// The shape of the operands that state none. The cost model replaces it.
    Case& shaped(const TensorShape& sizes) {
        shape = sizes;
        return *this;
    }

    /// Puts the case in the cost model too.
    Case& modelled(bool wanted = true) {
        is_modelled = wanted;
        return *this;
    }

    std::string name;
    Configure configure;
    std::vector<Operand> inputs;
    /// Filled before the run like the inputs, so an accumulator is an output.
    std::vector<Operand> outputs;
    /// Rows have a vector body and the longest tail, whether a step is 2, 4, 8 or 16 elements.
    TensorShape shape{79U, 6U, 3U};
    bool is_modelled = false;
    const char* expectation = "exact";
    const char* difference_name = "";
    Tolerance tolerance;
    std::vector<double> weft_gives;

private:
    Case& expect(const char* relation, const char* difference, const Tolerance& allowed) {
        expectation = relation;
        difference_name = difference;
        tolerance = allowed;
        return *this;
    }
};

} // namespace differential
