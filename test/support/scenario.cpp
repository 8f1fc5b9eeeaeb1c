#include "scenario.hpp"

#include "allocations.hpp"

using namespace weft;
using enum DataType;

namespace test::scenario {
namespace {

std::vector<TensorInfo> infos_of(const Sources& sources) {
    std::vector<TensorInfo> infos;
    std::ranges::transform(sources, std::back_inserter(infos), &Source::info);
    return infos;
}

/// A configured kernel and its tensors.
struct Rig {
    Rig(Random& random, const Call& call, const Sources& sources, const TensorInfo& output_info, Form chosen,
        Layouts layouts)
        : output(random, output_info, layouts), form(chosen) {
        Operands operands{{}, &output};
        for (const Source& source : sources) {
            inputs.push_back(std::make_unique<MovableTensor>(random, source, layouts));
            operands.inputs.push_back(inputs.back().get());
        }
        call.make(Form::validate, operands);
        kernel = call.make(form, operands);
        pack = pack_of(call, operands);
    }

    void run(const Window& window) { form == Form::infos ? kernel->run_op(pack, window, {}) : kernel->run(window, {}); }

    Expectation expect(const Box& box, const Reference& reference) const {
        return {output.array(), box, [&](const Indices& at, std::byte* element) { reference(inputs, at, element); }};
    }

    Tensors inputs;
    MovableTensor output;
    Form form;
    std::unique_ptr<ICPPKernel> kernel;
    ITensorPack pack;
};

void check_runs(Random& random, const Scenario& scenario) {
    const Indices extents = extents_of(scenario.output);
    const Form form = random.one_in(2) ? Form::tensors : Form::infos;
    Rig rig(random, scenario.call, scenario.inputs, scenario.output, form,
            random.one_in(2) ? Layouts::dense : Layouts::forward);
    REQUIRE(rig.kernel->window() == Box(extents).window());
    const auto check_run = [&] {
        const Box box = Box::random_part(random, extents);
        const Window window = box.window();
        INFO(rig.inputs[0]->array().description(), " to ", rig.output.array().description(), " in ", to_string(window));
        const Expectation expectation = rig.expect(box, scenario.reference);
        REQUIRE(allocations_in([&] { rig.run(window); }) == 0);
        REQUIRE(expectation.is_met());
    };
    check_run();

    // One input alone, the output alone, or both.
    const Index moved = random.between(0, 2);
    if (moved != 0) {
        rig.inputs[random.bits() % rig.inputs.size()]->relocate(random, Layouts::forward);
    }
    if (moved != 1) {
        rig.output.relocate(random, Layouts::forward);
    } else {
        // Or the first run's values would pass for the second's.
        std::ranges::fill(rig.output.array().bytes(), std::byte{0xA5});
    }
    check_run();
}

void check_inference(const Scenario& scenario) {
    for (const Form form : {Form::validate, Form::tensors, Form::infos}) {
        const Described tensors(infos_of(scenario.inputs), {});
        scenario.call.make(form, tensors.operands);
        REQUIRE(are_alike(*tensors.output.info(), form == Form::validate ? TensorInfo() : scenario.output));
    }
}

void check_bad_descriptions(const Scenario& scenario) {
    const Described tensors(infos_of(scenario.inputs), scenario.output);
    CHECK(refuses_operands(scenario.call, {tensors.operands.inputs, nullptr}, {"output", "null"}));
    for (const std::size_t index : {std::size_t{0}, scenario.inputs.size() - 1}) {
        Operands operands = tensors.operands;
        operands.inputs[index] = nullptr;
        CHECK(refuses_operands(scenario.call, operands, {}));
        Sources sources = scenario.inputs;
        sources[index].info = TensorInfo();
        CHECK(refuses(scenario.call, sources, scenario.output));
    }
    CHECK(refuses(scenario.call, scenario.inputs, {scenario.output.tensor_shape(), 1, S64}, {"output"}));
    if (scenario.shape != OutputShape::given) {
        Indices extents = extents_of(scenario.output);
        extents[1] += 2;
        CHECK(refuses(scenario.call, scenario.inputs, resized(scenario.output, extents), {"output"}));
    }
}

void check_overlap(Random& random, const Scenario& scenario, std::size_t shared) {
    Rig rig(random, scenario.call, scenario.inputs, scenario.output, Form::infos, Layouts::dense);
    const MovableTensor& original = *rig.inputs[shared];
    std::vector<std::byte> memory = original.array().snapshot();
    // An element that is already in its output's place is no overlap, so start one channel further on.
    const std::size_t channel = data_size_from_type(scenario.output.data_type());
    const std::size_t shift = channel < memory.size() ? channel : 0;
    memory.resize(std::max(memory.size(), shift + scenario.output.total_size()));
    const std::vector<std::byte> before = memory;
    Described aliases({scenario.inputs[shared].info}, scenario.output);
    REQUIRE(aliases.inputs[0].allocator()->import_memory(memory.data()));
    REQUIRE(aliases.output.allocator()->import_memory(&memory[shift]));
    rig.pack.add_tensor(scenario.call.first_input_slot + static_cast<int>(shared), aliases.inputs.data());
    rig.pack.add_tensor(ACL_DST, &aliases.output);
    CHECK(names(error_from([&] { rig.run(rig.kernel->window()); }), scenario.call, {"overlaps"}));
    CHECK(memory == before);
}

/// The last input is missing, has no memory, or has another shape than was configured.
void check_bad_pack(Random& random, const Scenario& scenario) {
    Rig rig(random, scenario.call, scenario.inputs, scenario.output, Form::infos, Layouts::dense);
    const TensorInfo& last = scenario.inputs.back().info;
    Indices extents = extents_of(last);
    extents[0] += 2;
    const Tensor wider = noise(resized(last, extents));
    const Described unallocated({last}, {});
    const std::vector<std::byte> before = rig.output.array().snapshot();
    for (const Tensor* const input : std::array<const Tensor*, 3>{nullptr, unallocated.inputs.data(), &wider}) {
        rig.pack.add_tensor(scenario.call.first_input_slot + static_cast<int>(scenario.inputs.size()) - 1, input);
        CHECK(names(error_from([&] { rig.run(rig.kernel->window()); }), scenario.call, {}));
    }
    CHECK(rig.output.array().snapshot() == before);
}

} // namespace

TensorInfo random_model(Random& random, Index most) {
    struct Kind {
        DataType type;
        std::size_t channels = 1;
        std::int32_t offset = 0;
    };
    const auto kind = random.pick<Kind>({{U8},
                                         {U8},
                                         {QASYMM8, 1, 7},
                                         {QASYMM8_SIGNED, 1, -3},
                                         {F16},
                                         {U8, 2},
                                         {QASYMM16, 1, 300},
                                         {U8, 3},
                                         {QASYMM8, 3, 9},
                                         {F32},
                                         {S32},
                                         {U8, 4},
                                         {S16, 3},
                                         {F64},
                                         {F32, 2},
                                         {F32, 3},
                                         {U32, 4}});
    Indices extents = random.shape(static_cast<std::size_t>(random.between(1, 6)), most);
    if (random.one_in(4)) {
        // Vector paths need a long row, which an even-handed shape seldom has.
        std::swap(extents[0], *std::ranges::max_element(extents));
    }
    TensorInfo model(shape_of(extents), kind.channels, kind.type);
    if (is_data_type_quantized(kind.type)) {
        model.set_quantization_info({0.5F, kind.offset});
    }
    model.set_data_layout(random.one_in(2) ? DataLayout::NCHW : DataLayout::NHWC);
    return model;
}

TensorInfo with_strides(const TensorInfo& model, const Strides& strides, std::size_t bytes) {
    TensorInfo info;
    if (model.format() == Format::UNKNOWN) {
        info.init(model.tensor_shape(), model.num_channels(), model.data_type(), strides, 0, bytes);
    } else {
        info.init(model.tensor_shape(), model.format(), strides, 0, bytes);
    }
    info.set_quantization_info(model.quantization_info()).set_data_layout(model.data_layout());
    return info;
}

Indices extents_of(const ITensorInfo& info) {
    Indices extents(MAX_DIMS, 1);
    std::ranges::copy(info.tensor_shape(), extents.begin());
    return extents;
}

Index count_of(const Indices& extents) { return static_cast<Index>(shape_of(extents).total_size()); }

TensorInfo resized(const TensorInfo& model, const Indices& extents) {
    TensorInfo info = model;
    info.set_tensor_shape(shape_of(extents));
    return info;
}

TensorInfo bytes_of(const TensorShape& shape) { return {shape, 1, U8}; }

Source::Source(TensorInfo description, Indices contents) : info(std::move(description)), values(std::move(contents)) {}

Source list_of(const Indices& values, DataType type) { return {{TensorShape(values.size()), 1, type}, values}; }

MovableTensor::MovableTensor(Random& random, Source source, Layouts layouts) : source_(std::move(source)) {
    relocate(random, layouts);
}

void MovableTensor::relocate(Random& random, Layouts layouts) {
    const TensorInfo& model = source_.info;
    const TensorShape& shape = model.tensor_shape();
    const ElementKind kind{static_cast<Index>(model.element_size()),
                           static_cast<Index>(data_size_from_type(model.data_type()))};
    array_ = std::make_unique<Array>(random, Indices(shape.begin(), shape.end()), kind, layouts);
    Strides strides;
    for (const Index stride : array_->strides()) {
        strides.set(strides.num_dimensions(), static_cast<std::size_t>(stride));
    }
    info_ = with_strides(model, strides, array_->bytes().size());
    if (!source_.values.empty()) {
        auto next = source_.values.begin();
        Box(array_->extents()).for_each([&](const Indices& at) {
            const Index value = *next++;
            std::memcpy(array_->address_of(at), &value, std::min(sizeof(value), model.element_size()));
        });
    }
}

std::vector<std::byte> zero_of(const TensorInfo& info) {
    const Index offset = info.quantization_info().uniform().offset;
    const std::size_t size = data_size_from_type(info.data_type());
    std::vector<std::byte> element(info.element_size());
    for (std::size_t first = 0; first < element.size(); first += size) {
        std::memcpy(&element[first], &offset, size);
    }
    return element;
}

Reference copying(const std::function<Index(Indices&)>& locate, const std::vector<std::byte>& filler) {
    return [=, from = Indices(MAX_DIMS)](const Tensors& inputs, const Indices& at, std::byte* element) mutable {
        std::memcpy(from.data(), at.data(), MAX_DIMS * sizeof(Index));
        const Index input = locate(from);
        const std::byte* const source =
            input == no_input ? filler.data() : inputs[static_cast<std::size_t>(input)]->array().address_of(from);
        std::memcpy(element, source, static_cast<std::size_t>(inputs[0]->array().element_size()));
    };
}

void sweep(Generator generate, std::uint64_t seeds) {
    for_seeds(seeds, [&](Random& random, std::uint64_t seed) {
        const Scenario scenario = generate(random, random_model(random, seed % 25 == 24 ? 20000 : 1500));
        check_runs(random, scenario);
        if (scenario.shape == OutputShape::inferred) {
            check_inference(scenario);
        }
        if (seed < 8) {
            check_bad_descriptions(scenario);
            check_bad_pack(random, scenario);
            check_overlap(random, scenario, seed % 2 == 0 ? 0 : scenario.inputs.size() - 1);
        }
    });
}

void check_whole(const Scenario& scenario) {
    Random random(1);
    Rig rig(random, scenario.call, scenario.inputs, scenario.output, Form::tensors, Layouts::dense);
    const Expectation expectation = rig.expect(Box(extents_of(scenario.output)), scenario.reference);
    rig.run(rig.kernel->window());
    CHECK(expectation.is_met());
}

void check_on_two_threads(Generator generate) {
    Random random(2);
    const Scenario scenario = generate(random, {TensorShape(211, 53, 36), 1, F64});
    REQUIRE(scenario.output.total_size() > 3 << 20);
    Rig rig(random, scenario.call, scenario.inputs, scenario.output, Form::tensors, Layouts::dense);
    REQUIRE(rig.kernel->is_parallelisable());
    REQUIRE(rig.kernel->window().num_iterations_total() >= 2 * rig.kernel->grain());
    const Expectation expectation = rig.expect(Box(extents_of(scenario.output)), scenario.reference);
    CPPScheduler(2).schedule(rig.kernel.get(), Window::DimY);
    CHECK(expectation.is_met());
}

bool refuses(const Call& call, const Sources& inputs, const TensorInfo& output, Words words) {
    return refuses_operands(call, Described(infos_of(inputs), output).operands, words);
}

bool run_refuses(const Call& call, const Sources& inputs, const TensorInfo& output, Words words) {
    Random random(3);
    return std::ranges::all_of(std::array{Form::tensors, Form::infos}, [&](Form form) {
        Rig rig(random, call, inputs, output, form, Layouts::dense);
        const std::vector<std::byte> before = rig.output.array().snapshot();
        return names(error_from([&] { rig.run(rig.kernel->window()); }), call, words) &&
               rig.output.array().snapshot() == before;
    });
}

Tensor result_of(const Call& call, const std::vector<const ITensor*>& inputs, const TensorInfo& output) {
    Tensor result = described_as(output);
    const std::unique_ptr<ICPPKernel> kernel = call.make(Form::tensors, {inputs, &result});
    result.allocator()->allocate();
    kernel->run(kernel->window(), {});
    return result;
}

Tensor noise(const TensorInfo& info) {
    Random random(4);
    Tensor tensor = described_as(info);
    tensor.allocator()->allocate();
    std::generate_n(tensor.buffer(), info.total_size(), [&] { return static_cast<std::uint8_t>(random.bits()); });
    return tensor;
}

bool are_equal(const ITensor& actual, const ITensor& expected) {
    return actual.info()->tensor_shape() == expected.info()->tensor_shape() &&
           values_of<std::uint8_t>(actual) == values_of<std::uint8_t>(expected);
}

} // namespace test::scenario
