#include "operators.hpp"

namespace runner {
namespace {

Value list_of(const Dims& numbers) { return Value::constant(numbers, {std::ssize(numbers)}); }

/// Where a Slice or a Shape puts an index of an axis.
Index clamped(Index index, Index size, Index low, Index high) {
    return std::clamp(index < 0 ? index + size : index, low, std::max(low, high));
}

Values constant(Program& /*p*/, Node& node) {
    if (node.proto.attribute_size() != 1) {
        fail("it has ", node.proto.attribute_size(), " attributes; wanted one value");
    }
    if (const onnx::AttributeProto* const given = node.attribute("value")) {
        return {value_of(given->t())};
    }
    if (const onnx::AttributeProto* const given = node.attribute("value_floats")) {
        return {Value::constant<float>({given->floats().begin(), given->floats().end()}, {given->floats_size()})};
    }
    if (node.attribute("value_int") != nullptr) {
        return {Value::scalar(node.integer("value_int", 0))};
    }
    return {node.attribute("value_float") == nullptr ? list_of(node.integers("value_ints"))
                                                     : Value::scalar(node.real("value_float", 0))};
}

Values constant_of_shape(Program& p, Node& node) {
    const onnx::AttributeProto* const given = node.attribute("value");
    return {p.reshaped(given == nullptr ? Value::scalar(0.0F) : value_of(given->t()), {})
                .expanded(p.read<Index>(node.input(0)))};
}

Values shape(Program& /*p*/, Node& node) {
    const Value x = node.input(0);
    const Index start = clamped(node.integer("start", 0), x.rank(), 0, x.rank());
    return {list_of({x.shape.begin() + start,
                     x.shape.begin() + clamped(node.integer("end", x.rank()), x.rank(), start, x.rank())})};
}

Values reshape(Program& p, Node& node) {
    const Value x = node.input(0);
    Dims sizes = node.integers("shape", {}, 1);
    const bool copies_zeros = node.integer("allowzero", 0) == 0;
    for (Index k = 0; k < std::ssize(sizes); ++k) {
        at(sizes, k) = copies_zeros && at(sizes, k) == 0 ? x.size(k) : at(sizes, k);
    }
    if (const auto open = std::ranges::find(sizes, -1); open != sizes.end()) {
        *open = 1;
        *open = x.count() / std::max<Index>(product_of(sizes), 1);
    }
    return {p.reshaped(x, sizes)};
}

Values flatten(Program& p, Node& node) {
    const Value x = node.input(0);
    const Index axis = node.integer("axis", 1);
    const auto cut = static_cast<std::size_t>(axis == x.rank() ? axis : x.axis(axis));
    return {p.reshaped(x, {product_of(std::span(x.shape).first(cut)), product_of(std::span(x.shape).subspan(cut))})};
}

Values squeeze(Program& p, Node& node) {
    Dims sizes = node.input(0).shape;
    const Dims axes = node.integers("axes", {}, 1);
    std::ranges::for_each(axes, [&](Index axis) { at(sizes, axis) = -1; });
    std::erase(sizes, axes.empty() ? 1 : -1);
    return {p.reshaped(node.input(0), sizes)};
}

Values unsqueeze(Program& p, Node& node) {
    const Value x = node.input(0);
    const Dims axes = node.integers("axes", {}, 1);
    Dims sizes(x.shape.size() + axes.size(), -1);
    std::ranges::for_each(axes, [&](Index axis) { at(sizes, axis) = 1; });
    for (Index k = 0; Index & size : sizes) {
        size = size == 1 ? 1 : x.size(k++);
    }
    return {p.reshaped(x, sizes)};
}

Values transpose(Program& /*p*/, Node& node) {
    Dims backwards = counting(node.input(0).rank());
    std::ranges::reverse(backwards);
    return {node.input(0).permuted(node.integers("perm", backwards))};
}

Values slice(Program& p, Node& node) {
    Value x = node.input(0);
    const Dims starts = node.integers("starts", {}, 1);
    const Dims ends = node.integers("ends", {}, 2);
    const Dims axes = node.integers("axes", counting(std::ssize(starts)), 3);
    const Dims steps = node.integers("steps", Dims(starts.size(), 1), 4);
    for (Index k = 0; k < std::ssize(starts); ++k) {
        const Index size = x.size(at(axes, k));
        const Index step = std::clamp(at(steps, k), -size - 1, size + 1);
        if (step == 0) {
            fail("a step is 0");
        }
        const Index back = step < 0 ? 1 : 0;
        const Index start = clamped(at(starts, k), size, 0, size - back);
        const Index end = clamped(at(ends, k), size, -back, size - back);
        const Index length = size == 0 ? 0 : std::max<Index>((end - start + step + 2 * back - 1) / step, 0);
        x = x.sliced(at(axes, k), start + back * std::max<Index>(length - 1, 0) * step, length, std::abs(step));
        x = step < 0 ? p.reversed(x, at(axes, k)) : x;
    }
    return {x};
}

Values split(Program& /*p*/, Node& node) {
    const Value x = node.input(0);
    const Index axis = node.integer("axis", 0);
    const Index count = std::max(node.proto.output_size(), 1);
    Dims equal(static_cast<std::size_t>(count), (x.size(axis) + count - 1) / count);
    equal.back() = x.size(axis) - (count - 1) * equal[0];
    node.ignore({"num_outputs"});
    Values parts;
    Index start = 0;
    for (const Index length : node.integers("split", equal, 1)) {
        parts.push_back(x.sliced(axis, start, length));
        start += length;
    }
    if (start != x.size(axis)) {
        fail("the parts have ", start, " elements; wanted the axis's ", x.size(axis));
    }
    return parts;
}

Values concat(Program& p, Node& node) {
    const Values parts = node.all_inputs();
    const Index axis = parts[0].weft_axis(node.integer("axis", 1));
    return {parts.size() == 1 ? parts[0] : p.call<weft::ConcatenateKernel>(parts, out, axis)};
}

Values gather(Program& p, Node& node) {
    const Value x = node.input(0);
    const Value indices = node.input(1);
    const Index axis = x.axis(node.integer("axis", 0));
    Dims sizes = x.shape;
    sizes.insert(sizes.erase(sizes.begin() + axis), indices.shape.begin(), indices.shape.end());
    return {p.reshaped(p.call<weft::GatherKernel>(x, p.reshaped(indices, {indices.count()}), dense_out,
                                                  static_cast<int>(x.weft_axis(axis))),
                       sizes)};
}

Values pad(Program& p, Node& node) {
    using enum weft::PaddingMode;
    Value x = node.input(0);
    const Dims pads = node.integers("pads", {}, 1);
    Dims before(x.shape.size());
    Dims after = before;
    const Dims axes = node.integers("axes", counting(x.rank()), 3);
    for (Index k = 0; const Index axis : axes) {
        const Index near = std::max(at(pads, k), -x.size(axis));
        const Index far = std::max(at(pads, k++ + std::ssize(axes)), -x.size(axis));
        x = x.sliced(axis, std::max<Index>(-near, 0),
                     x.size(axis) + std::min<Index>(near, 0) + std::min<Index>(far, 0));
        at(before, axis) = std::max<Index>(near, 0);
        at(after, axis) = std::max<Index>(far, 0);
    }
    const std::optional<Value> filler =
        node.attribute("value") == nullptr ? node.optional(2) : number_like(p, x, node.real("value", 0));
    return {padded(p, x, before, after, filler,
                   node.choice<weft::PaddingMode>(
                       "mode", "constant", {{"constant", CONSTANT}, {"reflect", REFLECT}, {"edge", REPLICATE}}))};
}

Values tile(Program& p, Node& node) {
    Value x = node.input(0);
    const Dims repeats = p.read<Index>(node.input(1));
    weft::Multiples multiples(std::max<std::size_t>(x.shape.size(), 1), 1);
    for (Index axis = 0; axis < x.rank(); ++axis) {
        x = at(repeats, axis) == 0 ? x.sliced(axis, 0, 0) : x;
        at(multiples, x.weft_axis(axis)) = std::max(as_unsigned(at(repeats, axis)), 1U);
    }
    return {p.call<weft::TileKernel>(x, out, multiples)};
}

template <class Kernel>
Values move_blocks(Program& p, Node& node) {
    using enum weft::BlockOrder;
    const auto order = node.choice<weft::BlockOrder>("mode", "DCR", {{"DCR", channel_first}, {"CRD", block_first}});
    const auto side = static_cast<std::int32_t>(as_unsigned(node.integer("blocksize", 0)));
    return {p.call<Kernel>(node.input(0).as_pixels(), dense_out, side, order).as_planes()};
}

Values dropout(Program& /*p*/, Node& node) {
    node.ignore({"seed", "is_test"});
    const float ratio = node.real("ratio", 0.5F, 1);
    if (node.real("training_mode", 0, 2) != 0 && ratio != 0) {
        fail("dropping at random is not supported");
    }
    return {node.input(0), Value::scalar<std::uint8_t>(1).as(boolean).expanded(node.input(0).shape)};
}

} // namespace

Value padded(Program& p, const Value& value, const Dims& before, const Dims& after, const std::optional<Value>& filler,
             weft::PaddingMode mode) {
    weft::PaddingList margins;
    for (Index axis = value.rank() - 1; axis >= 0; --axis) {
        margins.emplace_back(as_unsigned(at(before, axis)), as_unsigned(at(after, axis)));
    }
    weft::PixelValue element;
    if (filler && filler->count() > 0) {
        if (weft::data_size_from_type(filler->type) != weft::data_size_from_type(value.type) ||
            (filler->type != value.type && value.quantization.empty())) {
            fail("the padding has type ", to_string(filler->type), "; wanted ", to_string(value.type));
        }
        p.depends_on_data = p.depends_on_data || !filler->is_constant;
        std::memcpy(&element.value.u64, filler->first.get(), weft::data_size_from_type(filler->type));
    }
    return p.call<weft::PadKernel>(value, out, margins, element, mode);
}

Operators movement_operators() {
    return {
        {"Concat", concat},
        {"Constant", constant},
        {"ConstantOfShape", constant_of_shape},
        {"DepthToSpace", move_blocks<weft::DepthToSpaceKernel>},
        {"Dropout", dropout},
        {"Expand",
         [](Program& p, Node& node) -> Values { return {node.input(0).expanded(p.read<Index>(node.input(1)))}; }},
        {"Flatten", flatten},
        {"Gather", gather},
        {"Identity", [](Program& /*p*/, Node& node) -> Values { return {node.input(0)}; }},
        {"Pad", pad},
        {"Reshape", reshape},
        {"Shape", shape},
        {"Size", [](Program& /*p*/, Node& node) -> Values { return {Value::scalar(node.input(0).count())}; }},
        {"Slice", slice},
        {"SpaceToDepth", move_blocks<weft::SpaceToDepthKernel>},
        {"Split", split},
        {"Squeeze", squeeze},
        {"Tile", tile},
        {"Transpose", transpose},
        {"Unsqueeze", unsqueeze},
    };
}

} // namespace runner
