#include "operators.hpp"

namespace runner {
namespace {

using enum weft::ReductionOperation;
using Reduce = Value (*)(Program& p, const Value& x, const Dims& axes);

Value without_axes(Program& p, Node& node, const Value& result, const Dims& axes) {
    Dims sizes = result.shape;
    if (node.integer("keepdims", 1) == 0) {
        std::ranges::for_each(axes, [&](Index axis) { at(sizes, axis) = -1; });
        std::erase(sizes, -1);
    }
    return p.reshaped(result, sizes);
}

Operator reducing(Reduce reduce) {
    return in_32_bits([reduce](Program& p, Node& node) -> Values {
        Dims axes = node.integers("axes", {}, 1);
        axes = node.integer("noop_with_empty_axes", 0) == 0 && axes.empty() ? counting(node.input(0).rank()) : axes;
        return {without_axes(p, node, reduce(p, node.input(0), axes), axes)};
    });
}

template <weft::ReductionOperation Operation>
Value by(Program& p, const Value& x, const Dims& axes) {
    return reduced(p, x, axes, Operation);
}

Value log_sum(Program& p, const Value& x, const Dims& axes) {
    return p.call<weft::LogKernel>(by<SUM>(p, x, axes), out);
}

Value log_sum_exp(Program& p, const Value& x, const Dims& axes) {
    // An infinite maximum would make NaN of itself.
    const Value most = p.call<weft::ClampKernel>(by<MAX>(p, x, axes), out, -0x1p127, 0x1p127);
    return add(p, log_sum(p, p.call<weft::ExpKernel>(subtract(p, x, most), out), axes), most);
}

template <weft::ReductionOperation Operation>
Values arg_extreme(Program& p, Node& node) {
    const Value x = node.input(0);
    const Index axis = node.integer("axis", 0);
    const bool takes_last = node.integer("select_last_index", 0) != 0;
    Value places = p.call<weft::ReductionKernel>(takes_last ? p.reversed(x, axis) : x, Out{DataType::S32},
                                                 x.weft_axis(axis), Operation);
    places = takes_last ? subtract(p, number_like(p, places, static_cast<double>(x.size(axis) - 1)), places) : places;
    return {without_axes(p, node, p.cast(places, DataType::S64), {axis})};
}

} // namespace

Value reduced(Program& p, const Value& value, const Dims& axes, weft::ReductionOperation operation) {
    // Without any axis, it takes a new one of one element.
    Dims sizes = value.shape;
    sizes.resize(sizes.size() + (axes.empty() ? 1 : 0), 1);
    const Value x = p.reshaped(value, sizes);
    weft::Coordinates listed;
    for (const Index axis : axes.empty() ? Dims{-1} : axes) {
        listed.set(listed.num_dimensions(), x.weft_axis(axis));
    }
    const Value result =
        p.cast(p.call<weft::ReductionKernel>(x, out, listed, operation), value.type, weft::ConvertPolicy::WRAP);
    return axes.empty() ? p.reshaped(result, value.shape) : result;
}

Operators reduction_operators() {
    return {
        {"ArgMax", in_32_bits(arg_extreme<ARG_IDX_MAX>)},
        {"ArgMin", in_32_bits(arg_extreme<ARG_IDX_MIN>)},
        {"ReduceL1", reducing([](Program& p, const Value& x, const Dims& axes) {
             return by<SUM>(p, p.call<weft::AbsoluteValueKernel>(x, out), axes);
         })},
        {"ReduceL2", reducing([](Program& p, const Value& x, const Dims& axes) {
             return activated(p, by<SUM_SQUARE>(p, x, axes), Activation::SQRT);
         })},
        {"ReduceLogSum", reducing(log_sum)},
        {"ReduceLogSumExp", reducing(log_sum_exp)},
        {"ReduceMax", reducing(by<MAX>)},
        {"ReduceMean", reducing(by<MEAN_SUM>)},
        {"ReduceMin", reducing(by<MIN>)},
        {"ReduceProd", reducing(by<PROD>)},
        {"ReduceSum", reducing(by<SUM>)},
        {"ReduceSumSquare", reducing(by<SUM_SQUARE>)},
    };
}

} // namespace runner
