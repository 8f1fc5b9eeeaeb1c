#include "windows.hpp"

namespace runner {
namespace {

using weft::DataLayout;
using weft::PoolingType;

weft::PoolingLayerInfo pooling_of(Node& node, PoolingType type, const Window& y, const Window& x) {
    weft::PoolingLayerInfo info(type, both(y, x, &Window::size), DataLayout::UNKNOWN,
                                pad_stride_of(y, x, node.integer("ceil_mode", 0) != 0),
                                node.integer("count_include_pad", 0) == 0);
    info.dilation = both(y, x, &Window::dilation);
    return info;
}

/// One image of planes, in which weft's indices are ONNX's.
Value as_one_image(Program& p, const Value& x) {
    return p.reshaped(x, {1, x.size(0) * x.size(1), x.size(2), x.size(3)});
}

Value as_batch_of(Program& p, const Value& image, const Value& given) {
    return at_rank_of(p, p.reshaped(image, {given.size(0), given.size(1), image.size(2), image.size(3)}), given);
}

Values pool_with_indices(Program& p, Node& node, const Value& x, const std::vector<Window>& windows) {
    const bool by_columns = node.integer("storage_order", 0) != 0;
    const Dims order = by_columns ? Dims{0, 1, 3, 2} : Dims{0, 1, 2, 3};
    const auto info = pooling_of(node, PoolingType::MAX, windows[by_columns ? 1 : 0], windows[by_columns ? 0 : 1]);
    const Values found =
        p.call_all<weft::PoolingKernel>(as_one_image(p, with_rows(p, x)).permuted(order), dense_out, info, dense_out);
    return {as_batch_of(p, found[0].permuted(order), x),
            as_batch_of(p, p.cast(found[1], DataType::S64).permuted(order), x)};
}

template <PoolingType Type>
Values pool(Program& p, Node& node) {
    const Value given = node.input(0);
    const Value x = given.type == DataType::U8 || given.type == DataType::S8 ? as_codes(given) : given;
    const auto windows = windows_of(node, x, node.integers("kernel_shape"));
    const auto over = [&](const Value& image, const Window& down, const Window& across) {
        return p.call<weft::PoolingKernel>(image.as_pixels(), dense_out, pooling_of(node, Type, down, across))
            .as_planes();
    };
    node.ignore({"storage_order"});
    Values results;
    if (windows.size() == 3) {
        // First each slice, and then along the depth.
        const Value slices =
            over(p.reshaped(x, {x.size(0), x.size(1) * x.size(2), x.size(3), x.size(4)}), windows[1], windows[2]);
        const Value all = over(p.reshaped(slices, {x.size(0), x.size(1), x.size(2), slices.size(2) * slices.size(3)}),
                               windows[0], {});
        results = {p.reshaped(all, {x.size(0), x.size(1), all.size(2), slices.size(2), slices.size(3)})};
    } else {
        results = node.wants_output(1) ? pool_with_indices(p, node, x, windows)
                                       : Values{at_rank_of(p, over(with_rows(p, x), windows[0], windows[1]), x)};
    }
    results[0] = results[0].as(given.type);
    return results;
}

template <PoolingType Type>
Values pool_globally(Program& p, Node& node) {
    const Value x = node.input(0);
    const Value image =
        x.rank() == 4 ? x
                      : p.reshaped(x, {x.size(0), x.size(1), 1,
                                       product_of(std::span(x.shape).subspan(static_cast<std::size_t>(x.axis(2))))});
    Dims sizes(x.shape.size(), 1);
    std::copy_n(x.shape.begin(), 2, sizes.begin());
    return {p.reshaped(
        p.call<weft::PoolingKernel>(image.as_pixels(), dense_out, weft::PoolingLayerInfo(Type, DataLayout::NHWC)),
        sizes)};
}

Values max_unpool(Program& p, Node& node) {
    const Value x = node.input(0);
    const auto windows = windows_of(node, x, node.integers("kernel_shape"));
    const Value indices =
        as_one_image(p, with_rows(p, p.cast(node.input(1), DataType::U32, weft::ConvertPolicy::WRAP)));
    const Value image = as_batch_of(
        p,
        p.call<weft::MaxUnpoolingKernel>(as_one_image(p, with_rows(p, x)), indices, dense_out,
                                         pooling_of(node, PoolingType::MAX, at(windows, -2), at(windows, -1))),
        x);
    Dims more = node.integers("output_shape", image.shape, 2);
    for (Index k = 0; Index & size : more) {
        size -= image.size(k++);
    }
    return {padded(p, image, Dims(more.size()), more)};
}

} // namespace

Operators pooling_operators() {
    return {
        {"AveragePool", pool<PoolingType::AVG>},
        {"GlobalAveragePool", pool_globally<PoolingType::AVG>},
        {"GlobalMaxPool", pool_globally<PoolingType::MAX>},
        {"MaxPool", pool<PoolingType::MAX>},
        {"MaxUnpool", max_unpool},
    };
}

} // namespace runner
