// Comparisons, and the selection that their masks drive.

#include "../catalogue.hpp"

namespace differential {
namespace {

template <class Function>
void add_comparison(Catalogue& all, const std::string& title, ComparisonOperation operation) {
    const Configure named = binary<Function>();
    const bool model_every_type = operation == ComparisonOperation::Greater;
    for (const Operand& type : {s16, s32, qa8, qa8s}) {
        all.add_broadcasts(all.add(title, named, {type, type}, {u8}).modelled(model_every_type));
    }
    for (const Operand& type : {qa8, qa8s}) {
        all.add(title + " of two scales", named, {type, rescaled(type, 0.5F, 9)}, {u8}).modelled(model_every_type);
    }
    all.add_broadcasts(all.add(title, named, {f32, f32}, {u8}).modelled()).modelled(model_every_type);
    const Operand a = f32.repeating({0.0, -0.0, 1, -1, infinity, -infinity, not_a_number});
    const Operand b = f32.repeating({0.0, 1, -1, infinity, not_a_number});
    all.add(title + " special values", named, {a, b}, {u8});
    all.add(title + " by enumerator", binary<NEElementwiseComparison>(operation), {a, b}, {u8});
}

void add_selections(Catalogue& all) {
    const Configure select = [](const Tensors& t) { return configured<NESelect>(t[0], t[1], t[2], t[3]); };
    const Operand condition = u8.between(0, 2);
    for (const Operand& type : {u8, s8, u16, s16, u32, s32, f32}) {
        all.add("select", select, {condition, type, type}, {type});
        all.add("select whole planes", select, {list_of(u8, {200, 0, 1}), type, type}, {type});
    }
    // Buffers of one size, or ACL would write past the smallest.
    const Configure padded = [select](const Tensors& t) {
        t[1]->info()->extend_padding(PaddingSize(0, 5, 0, 0));
        t[2]->info()->extend_padding(PaddingSize(0, 5, 0, 0));
        t[3]->info()->extend_padding(PaddingSize(0, 0, 0, 5));
        return select(t);
    };
    all.add("select whole padded planes", padded,
            {u8.repeating({1}).shaped(TensorShape(3U)), u8.repeating({1, 2, 3}), u8}, {u8})
        .differs("Select with a condition of rank 1", {1, 2, 3});
}

} // namespace

void add_comparisons(Catalogue& all) {
    add_comparison<NEEqual>(all, "equal", ComparisonOperation::Equal);
    add_comparison<NENotEqual>(all, "not equal", ComparisonOperation::NotEqual);
    add_comparison<NEGreater>(all, "greater", ComparisonOperation::Greater);
    add_comparison<NEGreaterEqual>(all, "greater or equal", ComparisonOperation::GreaterEqual);
    add_comparison<NELess>(all, "less", ComparisonOperation::Less);
    add_comparison<NELessEqual>(all, "less or equal", ComparisonOperation::LessEqual);
    all.add("less", binary<NELess>(), {f32.repeating({1, 3}), f32.repeating({2})}, {inferred})
        .differs("Comparison into an output with no type", {255, 0});
    add_selections(all);
}

} // namespace differential
