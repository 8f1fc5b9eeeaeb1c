#include "../support/values.hpp"
#include "trial.hpp"

using namespace weft;
using enum DataType;

namespace test::property {
namespace {

using scenario::extents_of;
using Bytes = std::vector<std::byte>;

/// Returns whether the kernel ran.
using Check = std::function<bool(Random&)>;

/// In the order of their names, which does not depend on the linker's.
std::map<std::string, Check>& entrants() {
    static std::map<std::string, Check> all;
    return all;
}

void spoil_output(Random& random, Trial& trial) {
    if (trial.shape == scenario::OutputShape::given || trial.has_results) {
        return;
    }
    Indices extents = extents_of(trial.output);
    extents[random.bits() % MAX_DIMS] += random.between(1, 2);
    trial.output = random.one_in(3)
                       ? TensorInfo(trial.output.tensor_shape(), 1, trial.output.data_type() == QS16 ? QS8 : QS16)
                       : scenario::resized(trial.output, extents);
    trial.reference = nullptr;
    trial.is_valid = false;
}

/// A trial's tensors. The reference reads `inputs`; an input that the output aliases is a copy of its one.
class Memory {
public:
    Memory(Random& random, const Trial& trial) : separate_(random, trial.output, any_layouts(random)) {
        operands.output = &separate_;
        written = separate_.array().bytes();
        for (const scenario::Source& source : trial.inputs) {
            inputs.push_back(std::make_unique<scenario::MovableTensor>(random, source, any_layouts(random)));
            operands.inputs.push_back(inputs.back().get());
            if (trial.draw_value && source.values.empty()) {
                fill(random, trial, *inputs.back());
            }
            originals_.push_back(inputs.back()->array().snapshot());
        }
        if (!inputs.empty() && !trial.has_results && random.one_in(5)) {
            alias(random, trial.output, random.bits() % inputs.size());
        }
    }

    bool is_aliased() const { return !shared_.empty(); }

    bool are_inputs_intact() const {
        return std::ranges::equal(inputs, originals_, {}, [](const auto& input) { return input->array().snapshot(); });
    }

    /// In `written`.
    std::size_t offset_of(const Indices& at) const {
        const Strides& strides = operands.output->info()->strides_in_bytes();
        return std::inner_product(
            strides.begin(), strides.end(), at.begin(), shift_, std::plus(),
            [](std::size_t stride, Index place) { return stride * static_cast<std::size_t>(place); });
    }

    Tensors inputs;
    Operands operands;
    /// All the memory that the output lies in.
    std::span<std::byte> written;

private:
    static Layouts any_layouts(Random& random) { return random.one_in(2) ? Layouts::dense : Layouts::forward; }

    static void fill(Random& random, const Trial& trial, const scenario::MovableTensor& input) {
        const DataType type = input.info()->data_type();
        const std::size_t size = data_size_from_type(type);
        Box(input.array().extents()).for_each([&](const Indices& at) {
            for (std::size_t channel = 0; channel < input.info()->num_channels() && size <= sizeof(Bits); ++channel) {
                store(type, trial.draw_value(random, type), input.array().address_of(at) + channel * size);
            }
        });
    }

    /// The output becomes the very same view as an input, or starts anywhere in it.
    void alias(Random& random, TensorInfo output, std::size_t k) {
        const ITensorInfo& input = *inputs[k]->info();
        if (input.tensor_shape() == output.tensor_shape() && input.element_size() == output.element_size() &&
            data_size_from_type(input.data_type()) >= data_size_from_type(output.data_type()) && !random.one_in(3)) {
            output = scenario::with_strides(output, input.strides_in_bytes(), input.total_size());
        } else {
            const std::size_t unit = data_size_from_type(output.data_type());
            shift_ = random.bits() % (input.total_size() / unit + 1) * unit;
        }
        shared_ = originals_[k];
        shared_.resize(std::max(shared_.size(), shift_ + output.total_size()));
        aliases_[0].allocator()->init(input);
        aliases_[1].allocator()->init(output);
        aliases_[0].allocator()->import_memory(shared_.data()).throw_if_error();
        aliases_[1].allocator()->import_memory(&shared_[shift_]).throw_if_error();
        operands.inputs[k] = aliases_.data();
        operands.output = &aliases_[1];
        written = shared_;
    }

    scenario::MovableTensor separate_;
    std::vector<Bytes> originals_;
    Bytes shared_;
    std::size_t shift_ = 0;
    std::array<Tensor, 2> aliases_;
};

/// A part of the kernel's window, or now and then a box that leaves it.
Box choose_box(Random& random, const Box& whole, bool takes_parts) {
    Box box = whole;
    for (std::size_t axis = 0; axis < MAX_DIMS && takes_parts; ++axis) {
        if (whole.start[axis] < whole.end[axis] && random.one_in(5)) {
            box.start[axis] = random.between(whole.start[axis], whole.end[axis] - 1);
            box.end[axis] = random.between(box.start[axis] + 1, whole.end[axis]);
        }
    }
    if (random.one_in(20)) {
        const std::size_t axis = random.bits() % MAX_DIMS;
        random.one_in(2) ? box.end[axis] = whole.end[axis] + 1 : box.start[axis] = whole.start[axis] - 1;
    }
    return box;
}

/// Directly, or in parts on 1 to 4 threads.
void run(Random& random, ICPPKernel& kernel, const Window& window, ITensorPack pack) {
    static std::array<CPPScheduler, 4> pools{CPPScheduler(1), CPPScheduler(2), CPPScheduler(3), CPPScheduler(4)};
    if (random.one_in(2)) {
        pack.empty() ? kernel.run(window, {}) : kernel.run_op(pack, window, {});
        return;
    }
    const std::size_t axis = random.one_in(6) ? IScheduler::split_dimensions_all : random.bits() % MAX_DIMS;
    const IScheduler::Hints hints(axis, IScheduler::StrategyHint::DYNAMIC, static_cast<int>(random.between(0, 7)));
    pools[random.bits() % pools.size()].schedule_op(&kernel, hints, window, pack);
}

bool matches_reference(const Trial& trial, const Memory& memory, Box box, const Bytes& before) {
    if (trial.has_results) {
        return trial.has_results(memory.inputs, true);
    }
    for (const std::size_t axis : trial.spanned_axes) {
        box.end[axis] = extents_of(trial.output)[axis];
    }
    Bytes expected = before;
    const std::size_t size = trial.output.element_size();
    box.for_each([&](const Indices& at) {
        const std::size_t offset = memory.offset_of(at);
        const std::byte* const actual = &memory.written[offset];
        trial.reference(memory.inputs, at, &expected[offset]);
        if (std::memcmp(actual, &expected[offset], size) != 0 && trial.tolerates &&
            trial.tolerates(memory.inputs, at, &before[offset], actual)) {
            std::memcpy(&expected[offset], actual, size);
        }
    });
    return std::memcmp(expected.data(), memory.written.data(), expected.size()) == 0;
}

/// Returns whether the kernel ran.
bool check_run(Random& random, const Trial& trial, const Memory& memory, ICPPKernel& kernel, Form form) {
    Box whole = trial.window.value_or(Box(extents_of(trial.output)));
    for (const std::size_t axis : trial.spanned_axes) {
        whole.end[axis] = 1;
    }
    REQUIRE(kernel.window() == whole.window());
    const Box box = choose_box(random, whole, !trial.has_results);
    const bool is_allowed =
        kernel.is_parallelisable() ? whole.window().contains(box.window()) : whole.window() == box.window();
    INFO("the window is ", box.window());
    const Bytes before(memory.written.begin(), memory.written.end());
    const std::string refusal = error_from([&] {
        run(random, kernel, box.window(), form == Form::infos ? pack_of(trial.call, memory.operands) : ITensorPack());
    });
    CAPTURE(refusal);
    REQUIRE(memory.are_inputs_intact());
    if (refusal.empty()) {
        REQUIRE((is_allowed && trial.reference));
        REQUIRE(matches_reference(trial, memory, box, before));
        return true;
    }
    REQUIRE((!is_allowed || !trial.reference || (memory.is_aliased() && mentions(refusal, "overlaps"))));
    REQUIRE(mentions(refusal, trial.call.name));
    REQUIRE(std::memcmp(before.data(), memory.written.data(), before.size()) == 0);
    REQUIRE((!trial.has_results || trial.has_results(memory.inputs, false)));
    return false;
}

bool check_trial(Random& random, const Trial& trial) {
    const Memory memory(random, trial);
    INFO(std::string(trial.call.name), memory.is_aliased() ? std::string(", aliased,") : "", " from ",
         trial.inputs.empty() ? TensorInfo() : trial.inputs[0].info, " to ", trial.output);
    const Form form = random.one_in(2) ? Form::tensors : Form::infos;
    const std::uint64_t revision = memory.operands.output->info()->revision();
    std::unique_ptr<ICPPKernel> kernel;
    const std::string refusal = trial.call.refusal_of(memory.operands);
    REQUIRE(error_from([&] { kernel = trial.call.make(form, memory.operands); }) == refusal);
    TensorInfo after = *memory.operands.output->info();
    if (refusal.empty()) {
        // Only the valid region may have changed.
        REQUIRE(after.set_valid_region({{}, after.tensor_shape()}).revision() == revision);
        return check_run(random, trial, memory, *kernel, form);
    }
    CAPTURE(refusal);
    REQUIRE(after.revision() == revision);
    REQUIRE((!trial.is_valid && mentions(refusal, trial.call.name, "wanted")));
    return false;
}

void enter(const std::string& name, Draw draw) {
    entrants()[name] = [draw = std::move(draw)](Random& random) {
        Trial trial = draw(random);
        if (random.one_in(12)) {
            spoil_output(random, trial);
        }
        return check_trial(random, trial);
    };
}

} // namespace

Entrant::Entrant(const std::string& name, Draw draw) { enter(name, std::move(draw)); }

Entrant::Entrant(const std::string& name, void (*check)(Random&)) {
    entrants()[name] = [check](Random& random) {
        check(random);
        return true;
    };
}

Entrant::Entrant(const std::string& name, int kernels, Trial (*draw)(Random&, int kernel)) {
    for (int kernel = 0; kernel < kernels; ++kernel) {
        enter(name + " " + std::to_string(kernel), [=](Random& random) { return draw(random, kernel); });
    }
}

Entrant::Entrant(const std::string& name, const std::vector<scenario::Generator>& generators) {
    for (int number = 0; const scenario::Generator generate : generators) {
        enter(name + " " + std::to_string(number++), [generate](Random& random) {
            Trial trial = generate(random, scenario::random_model(random, random.one_in(50) ? 3000 : 200));
            trial.is_valid = true;
            return trial;
        });
    }
}

DataType type_among(Random& random, const std::vector<DataType>& likely) {
    return random.one_in(16) ? static_cast<DataType>(random.between(1, static_cast<Index>(QS16))) : random.pick(likely);
}

std::size_t entrant_count() { return entrants().size(); }

std::map<std::string, std::uint64_t> run_trials(std::uint64_t first_seed, std::uint64_t cases) {
    const std::vector<std::pair<std::string, Check>> all(entrants().begin(), entrants().end());
    std::map<std::string, std::uint64_t> runs;
    for (std::uint64_t seed = first_seed; seed < first_seed + cases; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const auto& entrant = all[seed % all.size()];
        runs[entrant.first] += entrant.second(random) ? 1U : 0U;
    }
    return runs;
}

} // namespace test::property
