#pragma once

#include <weft/kernels/kernel_taking.hpp>
#include <weft/runtime/activation_info.hpp>
#include <weft/runtime/options.hpp>

// The element-wise kernels that are nothing but a table of types.
//
// In all element-wise kernels an input may be the output, and where there are two inputs either broadcasts. An output
// without a type gets the first that the kernel lists for its inputs, and one without a shape or quantisation gets the
// inputs'. The *numbers* are the integers of 8, 16 and 32 bits, and the *floats*: F32, and F16 and BFLOAT16, which are
// computed through it. A quantised result is that of the real values, quantised with halves away from zero.
namespace weft::detail {

struct MapTable;
using MapTables = PerIsa<MapTable>;

MapChoice prepare_unary(const MapTables& table, const ITensorInfo* input, const ITensorInfo* output);
MapChoice prepare_binary(const MapTables& table, const ITensorInfo* input1, const ITensorInfo* input2,
                         const ITensorInfo* output, const ActivationLayerInfo& activation);

template <KernelName Name, const MapTables& Table>
struct UnaryKernel : KernelTaking<UnaryKernel<Name, Table>, Input, Output> {
    static constexpr const char* kernel_name = Name.letters.data();
    static MapChoice prepare(const ITensorInfo* input, const ITensorInfo* output) {
        return prepare_unary(Table, input, output);
    }
};

/// `activation` is ACL's argument, which ACL ignores. An enabled one is refused.
template <KernelName Name, const MapTables& Table>
struct BinaryKernel : KernelTaking<BinaryKernel<Name, Table>, Input, Input, Output, ActivationLayerInfo> {
    static constexpr const char* kernel_name = Name.letters.data();
    static MapChoice prepare(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                             const ActivationLayerInfo& activation = {}) {
        return prepare_binary(Table, input1, input2, output, activation);
    }
};

} // namespace weft::detail
