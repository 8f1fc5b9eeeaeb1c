// Pooling and unpooling.

#include "../layers.hpp"

namespace differential {
namespace {

constexpr DataLayout planes = DataLayout::NCHW;
const PadStrideInfo by_twos(2, 2, 0, 0);

Configure pooling(PoolingType type, unsigned side, DataLayout layout, const PadStrideInfo& steps,
                  bool excludes_padding = true) {
    return unary<NEPoolingLayer>(PoolingLayerInfo(type, side, layout, steps, excludes_padding));
}

Configure with_indices(const PadStrideInfo& steps, DataLayout layout) {
    return [=](const Tensors& t) {
        return configured<NEPoolingLayer>(t[0], t[1], PoolingLayerInfo(PoolingType::MAX, 2, layout, steps), t[2]);
    };
}

Configure unpooling(DataLayout layout) {
    return binary<NEMaxUnpoolingLayer>(PoolingLayerInfo(PoolingType::MAX, 2, layout, by_twos));
}

void add_of_type(Catalogue& all, const Operand& type, DataLayout layout) {
    const auto add = [&](const char* title, const Configure& configure, unsigned side, unsigned result) -> Case& {
        return all
            .add_modelled(std::string("layer ") + title + name_of(layout), configure,
                          {image_of(type, layout, 32, side, side)}, {image_of(type, layout, 32, result, result)})
            .modelled(type.type != DataType::QASYMM8_SIGNED);
    };
    const auto averaged = [&](Case& which) -> Case& {
        return type.type == DataType::F32 ? summed(which) : which.within("Quantised average", one_code(1));
    };
    add("maximum 2x2", pooling(PoolingType::MAX, 2, layout, by_twos), 20, 10);
    add("maximum 3x3 by 2s", pooling(PoolingType::MAX, 3, layout, PadStrideInfo(2, 2, 1, 1)), 20, 10);
    averaged(add("average 3x3", pooling(PoolingType::AVG, 3, layout, PadStrideInfo(1, 1, 1, 1)), 12, 12));
    averaged(add("global average", unary<NEPoolingLayer>(PoolingLayerInfo(PoolingType::AVG, layout)), 7, 1));
    if (type.type == DataType::F32) {
        const PadStrideInfo rounding_up(2, 2, 1, 1, DimensionRoundingType::CEIL);
        averaged(add("average with padding", pooling(PoolingType::AVG, 3, layout, rounding_up, false), 12, 7))
            .modelled(false);
        add("L2 pooling", pooling(PoolingType::L2, 3, layout, by_twos), 13, 6).approximated(0, 1e-5);
        all.add_modelled("layer maximum with indices" + name_of(layout), with_indices(by_twos, layout),
                         {image_of(type, layout, 32, 12, 12)},
                         {image_of(type, layout, 32, 6, 6), image_of(u32, layout, 32, 6, 6)});
    }
}

void add_defects(Catalogue& all) {
    const Operand square = matrix_of(f32, 2, 2);
    all.add("average of codes", pooling(PoolingType::AVG, 2, planes, by_twos),
            {matrix_of(qa8, 32, 2).repeating({1, 2, 2, 2, 2, 2, 2, 1})}, {matrix_of(qa8, 16)})
        .differs("Quantised average", {2});
    all.add("average of negative codes", pooling(PoolingType::AVG, 2, DataLayout::NHWC, by_twos),
            {image_of(qa8s.repeating({-3}), DataLayout::NHWC, 16, 2, 2)}, {image_of(qa8s, DataLayout::NHWC, 16, 1, 1)})
        .differs("Quantised average", {-3});
    const Operand forty = qa8.quantized({1, 100}).repeating({40});
    all.add("average of codes that rounds up",
            pooling(PoolingType::AVG, 2, planes, PadStrideInfo(2, 2, 0, 0, DimensionRoundingType::CEIL), false),
            {matrix_of(forty, 3, 2)}, {matrix_of(forty, 2)})
        .differs("Quantised average", {40});
    all.add("maximum to another quantisation", pooling(PoolingType::MAX, 2, DataLayout::NHWC, by_twos),
            {image_of(qa8.quantized({1, 3}).repeating({4}), DataLayout::NHWC, 16, 2, 2)},
            {image_of(qa8.quantized({4, 10}), DataLayout::NHWC, 16, 1, 1)})
        .differs("Requantising", {10});
    all.add("maximum of minus infinity", pooling(PoolingType::MAX, 2, DataLayout::NHWC, by_twos),
            {image_of(f32.repeating({-infinity}), DataLayout::NHWC, 4, 2, 2)},
            {image_of(f32, DataLayout::NHWC, 4, 1, 1)})
        .differs("Maximum of -∞", {-infinity});
    all.add("indices with padding", with_indices(PadStrideInfo(2, 2, 1, 1), planes), {square.repeating({1, 2, 3, 4})},
            {square, matrix_of(u32, 2, 2)})
        .differs("Indices with padding", {0, 1, 2, 3});
    all.add("unpooling of codes", unpooling(planes), {matrix_of(forty, 2), matrix_of(u32, 2).repeating({0, 7})},
            {matrix_of(forty, 4, 2)})
        .differs("Quantised unpooling", {40, 100, 100, 100, 100, 100, 100, 40});
}

} // namespace

void add_pooling(Catalogue& all) {
    for (const DataLayout layout : both_layouts) {
        for (const Operand& type : {f32, qa8, qa8s}) {
            add_of_type(all, type, layout);
        }
        std::vector<double> places = counting(std::size_t{8} * 6 * 6);
        for (double& place : places) {
            place = 4 * place + 1;
        }
        all.add_modelled("layer unpooling" + name_of(layout), unpooling(layout),
                         {image_of(f32, layout, 8, 6, 6), image_of(u32, layout, 8, 6, 6).repeating(places)},
                         {image_of(f32, layout, 8, 12, 12)});
    }
    add_defects(all);
}

} // namespace differential
