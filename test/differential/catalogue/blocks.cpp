// Functions that move blocks of pixels to or from the channels or the batch, and the channel shuffle.

#include "../layers.hpp"

namespace differential {
namespace {

/// Describes images of one type in one layout.
struct Images {
    Operand operator()(unsigned width, unsigned height, unsigned channels, unsigned batch = 1) const {
        return image_of(type, layout, channels, width, height, batch);
    }

    std::string titled(const std::string& title) const { return title + name_of(layout); }

    Operand type;
    DataLayout layout;
};

Configure batch_to_space(int x, int y) {
    return [=](const Tensors& t) { return configured<NEBatchToSpaceLayer>(t[0], x, y, t[1]); };
}

Configure space_to_batch(int x, int y, const Size2D& before = Size2D(), const Size2D& after = Size2D()) {
    return [=](const Tensors& t) { return configured<NESpaceToBatchLayer>(t[0], x, y, before, after, t[1]); };
}

Configure space_to_batch_by_tensors() {
    return [](const Tensors& t) { return configured<NESpaceToBatchLayer>(t[0], t[1], t[2], t[3]); };
}

/// Left, right, top and bottom.
Operand paddings(const std::vector<double>& sides) { return s32.shaped({2U, 2U}).repeating(sides); }

void add_depth_blocks(Catalogue& all, const Images& images) {
    for (const unsigned side : {2U, 3U}) {
        const auto block = static_cast<std::int32_t>(side);
        const std::string by = " by " + std::to_string(side);
        const Operand deep = images(19, 3, 3 * side * side, 2);
        const Operand wide = images(19 * side, 3 * side, 3, 2);
        all.add(images.titled("depth to space" + by), unary<NEDepthToSpaceLayer>(block), {deep}, {inferred});
        all.add(images.titled("space to depth" + by), unary<NESpaceToDepthLayer>(block), {wide}, {deep});
        all.add(images.titled("reorg" + by), unary<NEReorgLayer>(block), {wide}, {inferred});
        all.add(images.titled("channel shuffle" + by), unary<NEChannelShuffleLayer>(side), {images(7, 3, 42, 2)},
                {inferred});
    }
}

void add_batch_blocks(Catalogue& all, const Images& images) {
    for (const auto& [x, y] : {std::pair(2, 2), {3, 2}}) {
        const std::string by = " by " + std::to_string(x) + "x" + std::to_string(y);
        const auto columns = static_cast<unsigned>(x);
        const auto rows = static_cast<unsigned>(y);
        const Operand block = list_of(s32, {1.0 * x, 1.0 * y});
        const Operand many = images(19, 3, 3, 2 * columns * rows);
        const Operand wide = images(19 * columns, 3 * rows, 3, 2);
        all.add(images.titled("batch to space" + by), batch_to_space(x, y), {many}, {inferred});
        all.add(images.titled("batch to space" + by), binary<NEBatchToSpaceLayer>(), {many, block}, {wide});
        all.add(images.titled("space to batch" + by), space_to_batch(x, y), {wide}, {many});
        all.add(images.titled("space to batch" + by), space_to_batch_by_tensors(), {wide, block, paddings({0})},
                {many});
        all.add(images.titled("space to batch padded" + by), space_to_batch(x, y, {1, 2}, {3, 1}),
                {images(19 * columns - 4, 3 * rows - 3, 3, 2)}, {many});
    }
}

void add_modelled_blocks(Catalogue& all, const Images& images) {
    const Operand deep = images(16, 4, 32);
    const Operand wide = images(32, 8, 8);
    const Operand many = images(16, 4, 8, 4);
    all.add_modelled(images.titled("depth to space"), unary<NEDepthToSpaceLayer>(2), {deep});
    all.add_modelled(images.titled("space to depth"), unary<NESpaceToDepthLayer>(2), {wide}, {deep});
    all.add_modelled(images.titled("reorg"), unary<NEReorgLayer>(2), {wide});
    all.add_modelled(images.titled("batch to space"), batch_to_space(2, 2), {many});
    all.add_modelled(images.titled("space to batch"), space_to_batch(2, 2), {wide}, {many});
    all.add_modelled(images.titled("space to batch padded"), space_to_batch(2, 2, {1, 1}, {1, 1}), {images(30, 6, 8)},
                     {many});
    all.add_modelled(images.titled("channel shuffle"), unary<NEChannelShuffleLayer>(2U), {deep});
}

void add_block_defects(Catalogue& all) {
    // With this many channels, ACL's reads stay inside the input.
    std::vector<double> by_place;
    for (const double place : counting(4)) {
        by_place.insert(by_place.end(), 8, place);
    }
    all.add("space to depth", unary<NESpaceToDepthLayer>(2), {u8.shaped({2U, 2U, 8U}).repeating(counting(4))},
            {inferred})
        .differs("Space to depth's inferred shape", by_place);

    const Operand pair = list_of(u8, {5, 6});
    all.add("space to batch padded", space_to_batch_by_tensors(), {pair, list_of(s32, {2, 1}), paddings({1, 1, 1, 0})},
            {u8.shaped({2U, 2U, 1U, 2U})})
        .differs("Space to batch with a tensor of paddings", {0, 0, 0, 6, 0, 0, 5, 0});
    all.add("space to batch padded", space_to_batch(2, 1, {1, 1}, {1, 0}), {pair}, {inferred})
        .differs("Space to batch into an output with no shape", {0, 0, 0, 6, 0, 0, 5, 0});

    // ACL writes one channel past the last, so the output has room there.
    const Configure shuffle = [](const Tensors& t) {
        t[1]->info()->extend_padding(PaddingSize(0, 2, 0, 0));
        return configured<NEChannelShuffleLayer>(t[0], t[1], 2U);
    };
    std::vector<double> dealt;
    for (const double channel : counting(41)) {
        dealt.insert(dealt.end(), {channel, channel + 41});
    }
    const Operand pixels = Images{u8, DataLayout::NHWC}(2, 2, 82);
    all.add("channel shuffle of 41 in a group", shuffle, {pixels.repeating(counting(82))}, {pixels})
        .differs("Channel shuffle of some group sizes", dealt);
}

} // namespace

void add_blocks(Catalogue& all) {
    for (const DataLayout layout : {DataLayout::NCHW, DataLayout::NHWC}) {
        for (const Operand& type : {u8, qa8, s16, f32}) {
            add_depth_blocks(all, {type, layout});
            add_batch_blocks(all, {type, layout});
        }
        add_modelled_blocks(all, {f32, layout});
    }
    add_block_defects(all);
}

} // namespace differential
