#pragma once

#include "peers.hpp"

#ifdef WITH_ONEDNN
#include <dnnl.hpp>

#define ONEDNN(...) __VA_ARGS__

// oneDNN's layers, on weft's dense tensors.
namespace bench::onednn {

using Tag = dnnl::memory::format_tag;
using Description = dnnl::memory::desc;
using Arguments = std::unordered_map<int, dnnl::memory>;
inline constexpr auto inference = dnnl::prop_kind::forward_inference;

inline const dnnl::engine& engine() {
    static const dnnl::engine cpu(dnnl::engine::kind::cpu, 0);
    return cpu;
}

inline dnnl::memory::data_type type_of(const weft::ITensor& tensor) {
    using enum dnnl::memory::data_type;
    switch (tensor.info()->data_type()) {
    case weft::DataType::F32: return f32;
    case weft::DataType::S32: return s32;
    case weft::DataType::QASYMM8: return u8;
    default: return s8;
    }
}

inline dnnl::memory memory_of(const weft::ITensor& tensor, const dnnl::memory::dims& sizes, Tag tag) {
    return {{sizes, type_of(tensor), tag}, engine(), tensor.buffer()};
}

/// Of an NHWC tensor.
inline dnnl::memory image_of(const weft::ITensor& tensor) {
    const auto size = [&](std::size_t axis) { return static_cast<Index>(tensor.info()->dimension(axis)); };
    return memory_of(tensor, {1, size(0), size(2), size(1)}, Tag::nhwc);
}

inline Peer peer_of(const dnnl::primitive& primitive, const Arguments& arguments) {
    return {"oneDNN", [=, stream = dnnl::stream(engine())] { primitive.execute(stream, arguments); }};
}

/// A copy in the order that a layer wants.
inline dnnl::memory reordered(dnnl::memory given, const Description& wanted) {
    dnnl::memory result(wanted, engine());
    dnnl::stream stream(engine());
    dnnl::reorder(given, result).execute(stream, given, result);
    return result;
}

} // namespace bench::onednn
#else
#define ONEDNN(...) bench::Peer()
#endif
