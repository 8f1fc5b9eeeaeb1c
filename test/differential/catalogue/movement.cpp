// Functions that move every element once: permute, transpose, copy and reshape.

#include "../catalogue.hpp"

#include <algorithm>
#include <array>

namespace differential {
namespace {

void add_permutations(Catalogue& all) {
    std::array<unsigned, 4> axes{0, 1, 2, 3};
    do {
        const Configure permute = unary<NEPermute>(PermutationVector(axes[0], axes[1], axes[2], axes[3]));
        const std::string title = "permute " + std::to_string(axes[0]) + std::to_string(axes[1]) +
                                  std::to_string(axes[2]) + std::to_string(axes[3]);
        for (const Operand& type : each_size) {
            all.add(title, permute, {type}, {inferred}).shaped({19U, 5U, 18U, 2U});
        }
    } while (std::next_permutation(axes.begin(), axes.end())); // NOLINT(modernize-use-ranges): also built as C++17

    for (const Operand& type : {u8, qa8, s16, f16, f32}) {
        all.add("permute to planes", unary<NEPermute>(PermutationVector(1U, 2U, 0U)), {type}, {inferred})
            .shaped({3U, 79U, 6U});
        all.add("permute to pixels", unary<NEPermute>(PermutationVector(2U, 0U, 1U)), {type}, {inferred});
    }

    all.add("permute rank 5", unary<NEPermute>(PermutationVector(1U, 2U, 0U)), {u8}, {inferred})
        .shaped({3U, 5U, 4U, 2U, 2U});

    const Configure transpose = unary<NEPermute>(PermutationVector(1U, 0U));
    const std::vector<double> twelve = counting(12);
    const std::vector<double> transposed{0, 3, 1, 4, 2, 5, 6, 9, 7, 10, 8, 11};

    all.add("permute", transpose, {Operand(DataType::U64).repeating(twelve)}, {inferred})
        .shaped({3U, 2U, 2U})
        .differs("Permute of rank 5 or 6, or of 8-byte elements", transposed);
    all.add("permute a column", transpose, {u8.repeating({1, 2, 3})}, {inferred})
        .shaped({1U, 3U})
        .differs("Permute's inferred shape", {1, 2, 3});
}

void add_transposes(Catalogue& all) {
    const Configure transpose = unary<NETranspose>();
    for (const Operand& type : {u8, qa8, s16, f32}) {
        all.add("transpose", transpose, {type}, {inferred}).shaped({79U, 37U});
        all.add("transpose a batch", transpose, {type}, {inferred}).shaped({19U, 21U, 3U, 2U});
        all.add("transpose a row", transpose, {type}, {inferred}).shaped(TensorShape(79U));
    }
    all.add_modelled("transpose", transpose, {u8.shaped({128U, 96U})});
    all.add_modelled("transpose", transpose, {s16.shaped({96U, 64U})});
    all.add_modelled("transpose", transpose, {f32.shaped({64U, 48U})});
}

/// Gives the input and the output unlike gaps between their rows.
Configure between_padded(const Configure& configure) {
    return [=](const Tensors& t) {
        t[0]->info()->extend_padding(PaddingSize(1, 5, 0, 2));
        t[1]->info()->extend_padding(PaddingSize(0, 3, 2, 0));
        return configure(t);
    };
}

void add_copies(Catalogue& all) {
    const Configure copy = unary<NECopy>();
    const Configure reshape = unary<NEReshapeLayer>();
    for (const Operand& type : {u8, qa8, s16, f32}) {
        all.add("copy", copy, {type}, {inferred});
        all.add("copy padded", between_padded(copy), {type}, {type});
        all.add("reshape", reshape, {type}, {type.shaped({9U, 79U, 2U})});
        all.add("reshape to a row", reshape, {type}, {type.shaped(TensorShape(79U * 18U))});
        all.add("reshape padded", between_padded(reshape), {type}, {type.shaped({9U, 79U, 2U})});
    }
    const Operand matrix = f32.shaped({96U, 24U});
    all.add_modelled("copy", copy, {u8.shaped({320U, 48U})});
    all.add_modelled("reshape", reshape, {matrix}, {f32.shaped({64U, 36U})});
    all.add_modelled("reshape padded", between_padded(reshape), {matrix}, {f32.shaped({64U, 36U})});
}

} // namespace

void add_movement(Catalogue& all) {
    add_permutations(all);
    add_transposes(all);
    add_copies(all);
}

} // namespace differential
