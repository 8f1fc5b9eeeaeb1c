// Functions that join tensors or cut one up: concatenate, stack, split and unstack.

#include "../catalogue.hpp"

namespace differential {
namespace {

Configure concatenate(std::size_t axis) {
    return [=](const Tensors& t) {
        return configured<NEConcatenateLayer>(std::vector<const ITensor*>(t.begin(), t.end() - 1), t.back(), axis);
    };
}

Configure stack(int axis) {
    return [=](const Tensors& t) { return configured<NEStackLayer>(Tensors(t.begin(), t.end() - 1), axis, t.back()); };
}

/// Joins three inputs of unlike lengths. The second may differ from the output in its quantisation.
Case& add_three(Catalogue& all, const std::string& title, std::size_t axis, unsigned width, const Operand& type,
                const Operand& second) {
    const auto of_length = [&](const Operand& operand, std::size_t length) {
        return operand.shaped(TensorShape(width, 4U, 3U, 2U).set(axis, length));
    };
    const std::size_t longest = axis == 0 ? width : 3;
    return all.add(title + " on axis " + std::to_string(axis), concatenate(axis),
                   {of_length(type, 2), of_length(second, longest), of_length(type, 1)},
                   {of_length(type, longest + 3)});
}

void add_concatenations(Catalogue& all) {
    for (std::size_t axis = 0; axis < 4; ++axis) {
        for (const Operand& type : {qa8, qa8s, f16, f32}) {
            add_three(all, "concatenate", axis, 79, type, type);
        }
        for (const Operand& type : {qa8, qa8s}) {
            add_three(all, "concatenate requantising", axis, axis == 3 ? 31 : 79, type, rescaled(type, 1.3719F, 9));
        }
        if (axis != 2) {
            add_three(all, "concatenate", axis, 79, u8, u8);
            add_three(all, "concatenate", axis, 79, s16, s16);
        }
    }
    all.add("concatenate", concatenate(1), {f32, f32}, {inferred});

    const Operand pixels = f32.shaped({16U, 12U, 8U});
    const Operand codes = qa8.shaped({160U, 8U, 4U});
    all.add_modelled("concatenate on axis 0", concatenate(0), {pixels, pixels});
    all.add_modelled("concatenate on axis 2", concatenate(2), {codes, codes}, {qa8.shaped({160U, 8U, 8U})});
    all.add_modelled("concatenate requantising", concatenate(2), {codes, codes},
                     {rescaled(qa8, 1.3719F, 9).shaped({160U, 8U, 8U})});
}

void add_concatenation_defects(Catalogue& all) {
    const Operand row = with_scale(qa8, 1).shaped(TensorShape(64U));
    const Operand halved = with_scale(qa8, 2);
    all.add("concatenate at ties", concatenate(1), {row.repeating({5}), row.repeating({5})}, {halved.shaped({64U, 2U})})
        .differs("Concatenate at ties", {3});
    all.add("concatenate long rows on axis 3", concatenate(3), {row.repeating({6}), row.repeating({6})},
            {halved.shaped({64U, 1U, 1U, 2U})})
        .differs("Requantising concatenate on axis 3", {3});
    all.add("concatenate", concatenate(1), {list_of(qa8, {1, 2}), list_of(qa8, {3, 4})}, {inferred})
        .differs("Concatenate's inferred quantisation", {1, 2, 3, 4});
    all.add("concatenate integers on axis 2", concatenate(2), {list_of(u8, {1, 2}), list_of(u8, {3, 4})}, {inferred})
        .differs("Integers joined on axis 2", {1, 2, 3, 4});
}

void add_stacks(Catalogue& all) {
    for (const Operand& type : {u8, qa8, s16, f32}) {
        for (const int axis : {0, 1, 2, 3, -1, -4}) {
            all.add("stack on axis " + std::to_string(axis), stack(axis), {type, type, type}, {inferred})
                .shaped({37U, 4U, 2U});
        }
    }
    const Operand plane = u8.shaped({160U, 18U});
    const Operand matrix = f32.shaped({64U, 16U});
    all.add_modelled("stack on axis 0", stack(0), {plane, plane, plane});
    all.add_modelled("stack on axis 2", stack(2), {matrix, matrix, matrix});
}

/// For `configure(in, outputs, axis)`.
template <class Function, class Axis>
Configure cut(Axis axis) {
    return [=](const Tensors& t) { return configured<Function>(t[0], Tensors(t.begin() + 1, t.end()), axis); };
}

void add_splits(Catalogue& all) {
    const TensorShape shape(39U, 6U, 3U, 9U);
    for (const Operand& type : {u8, qa8, s16, f32}) {
        for (unsigned axis = 0; axis < 4; ++axis) {
            const std::string title = "split on axis " + std::to_string(axis);
            all.add(title, cut<NESplit>(axis), {type}, {inferred, inferred, inferred}).shaped(shape);
            const auto of_length = [&](std::size_t length) {
                return type.shaped(TensorShape(shape).set(axis, length));
            };
            all.add("uneven " + title, cut<NESplit>(axis), {type}, {of_length(shape[axis] - 1), of_length(1)})
                .shaped(shape);
        }
        // Axes 0, 1 and 3 have more slices than outputs.
        for (const int axis : {0, 1, 2, 3, -1, -2}) {
            all.add("unstack on axis " + std::to_string(axis), cut<NEUnstack>(axis), {type},
                    {inferred, inferred, inferred})
                .shaped(shape);
        }
    }
}

} // namespace

void add_joining(Catalogue& all) {
    add_concatenations(all);
    add_concatenation_defects(all);
    add_stacks(all);
    add_splits(all);
}

} // namespace differential
