#pragma once

#include "signature.hpp"

// What an element-wise kernel accepts, infers and refuses.
namespace test {

/// An empty `b` stands for none.
struct Infos {
    weft::TensorInfo a;
    weft::TensorInfo b;
    weft::TensorInfo output;
};

/// Whether `validate` refuses with a message that names the kernel and has all the words, and both forms of `configure`
/// throw that message and change nothing.
bool refuses(const Call& subject, const Infos& infos, Words words);
bool refuses(const Call& subject, const Signature& signature, Words words);
bool accepts(const Call& subject, const Signature& signature);

/// The output after `configure`.
weft::TensorInfo configured_output(const Call& subject, const Infos& infos);

/// What messages call the tensors.
struct Names {
    const char* a;
    const char* b;
    const char* output = "output";
};

Names usual_names(const Signature& signature);

/// These types are accepted. Any that differ from them in one place are refused, with a message that lists them.
void check_types(const Call& subject, const Signatures& supported);
/// An empty output gets the broadcast shape, the first type listed for its inputs, and the first input's quantisation.
/// One that has only a type keeps it.
void check_inference(const Call& subject, const Signatures& supported);
/// Null tensors, empty inputs, and the wrong shapes or channels are refused.
void check_bad_tensors(const Call& subject, const Signature& signature, const Names& names);
/// Each quantised tensor needs a finite scale above 0, and an offset within the limits.
void check_bad_quantization(const Call& subject, const Signature& signature);

/// All four.
void check_validation(const Call& subject, const Signatures& supported);

} // namespace test
