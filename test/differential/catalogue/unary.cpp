// Signs, rounding and transcendental functions.

#include "../catalogue.hpp"

namespace differential {
namespace {

void add_exact_functions(Catalogue& all) {
    const Operand specials = f32.repeating({0.0, -0.0, 1e-40, -3e38, infinity, -infinity, not_a_number});
    for (const auto& [title, function] : {std::pair("negate", unary<NENegLayer>()), {"abs", unary<NEAbsLayer>()}}) {
        all.add(title, function, {s32.between(-INT32_MAX, INT32_MAX)}, {s32}).modelled();
        all.add(title + std::string(" of the least"), function, {s32.repeating({INT32_MIN})}, {s32})
            .differs("Integer overflow", {INT32_MAX});
        all.add(title, function, {f32}, {f32}).modelled();
        all.add(title + std::string(" special values"), function, {specials}, {f32});
    }
    const Operand halves = f32.repeating({0.5, 1.5, 2.5, -0.5, -3.5, -4.5, 0.49999997, 8388607.5, -1, 7, 2e9});
    all.add("round", unary<NERoundLayer>(), {f32}, {f32}).modelled();
    all.add("round halves", unary<NERoundLayer>(), {halves}, {f32});
    all.add("round special values", unary<NERoundLayer>(), {specials}, {f32});
    all.add("floor", unary<NEFloor>(), {f32}, {f32}).modelled();
    all.add("floor halves", unary<NEFloor>(), {halves}, {f32});
    all.add("floor beyond S32", unary<NEFloor>(), {f32.repeating({3e9, not_a_number})}, {f32})
        .differs("Floor beyond S32", {3e9, not_a_number});
}

void add_transcendentals(Catalogue& all) {
    const Operand positive = f32.between(0.001, 100);
    all.add("rsqrt", unary<NERsqrtLayer>(), {positive}, {f32}).modelled().approximated(0, 2e-7);
    all.add("exp", unary<NEExpLayer>(), {f32}, {f32}).modelled().approximated(0, 3e-7);
    all.add("exp far from 0", unary<NEExpLayer>(), {f32.between(-80, 80)}, {f32}).approximated(0, 4.2e-6);
    all.add("log", unary<NELogLayer>(), {positive}, {f32}).modelled().approximated(6e-6, 0);
    all.add("sin", unary<NESinLayer>(), {f32}, {f32}).modelled().approximated(4e-6, 0);

    all.add("rsqrt of 0", unary<NERsqrtLayer>(), {f32.repeating({0})}, {f32}).differs("Special arguments", {infinity});
    all.add("log of 0", unary<NELogLayer>(), {f32.repeating({0})}, {f32}).differs("Special arguments", {-infinity});
    all.add("log of -1", unary<NELogLayer>(), {f32.repeating({-1})}, {f32})
        .differs("Special arguments", {not_a_number});
    all.add("sin of 10000", unary<NESinLayer>(), {f32.repeating({1e4})}, {f32})
        .differs("Special arguments", {-0.30561438888825215}, {0, four_ulp});
}

} // namespace

void add_unary(Catalogue& all) {
    add_exact_functions(all);
    add_transcendentals(all);
}

} // namespace differential
