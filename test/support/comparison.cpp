#include "comparison.hpp"

#include "seeds.hpp"

namespace test {
namespace {

void add_random(UntypedComparison::Inputs& inputs, Random& random, const InputKind& kind, const Indices& extents,
                Layouts layouts) {
    const Array& input = inputs.emplace_back(random, extents, kind.element, layouts);
    Box(extents).for_each([&](const Indices& at) { kind.draw(random, input.address_of(at)); });
}

} // namespace

UntypedComparison::UntypedComparison(ElementKind output, bool gives_floats, std::span<const InputKind> inputs, Run run,
                                     Reference reference)
    : output_(output), gives_floats_(gives_floats), inputs_(inputs), run_(std::move(run)),
      reference_(std::move(reference)) {}

void UntypedComparison::on_layouts(std::uint64_t cases, Index most_elements) const {
    for_seeds(cases, [&](Random& random) {
        const Indices extents = random.shape(rank, most_elements);
        Inputs inputs;
        for (const InputKind& kind : inputs_) {
            add_random(inputs, random, kind, broadcast_part(random, extents), Layouts::any);
        }
        compare(Array(random, extents, output_, Layouts::any), inputs, Box::random_part(random, extents));
    });
}

void UntypedComparison::on_lengths() const {
    Random random(1);
    for (Index length = 1; length <= 6 * 32 + 1; ++length) {
        const Indices extents{length, 1, 1};
        Inputs inputs;
        for (const InputKind& kind : inputs_) {
            add_random(inputs, random, kind, extents, Layouts::dense);
        }
        compare(Array(random, extents, output_, Layouts::dense), inputs, Box(extents));
    }
}

void UntypedComparison::on_values() const {
    Random random(2);
    Indices extents{1, 1, 1};
    for (const InputKind& kind : inputs_) {
        extents[0] *= std::ssize(kind.notable_values()) / kind.element.size;
    }
    Inputs inputs;
    for (Index period = 1; const InputKind& kind : inputs_) {
        const std::vector<std::byte> choices = kind.notable_values();
        const Index size = kind.element.size;
        const Index count = std::ssize(choices) / size;
        std::byte* const bytes = inputs.emplace_back(random, extents, kind.element, Layouts::dense).bytes().data();
        for (Index i = 0; i < extents[0]; ++i) {
            std::copy_n(choices.begin() + i / period % count * size, size, bytes + i * size);
        }
        period *= count;
    }
    compare(Array(random, extents, output_, Layouts::dense), inputs, Box(extents));
}

void UntypedComparison::thoroughly() const {
    if (inputs_.size() <= 2 &&
        std::ranges::all_of(inputs_, [](const InputKind& kind) { return kind.notable_values != nullptr; })) {
        on_values();
    }
    on_lengths();
    on_layouts(12);
}

void UntypedComparison::compare(const Array& output, const Inputs& inputs, const Box& box) const {
    const Expectation expectation(output, box,
                                  [&](const Indices& at, std::byte* element) { reference_(inputs, at, element); });
    REQUIRE(run_(output, inputs, box.window()).error_description() == "");
    REQUIRE(expectation.is_met(gives_floats_));
}

} // namespace test
