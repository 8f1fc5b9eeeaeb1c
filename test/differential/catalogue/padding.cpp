// Functions that extend a tensor: pad and tile.

#include "../catalogue.hpp"

namespace differential {
namespace {

Configure pad(const PaddingList& margins, PaddingMode mode, const PixelValue& value = PixelValue()) {
    return unary<NEPadLayer>(margins, value, mode);
}

Configure tile(const Multiples& multiples) { return unary<NETile>(multiples); }

void add_constant_pads(Catalogue& all) {
    constexpr PaddingMode constant = PaddingMode::CONSTANT;
    for (const Operand& type : {u8, qa8, s16, f32}) {
        const PixelValue three(3, type.type, type.quantization);
        all.add("pad axis 0", pad({{3, 18}}, constant, three), {type}, {inferred});
        all.add("pad three axes", pad({{2, 1}, {0, 3}, {1, 2}}, constant, three), {type}, {inferred});
        all.add("pad four axes", pad({{0, 0}, {1, 0}, {0, 1}, {2, 1}}, constant, three), {type}, {inferred});
        all.add("pad with the default", pad({{1, 1}, {1, 1}}, constant), {type}, {inferred});
        all.add("pad by nothing", pad({{0, 0}, {0, 0}}, constant), {type}, {inferred});
    }
    all.add("pad floats with an integer", pad({{1, 1}}, constant, PixelValue(std::int32_t{9})),
            {f32.shaped({1U}).repeating({1})}, {inferred})
        .differs("Constant of another type", {9, 1, 9});
    all.add_modelled("pad", pad({{2, 2}, {2, 2}}, constant), {u8.shaped({320U, 32U})});
    all.add_modelled("pad", pad({{1, 1}, {1, 1}}, constant), {f32.shaped({14U, 14U, 12U})});
}

/// `edge` is how much less than an axis's size a margin must be.
void add_mirrors(Catalogue& all, const std::string& title, PaddingMode mode, unsigned edge) {
    for (const Operand& type : each_size) {
        all.add(title + " axis 0", pad({{3, 18}}, mode), {type}, {inferred});
        all.add(title + " two axes", pad({{2, 0}, {1, 3}}, mode), {type}, {inferred});
        all.add(title + " to the limit", pad({{79 - edge, 79 - edge}, {6 - edge, 6 - edge}}, mode), {type}, {inferred});
    }
    all.add(title + " three axes", pad({{2, 1}, {0, 3}, {1, 2}}, mode), {f32}, {inferred});
}

void add_mirrored_pads(Catalogue& all) {
    add_mirrors(all, "pad reflecting", PaddingMode::REFLECT, 1);
    add_mirrors(all, "pad symmetric", PaddingMode::SYMMETRIC, 0);
    all.add_modelled("pad reflecting", pad({{2, 2}, {2, 2}}, PaddingMode::REFLECT), {u8.shaped({320U, 32U})});
    all.add_modelled("pad symmetric", pad({{1, 1}, {1, 1}}, PaddingMode::SYMMETRIC), {f32.shaped({14U, 14U, 12U})});

    const Operand square = qa8.shaped({2U, 2U}).repeating({1, 2, 3, 4});
    all.add("pad reflecting", pad({{1, 0}, {1, 0}}, PaddingMode::REFLECT), {square}, {qa8.shaped({3U, 3U})})
        .differs("Mirrored pad of quantised types", {4, 3, 4, 2, 1, 2, 4, 3, 4});
    all.add("pad symmetric", pad({{1, 0}, {1, 0}}, PaddingMode::SYMMETRIC), {square}, {qa8.shaped({3U, 3U})})
        .differs("Mirrored pad of quantised types", {1, 1, 2, 1, 1, 2, 3, 3, 4});
    all.add("pad reflecting axis 2", pad({{0, 0}, {0, 0}, {1, 0}}, PaddingMode::REFLECT),
            {u8.shaped({2U, 1U, 2U}).repeating({1, 2, 3, 4})}, {inferred})
        .differs("Integers joined on axis 2", {3, 4, 1, 2, 3, 4});
}

void add_tiles(Catalogue& all) {
    for (const Operand& type : each_size) {
        all.add("tile axis 0", tile({3}), {type}, {inferred});
        all.add("tile four axes", tile({2, 3, 2, 2}), {type}, {inferred}).shaped({5U, 3U, 2U, 2U});
        all.add("tile beyond the rank", tile({1, 2, 3}), {type}, {inferred}).shaped(TensorShape(79U));
        all.add("tile a column", tile({37, 1}), {type}, {inferred}).shaped({1U, 6U});
    }
    all.add("tile", tile({3}), {qa8}, {qa8.shaped({237U, 6U, 3U})});
    all.add("tile", tile({3}), {list_of(qa8, {1, 2})}, {inferred}).differs("Tile's inferred quantisation", {1, 2});
    all.add_modelled("tile", tile({2, 2}), {u8.shaped({160U, 16U})});
    all.add_modelled("tile short rows", tile({32, 1}), {f32.shaped({3U, 24U})});
}

} // namespace

void add_padding(Catalogue& all) {
    add_constant_pads(all);
    add_mirrored_pads(all);
    add_tiles(all);
}

} // namespace differential
