// Functions that pick indices of each axis: slice, strided slice, reverse and gather.

#include "../catalogue.hpp"

namespace differential {
namespace {

Configure slice(const Coordinates& starts, const Coordinates& ends) { return unary<NESlice>(starts, ends); }

Configure strided(const Coordinates& starts, const Coordinates& ends, const BiStrides& strides, int begin_mask = 0,
                  int end_mask = 0, int shrink_mask = 0) {
    return unary<NEStridedSlice>(starts, ends, strides, begin_mask, end_mask, shrink_mask);
}

/// The whole of axis 0, in steps.
Configure stepping(int step) { return strided(Coordinates(0), Coordinates(0), BiStrides(step), 1, 1); }

void add_slices(Catalogue& all) {
    for (const Operand& type : {u8, qa8, s16, f32}) {
        all.add("slice", slice({3, 1, 1}, {70, 5, 3}), {type}, {inferred});
        all.add("slice to the ends", slice({3, 1, 0}, {-1, 100, -1}), {type}, {inferred});
        all.add("slice of rank 4", slice({0, 1, 0, 1}, {9, 3, 2, 3}), {type}, {inferred}).shaped({9U, 4U, 3U, 3U});
    }
    all.add("slice to -3", slice({0, 0, 0}, {-3, 6, 3}), {u8}, {inferred}).refused("Negative end of a slice");
    all.add_modelled("slice", slice({8, 2}, {328, 34}), {u8.shaped({352U, 36U})});
}

void add_strided_slices(Catalogue& all) {
    for (const Operand& type : each_size) {
        const auto add = [&](const std::string& title, const Configure& configure) {
            all.add("strided slice " + title, configure, {type}, {inferred});
        };
        for (const int step : {1, 2, 3, 4, 7, -1, -2, -3}) {
            add("by " + std::to_string(step), stepping(step));
        }
        add("of each axis", strided({1, 0, 0}, {78, 6, 3}, {3, 2, 2}));
        add("from the ends", strided({-2, -1, -3}, {1, -6, 3}, {-3, -2, 1}));
        add("clamped", strided({-200, 20, 0}, {200, -30, 9}, {2, -1, 1}));
        add("masked", strided({5, 4, 1}, {60, 2, 2}, {2, -1, 1}, 0b011, 0b110));
        add("shrinking axis 0", strided({5, 1, 0}, {6, 5, 3}, {1, 1, 1}, 0, 0, 0b001));
        add("shrinking axis 2", strided({5, 1, 1}, {60, 6, 2}, {2, 2, 1}, 0, 0, 0b100));
    }
    // ACL reads too far, so the input has a second plane.
    all.add("strided slice after a shrunk axis", strided({1, 0, 0}, {2, 6, 1}, {1, 2, 1}, 0, 0, 0b001),
            {u8.shaped({3U, 6U, 2U}).repeating(counting(36))}, {inferred})
        .differs("Strided slice after a shrunk axis", {1, 7, 13});
    all.add_modelled("strided slice by 2", stepping(2), {u8.shaped({640U, 26U})});
    all.add_modelled("strided slice by 3", stepping(3), {f32.shaped({384U, 16U})});
    all.add_modelled("strided slice by -1", stepping(-1), {f32.shaped({128U, 16U})});
}

void add_reversals(Catalogue& all) {
    const Configure reverse = [](const Tensors& t) { return configured<NEReverse>(t[0], t[2], t[1]); };
    const std::vector<std::vector<double>> lists{{0}, {1}, {2}, {3}, {1, 0}, {0, 2, 0}, {0, 1, 2, 3}};
    for (const std::vector<double>& axes : lists) {
        std::string title = "reverse ";
        for (const double axis : axes) {
            title += std::to_string(static_cast<int>(axis));
        }
        for (const Operand& type : each_size) {
            all.add(title, reverse, {type, list_of(u32, axes)}, {inferred}).shaped({79U, 4U, 3U, 2U});
        }
    }
    all.add("reverse 6", reverse, {u8, list_of(u32, {6})}, {inferred}).refused_when_run("Axis of a reverse");
    all.add_modelled("reverse 0", reverse, {u8.shaped({320U, 32U}), list_of(u32, {0})});
    all.add_modelled("reverse 0", reverse, {f32.shaped({160U, 16U}), list_of(u32, {0})});
    all.add_modelled("reverse 1", reverse, {u8.shaped({320U, 32U}), list_of(u32, {1})});
}

void add_gathers(Catalogue& all) {
    for (const int axis : {0, 1, 2, 3, -1, -4}) {
        const TensorShape shape(37U, 5U, 4U, 3U);
        const auto last = static_cast<double>(shape[static_cast<std::size_t>((axis + 4) % 4)] - 1);
        for (const Operand& type : each_size) {
            const Operand indices = (axis < 0 ? s32 : u32).shaped(TensorShape(axis == 0 ? 45U : 6U)).between(0, last);
            all.add("gather on axis " + std::to_string(axis), binary<NEGather>(axis), {type.shaped(shape), indices},
                    {inferred});
        }
    }
    const Operand table = f32.shaped({64U, 64U});
    const Operand indices = u32.shaped(TensorShape(40U)).between(0, 63);
    all.add_modelled("gather on axis 0", binary<NEGather>(0), {table, indices});
    all.add_modelled("gather on axis 1", binary<NEGather>(1), {table, indices});
}

} // namespace

void add_slicing(Catalogue& all) {
    add_slices(all);
    add_strided_slices(all);
    add_reversals(all);
    add_gathers(all);
}

} // namespace differential
