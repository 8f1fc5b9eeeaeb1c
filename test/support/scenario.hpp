#pragma once

#include "call.hpp"

// Checks any kernel against a formula of positions. Positions and extents always have six axes.
namespace test::scenario {

Indices extents_of(const weft::ITensorInfo& info);
Index count_of(const Indices& extents);
weft::TensorInfo resized(const weft::TensorInfo& model, const Indices& extents);
weft::TensorInfo with_strides(const weft::TensorInfo& model, const weft::Strides& strides, std::size_t bytes);
/// Of any element and layout tag, and at most `most` elements.
weft::TensorInfo random_model(Random& random, Index most);
weft::TensorInfo bytes_of(const weft::TensorShape& shape);

/// An input's description and, if the kernel reads indices from it, its 32-bit values.
struct Source {
    Source(weft::TensorInfo description, Indices contents = {});

    weft::TensorInfo info;
    Indices values;
};

using Sources = std::vector<Source>;

Source list_of(const Indices& values, weft::DataType type = weft::DataType::S32);

/// A tensor between guard pages whose memory and strides can change.
class MovableTensor : public weft::ITensor {
public:
    MovableTensor(Random& random, Source source, Layouts layouts);

    /// New random bytes too, unless the source has values.
    void relocate(Random& random, Layouts layouts);
    const Array& array() const { return *array_; }

    using ITensor::info;
    weft::ITensorInfo* info() const override { return &info_; }
    std::uint8_t* buffer() const override { return reinterpret_cast<std::uint8_t*>(array_->bytes().data()); }

private:
    Source source_;
    mutable weft::TensorInfo info_;
    std::unique_ptr<Array> array_;
};

using Tensors = std::vector<std::unique_ptr<MovableTensor>>;

/// Writes the bytes of the output's element at a position.
using Reference = std::function<void(const Tensors& inputs, const Indices& at, std::byte* element)>;

/// `locate` turns a position in the output into one in an input, and says which input. If it says `no_input`, the
/// element is the start of `filler`.
Reference copying(const std::function<Index(Indices&)>& locate, const std::vector<std::byte>& filler = {});
inline constexpr Index no_input = -1;
/// The offset in every channel.
std::vector<std::byte> zero_of(const weft::TensorInfo& info);

enum class OutputShape {
    inferred, ///< An empty output is filled in, and any other shape is refused.
    checked,  ///< Only the latter.
    given,    ///< The caller chooses.
};

struct Scenario {
    Call call;
    Sources inputs;
    weft::TensorInfo output;
    Reference reference;
    OutputShape shape = OutputShape::inferred;
};

/// Draws a scenario with the model's element and layout tag, and about its shape.
using Generator = Scenario (*)(Random& random, const weft::TensorInfo& model);

/// On random models, strides and windows, in both forms, a run writes the reference's values in its window, writes
/// nothing else and allocates nothing; so does a second run with new strides. Outputs are inferred. Null, empty,
/// mismatched and overlapping tensors are refused.
void sweep(Generator generate, std::uint64_t seeds = 150);
/// A whole run is right.
void check_whole(const Scenario& scenario);
/// The same through a scheduler, with an output of over 3 MB.
void check_on_two_threads(Generator generate);

/// Whether `validate` and both forms of `configure` give one message, with the kernel's name and the words, and leave
/// the output's description alone.
bool refuses(const Call& call, const Sources& inputs, const weft::TensorInfo& output = {}, Words words = {});
/// Whether the kernel is configured, but a run throws such a message and writes nothing.
bool run_refuses(const Call& call, const Sources& inputs, const weft::TensorInfo& output, Words words = {});

/// Configures, allocates and runs.
weft::Tensor result_of(const Call& call, const std::vector<const weft::ITensor*>& inputs,
                       const weft::TensorInfo& output = {});
/// A dense tensor of random bytes.
weft::Tensor noise(const weft::TensorInfo& info);
/// Dense tensors' shapes and bytes.
bool are_equal(const weft::ITensor& actual, const weft::ITensor& expected);

} // namespace test::scenario
