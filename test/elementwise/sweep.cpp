#include "sweep.hpp"

#include "../support/tensors.hpp"
#include "../support/values.hpp"

#include <sstream>

namespace test {
namespace {

using namespace weft;

/// The inputs, then the output. An input that the kernel does not take has no bytes.
template <class T>
using PerOperand = std::array<T, 3>;
constexpr std::size_t out = 2;

using Bytes = std::vector<std::byte>;
using Rows = PerOperand<Bytes>;

PerOperand<Operand> operands_of(const Signature& signature) { return {signature.a, signature.b, signature.output}; }

/// The operand that varies with the first input, if any: the second input or the accumulator.
std::size_t partner_of(const Sweep& sweep) { return sweep.accumulates ? out : 1; }

/// The same on every run and whichever tests are selected, but not for every kernel.
Random random_for(const Sweep& sweep) {
    std::uint64_t seed = 0;
    for (const char letter : std::string(sweep.subject.name) + sweep.signature.description()) {
        seed = seed * 131 + static_cast<unsigned char>(letter);
    }
    return Random(seed);
}

/// Copies stretches of one row, since drawing each value would take longer than all the rest.
void fill_randomly(Random& random, DataType type, std::span<std::byte> bytes) {
    const std::size_t size = data_size_from_type(type);
    while (!bytes.empty()) {
        const std::vector<std::byte>& row = random_row(type);
        const std::size_t length = std::min(bytes.size(), 61 * size);
        const std::size_t start = random.bits() % ((row.size() - length) / size) * size;
        std::memcpy(bytes.data(), &row[start], length);
        bytes = bytes.subspan(length);
    }
}

Rows random_rows(Random& random, const Signature& signature, std::size_t length) {
    Rows rows;
    for (std::size_t k = 0; const Operand& operand : operands_of(signature)) {
        rows[k].resize(length * operand.size());
        fill_randomly(random, operand.type, rows[k++]);
    }
    return rows;
}

/// Sets number i of the row, counting each channel, to bits_at(i).
void overwrite(Bytes& row, DataType type, const auto& bits_at) {
    const std::size_t size = data_size_from_type(type);
    for (std::size_t i = 0; i * size < row.size(); ++i) {
        const Bits bits = bits_at(i);
        std::memcpy(&row[i * size], &bits, size);
    }
}

void run_dense(const Call& subject, const Signature& signature, const PerOperand<std::byte*>& first, std::size_t length,
               Form form) {
    const PerOperand<Operand> operands = operands_of(signature);
    PerOperand<Tensor> tensors;
    for (std::size_t k = 0; k < tensors.size(); ++k) {
        if (operands[k].exists()) {
            tensors[k].allocator()->init(operands[k].info(TensorShape(length)));
            tensors[k].allocator()->import_memory(first[k]).throw_if_error();
        }
    }
    subject.run({{tensors.data(), signature.b.exists() ? &tensors[1] : nullptr}, &tensors[out]}, form);
}

Bytes output_for(const Call& subject, const Signature& signature, Rows rows) {
    run_dense(subject, signature, {rows[0].data(), rows[1].data(), rows[out].data()},
              rows[out].size() / signature.output.size(), Form::tensors);
    return std::move(rows[out]);
}

/// The numbers of one operand's row, from which a missing operand or channel reads as 0.
class Numbers {
public:
    Numbers(const Operand& operand, const Bytes& row)
        : values_(load_all(operand.type, row)), first_(values_.data()), channels_(row.empty() ? 0 : operand.channels) {}

    double at(std::size_t element, std::size_t channel) const {
        return channel < channels_ ? first_[element * channels_ + channel] : 0;
    }

private:
    std::vector<double> values_;
    const double* first_;
    std::size_t channels_;
};

void report(const Sweep& sweep, const std::string& where, const Point& point, double expected, double actual) {
    std::ostringstream text;
    text.precision(10);
    text << std::string(sweep.subject.name) << " on " << sweep.signature.description() << ", " << where
         << ": a = " << point.a << ", b = " << point.b << ", output before = " << point.before;
    if (sweep.signature.a.channels > 1) {
        text << ", imaginary parts " << point.a_imaginary << " and " << point.b_imaginary;
    }
    text << " gave " << actual << (point.is_imaginary ? "i" : "") << ", not " << expected;
    FAIL_CHECK(text.str());
}

/// `before` holds the operands' elements from before the run, and `after` the output's.
void judge(const Sweep& sweep, const Rows& before, const Bytes& after, const std::string& where) {
    const Operand& output = sweep.signature.output;
    const Numbers a(sweep.signature.a, before[0]);
    const Numbers b(sweep.signature.b, before[1]);
    const Numbers old(output, before[out]);
    const Numbers results(output, after);
    const std::size_t count = after.size() / output.size();
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t channel = 0; channel < output.channels; ++channel) {
            const Point point{a.at(i, 0), b.at(i, 0), old.at(i, channel), a.at(i, 1), b.at(i, 1), channel == 1};
            const double expected = sweep.reference(point);
            const double actual = results.at(i, channel);
            if (!is_same(nearest(output.type, expected), actual) &&
                !(sweep.tolerance && sweep.tolerance(point, expected, actual))) {
                report(sweep, where + ", element " + std::to_string(i), point, expected, actual);
                return;
            }
        }
    }
}

Bytes judged_output_for(const Sweep& sweep, const Rows& rows, const std::string& where) {
    Bytes after = output_for(sweep.subject, sweep.signature, rows);
    judge(sweep, rows, after, where);
    return after;
}

bool hold_same_values(DataType type, std::span<const std::byte> a, const std::byte* b) {
    if (std::memcmp(a.data(), b, a.size()) == 0) {
        return true;
    }
    for (std::size_t at = 0; at < a.size(); at += data_size_from_type(type)) {
        if (!is_same(load(type, &a[at]), load(type, b + at))) {
            return false;
        }
    }
    return true;
}

enum class Variation { plain, a_along_x, b_along_x, into_a, into_b, any_broadcast, count };

PerOperand<Indices> extents_for(Random& random, Variation variation, bool broadcasts, Index most_elements) {
    const Indices whole = random.shape(static_cast<std::size_t>(random.between(1, 6)), most_elements);
    PerOperand<Indices> extents{whole, whole, whole};
    if (!broadcasts || variation == Variation::plain) {
        return extents;
    }
    const std::size_t cut = variation == Variation::a_along_x || variation == Variation::into_b ? 0 : 1;
    if (variation == Variation::a_along_x || variation == Variation::b_along_x) {
        // Long enough for whole registers of the repeated element.
        extents.fill({random.between(33, 80), random.between(1, 4)});
        extents[cut][0] = 1;
        return extents;
    }
    for (std::size_t axis = 0; axis < whole.size(); ++axis) {
        if (random.one_in(3)) {
            extents[variation == Variation::any_broadcast ? random.bits() % 2 : cut][axis] = 1;
        }
    }
    return extents;
}

/// The elements for each place in the box, in a row.
Bytes gather(const Array* array, const Box& box) {
    Bytes row;
    if (array != nullptr) {
        box.for_each([&](const Indices& at) {
            const std::byte* const element = array->address_of(at);
            row.insert(row.end(), element, element + array->element_size());
        });
    }
    return row;
}

void check_layout(const Sweep& sweep, Random& random, Variation variation, Index most_elements) {
    const PerOperand<Operand> operands = operands_of(sweep.signature);
    const PerOperand<Indices> extents = extents_for(random, variation, operands[1].exists(), most_elements);
    PerOperand<std::unique_ptr<ArrayTensor>> tensors;
    std::string where = "layouts";
    for (std::size_t k = 0; k < tensors.size(); ++k) {
        if (operands[k].exists()) {
            tensors[k] = std::make_unique<ArrayTensor>(random, extents[k], operands[k].type, operands[k].channels);
            tensors[k]->info()->set_quantization_info(operands[k].info({1}).quantization_info());
            fill_randomly(random, operands[k].type, tensors[k]->bytes());
            where.append(" ").append(tensors[k]->description());
        }
    }
    const std::size_t reused = variation == Variation::into_a ? 0 : 1;
    const bool in_place =
        (variation == Variation::into_a || variation == Variation::into_b) && operands[reused] == operands[out];
    ArrayTensor& output = *tensors[in_place ? reused : out];
    const Box box = Box::random_part(random, extents[out]);
    const Window window = box.window();
    where.append(in_place ? ", in place, window " : ", window ").append(to_string(window));
    INFO(where);

    const Rows before{gather(tensors[0].get(), box), gather(tensors[1].get(), box), gather(&output, box)};
    Bytes expected = output.snapshot();
    sweep.subject.run({{tensors[0].get(), tensors[1].get()}, &output}, random.one_in(2) ? Form::tensors : Form::infos,
                      box.is_whole(extents[out]) ? nullptr : &window);
    judge(sweep, before, gather(&output, box), "a random layout");
    box.for_each([&](const Indices& at) {
        std::copy_n(output.address_of(at), output.element_size(), &expected[output.offset_of(at)]);
    });
    const bool wrote_only_the_window = std::memcmp(expected.data(), output.bytes().data(), expected.size()) == 0;
    CHECK(wrote_only_the_window);
}

} // namespace

void Sweep::on_values() const {
    Random random = random_for(*this);
    const std::size_t partner = partner_of(*this);
    const Operand& a = signature.a;
    const Operand b = operands_of(signature)[partner];
    const std::vector<Bits> firsts = notable_bits(a.type);
    const std::vector<Bits> seconds = b.exists() ? notable_bits(b.type) : std::vector<Bits>(1);
    Rows rows = random_rows(random, signature, firsts.size() * seconds.size());
    overwrite(rows[0], a.type, [&](std::size_t i) { return firsts[i % firsts.size()]; });
    overwrite(rows[partner], b.type, [&](std::size_t i) { return seconds[i / firsts.size() % seconds.size()]; });
    judged_output_for(*this, rows, "notable values");

    if (a.size() == 1 && b.size() <= 1) {
        return;
    }
    const bool has_16_bits = a.size() == 2 || b.size() == 2;
    rows = random_rows(random, signature, has_16_bits ? 65536 : 16384);
    if (has_16_bits) {
        const bool first = a.size() == 2;
        overwrite(rows[first ? 0 : partner], first ? a.type : b.type,
                  [](std::size_t i) { return static_cast<Bits>(i); });
    }
    judged_output_for(*this, rows, "random values");
}

void Sweep::on(const Pairs& pairs) const {
    Random random = random_for(*this);
    const std::size_t partner = partner_of(*this);
    const DataType second = operands_of(signature)[partner].type;
    Rows rows = random_rows(random, signature, pairs.size());
    overwrite(rows[0], signature.a.type, [&](std::size_t i) { return bits_of(signature.a.type, pairs[i][0]); });
    overwrite(rows[partner], second, [&](std::size_t i) { return bits_of(second, pairs[i][1]); });
    judged_output_for(*this, rows, "chosen values");
}

void Sweep::on_lengths() const {
    // Whole pages of any size in use, so that both ends touch a guard. Mapping them for each row would take too long.
    constexpr std::size_t room = 65536;
    static const PerOperand<GuardedBytes> pages{{{room, true}, {room, true}, {room, true}}};
    constexpr std::size_t margin = 64;

    const PerOperand<Operand> operands = operands_of(signature);
    const std::size_t narrowest =
        std::min({signature.a.size(), signature.output.size(), signature.b.exists() ? signature.b.size() : SIZE_MAX});
    const std::size_t longest = 5 * (32 / narrowest) + 1;
    Random random = random_for(*this);
    const Rows rows = random_rows(random, signature, longest);
    const Bytes expected = judged_output_for(*this, rows, "the longest row");
    const Bytes untouched(margin, std::byte{0xAA});
    for (std::size_t run = 0; run < 2 * longest; ++run) {
        const std::size_t length = run / 2 + 1;
        const bool at_end = run % 2 == 0;
        PerOperand<std::byte*> first{};
        for (std::size_t k = 0; k < first.size(); ++k) {
            const std::size_t size = length * operands[k].size();
            first[k] = pages[k].bytes().data() + (at_end ? room - size : 0);
            std::copy_n(rows[k].data(), size, first[k]);
        }
        const std::span output(first[out], length * signature.output.size());
        std::byte* const beside = at_end ? output.data() - margin : output.data() + output.size();
        std::ranges::copy(untouched, beside);
        run_dense(subject, signature, first, length, random.one_in(2) ? Form::tensors : Form::infos);
        if (!hold_same_values(signature.output.type, output, expected.data()) ||
            std::memcmp(beside, untouched.data(), margin) != 0) {
            FAIL_CHECK(std::string(subject.name), " on ", signature.description(), ": a row of ", length,
                       " differs from the start of a longer one, or was written beyond");
            return;
        }
    }
}

void Sweep::on_layouts(int cases, std::int64_t most_elements) const {
    Random random = random_for(*this);
    for (int i = 0; i < cases; ++i) {
        check_layout(*this, random, static_cast<Variation>(i % static_cast<int>(Variation::count)), most_elements);
    }
}

void Sweep::thoroughly() const {
    on_values();
    on_lengths();
    on_layouts();
}

double result_of(const Call& subject, const Signature& signature, double a, double b) {
    constexpr std::size_t length = 4 * 32 + 3;
    Rows rows;
    for (std::size_t k = 0; const Operand& operand : operands_of(signature)) {
        const Bits bits = k == out && signature.b.exists() ? 0x55555555 : bits_of(operand.type, k == 0 ? a : b);
        rows[k].resize(length * operand.size());
        overwrite(rows[k++], operand.type, [&](std::size_t /*i*/) { return bits; });
    }
    const Bytes row = output_for(subject, signature, rows);
    const bool is_uniform =
        hold_same_values(signature.output.type, std::span(row).subspan(signature.output.size()), row.data());
    CHECK_MESSAGE(is_uniform, std::string(subject.name), " on ", signature.description(), " of ", a, " and ", b);
    return load(signature.output.type, row.data());
}

} // namespace test
