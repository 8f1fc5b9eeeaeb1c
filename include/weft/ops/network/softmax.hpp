#pragma once

#include <weft/engine/layer/typed.hpp>
#include <weft/engine/line/stage.hpp>
#include <weft/ops/reduce/axis.hpp>

namespace weft::detail::inline WEFT_ISA {

template <LineRule Rule, std::uint64_t Axes>
struct Lining {
    float parameter;

    TensorNode* add_to(TensorGraph& graph, TensorStage::Inputs inputs) const {
        LinePlan plan(inputs[0]->array.extents, Axes, parameter);
        plan.has_gamma = inputs.size() > 1;
        plan.has_beta = inputs.size() > 2;
        for (const TensorNode* const learnt : inputs.subspan(1)) {
            if (const Index count = learnt->array.extents[0]; count != plan.length) {
                graph.refuse(
                    Fault{"gamma or beta has {} elements; wanted one for each of a row's {}", {count, plan.length}});
            }
        }
        graph.refuse(Rule < LineRule::standardize ? check_beta(parameter) : check_epsilon(parameter));
        graph.refuse(Rule >= LineRule::mean ? check_pooled(plan) : Fault());
        return LineStage(plan, line_loops_for<Rule>(), layer_copies<float>()).add_to(graph, inputs);
    }
    bool operator==(const Lining&) const = default;
};

/// Of floats of any size. Lines along axis 0 may have a gamma, and then a beta.
template <LineRule Rule, std::uint64_t Axes, class A, class... Learnt>
auto along_lines(const A& a, float parameter, const Learnt&... learnt) {
    static_assert(std::cmp_less_equal(std::bit_width(Axes), facts<A>.rank),
                  "the operand lacks an axis that is named: they count from 0");
    return narrowed_like<A>(
        layered<float, facts<A>.rank>(Lining<Rule, Axes>{parameter}, widened(a), widened(learnt)...));
}

} // namespace weft::detail::inline WEFT_ISA

// These work along one axis, or along several together: `softmax<0>(x)`, `softmax<AxisSet{0, 1}>(x)`. They may work in
// place.
namespace weft::inline WEFT_ISA {

/// e^t over their sum, where t = beta (a - the maximum), for a beta above 0. -infinity gives 0, and so does any e^t
/// under 1e-38.
template <AxisSet Axes, OfRank A>
    requires Reals<A>
auto softmax(const A& a, float beta = 1) {
    return detail::along_lines<detail::LineRule::softmax, Axes.bits>(a, beta);
}

/// t less the logarithm of that sum.
template <AxisSet Axes, OfRank A>
    requires Reals<A>
auto log_softmax(const A& a, float beta = 1) {
    return detail::along_lines<detail::LineRule::log_softmax, Axes.bits>(a, beta);
}

} // namespace weft::inline WEFT_ISA
