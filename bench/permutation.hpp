#pragma once

#include "harness.hpp"

namespace bench {

/// A permutation of a dense array, axis 0 first: output axis i is input axis order[i].
struct PermutationCase {
    std::vector<Index> extents;
    std::vector<std::size_t> order;

    Index count() const {
        Index product = 1;
        for (const Index extent : extents) {
            product *= extent;
        }
        return product;
    }

    /// The index formula, as a plain loop nest over the output.
    template <class T>
    void loop(T* __restrict to, const T* __restrict from) const {
        std::array<Index, 6> extent{1, 1, 1, 1, 1, 1};
        std::array<Index, 6> stride{};
        for (std::size_t axis = 0; axis < order.size(); ++axis) {
            extent[axis] = extents[order[axis]];
            stride[axis] =
                PermutationCase{{extents.begin(), extents.begin() + static_cast<Index>(order[axis])}, {}}.count();
        }
        loop_from<5>(to, from, extent, stride);
    }

private:
    template <std::size_t Axis, class T>
    static void loop_from(T* __restrict& to, const T* __restrict from, const std::array<Index, 6>& extent,
                          const std::array<Index, 6>& stride) {
        const Index length = extent[Axis];
        const Index step = stride[Axis];
        if constexpr (Axis == 0) {
            T* const row = std::exchange(to, to + length);
            for (Index i = 0; i < length; ++i) {
                row[i] = from[i * step];
            }
        } else {
            for (Index i = 0; i < length; ++i) {
                loop_from<Axis - 1>(to, from + i * step, extent, stride);
            }
        }
    }
};

/// A PermuteKernel with its buffers.
template <class T>
struct PermuteJob {
    explicit PermuteJob(const PermutationCase& permutation)
        : from(permutation.count() * Index{sizeof(T)}, content_for<T>), to(permutation.count() * Index{sizeof(T)}) {
        weft::TensorShape shape;
        weft::PermutationVector perm;
        for (std::size_t axis = 0; axis < permutation.order.size(); ++axis) {
            shape.set(axis, static_cast<std::size_t>(permutation.extents[axis]));
            perm.set(axis, permutation.order[axis]);
        }
        input = borrow(from.data<T>(), shape);
        kernel.configure(&input, &output, perm);
        output.allocator()->import_memory(to.data()).throw_if_error();
    }

    Buffer from;
    Buffer to;
    weft::Tensor input;
    weft::Tensor output;
    weft::PermuteKernel kernel;
};

} // namespace bench
