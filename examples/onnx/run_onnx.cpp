// Runs folders in ONNX's test layout, and compares their outputs.
//   run_onnx [--time] [--profile] [--digest] FOLDER...

#include "network.hpp"

#include <chrono>
#include <cstdio>
#include <set>

using namespace runner;

namespace {

/// The best of many runs, in milliseconds: of each part, when they run one after another.
std::vector<double> best_times(std::size_t parts, const std::function<void(std::size_t)>& run) {
    using Clock = std::chrono::steady_clock;
    std::vector<double> best(parts, INFINITY);
    const Clock::time_point end = Clock::now() + std::chrono::seconds(1);
    for (int round = 0; round < 3 || (Clock::now() < end && round < 1000); ++round) {
        for (std::size_t part = 0; part < parts; ++part) {
            const Clock::time_point start = Clock::now();
            run(part);
            best[part] = std::min(best[part], std::chrono::duration<double, std::milli>(Clock::now() - start).count());
        }
    }
    return best;
}

void print_profile(const std::deque<Step>& steps) {
    const std::vector<double> times = best_times(steps.size(), [&](std::size_t k) { steps[k].function->run(); });
    for (std::size_t k = 0; const Step& step : steps) {
        std::printf("%9.1f us  %s", 1000 * times[k++], step.name.c_str());
        for (const weft::Tensor& input : step.input_tensors) {
            std::printf(" %s", text_of(input.info()->tensor_shape().to_numpy()).c_str());
        }
        std::printf(" to %s\n", text_of(step.output_tensors[0].info()->tensor_shape().to_numpy()).c_str());
    }
}

Value read_as(const std::filesystem::path& path, const onnx::ValueInfoProto& declared) {
    if (declared.has_type() && !declared.type().has_tensor_type()) {
        fail("'", declared.name(), "' is a sequence, a map or optional, which is not supported");
    }
    Value value = read_tensor(path);
    const int stated = declared.type().tensor_type().elem_type();
    // NumPy has no BFLOAT16, so test files hold its bits as UINT16.
    if (stated == onnx::TensorProto::BFLOAT16 && value.type == DataType::U16) {
        return value.as(DataType::BFLOAT16);
    }
    if (stated != onnx::TensorProto::UNDEFINED && type_of(stated) != value.type) {
        fail(path.string(), " has type ", to_string(value.type), "; wanted the model's ", to_string(type_of(stated)));
    }
    return value;
}

template <class Number>
void compare_as(const std::string& name, const Value& found, const Value& wanted) {
    const auto is_near = [&](double own, double number) {
        return found.is_float() && (std::isfinite(number) ? std::abs(own - number) <= 1e-4 + 1e-3 * std::abs(number)
                                                          : std::isnan(own) && std::isnan(number));
    };
    const std::vector<Number> own = Program().read<Number>(found);
    for (std::size_t k = 0; const Number number : Program().read<Number>(wanted)) {
        if (own[k] != number && !is_near(static_cast<double>(own[k]), static_cast<double>(number))) {
            fail("element ", k, " of the output '", name, "' is ", own[k], "; wanted ", number);
        }
        ++k;
    }
}

void compare(const std::string& name, const Value& found, const Value& wanted) {
    if (found.type != wanted.type || found.shape != wanted.shape) {
        fail("the output '", name, "' is ", to_string(found.type), " ", text_of(found.shape), "; wanted ",
             to_string(wanted.type), " ", text_of(wanted.shape));
    }
    if (found.type == DataType::S64) {
        compare_as<std::int64_t>(name, found, wanted);
    } else if (found.type == DataType::U64) {
        compare_as<std::uint64_t>(name, found, wanted);
    } else {
        compare_as<double>(name, found, wanted);
    }
}

/// Inputs like those of the last data set are copied into its network, as the frames of a camera would be.
Network& load_data_set(std::optional<Network>& network, const onnx::ModelProto& model,
                       const std::filesystem::path& folder) {
    Values inputs;
    for (const onnx::ValueInfoProto& input : inputs_of(model)) {
        inputs.push_back(read_as(folder / ("input_" + std::to_string(inputs.size()) + ".pb"), input));
    }
    const auto are_alike = [](const Value& a, const Value& b) { return a.type == b.type && a.shape == b.shape; };
    if (!network || !std::ranges::equal(inputs, network->inputs(), are_alike)) {
        return network.emplace(model, inputs);
    }
    for (std::size_t k = 0; const Value& input : inputs) {
        std::copy_n(input.first.get(), input.info().total_size(), network->inputs()[k++].first.get());
    }
    return *network;
}

void check_data_set(Network& network, const onnx::ModelProto& model, const std::filesystem::path& folder,
                    const std::set<std::string>& options) {
    network.run();
    std::string bytes;
    for (std::size_t k = 0; const onnx::ValueInfoProto& output : model.graph().output()) {
        const Value& found = network.outputs()[k];
        compare(output.name(), found, read_as(folder / ("output_" + std::to_string(k++) + ".pb"), output));
        bytes.append(reinterpret_cast<const char*>(found.first.get()), found.info().total_size());
    }
    if (const auto more = folder / ("output_" + std::to_string(network.outputs().size()) + ".pb");
        std::filesystem::exists(more)) {
        fail("the model has no output for ", more.string());
    }
    if (options.contains("--profile")) {
        print_profile(network.steps());
    }
    std::printf("%s: ok", folder.c_str());
    if (options.contains("--digest")) {
        std::printf(", digest %016zx", std::hash<std::string>()(bytes));
    }
    if (options.contains("--time")) {
        std::printf(", %.2f ms", best_times(1, [&](std::size_t /*part*/) { network.run(); })[0]);
    }
    std::printf("\n");
}

bool passes(const std::filesystem::path& folder, const std::set<std::string>& options) try {
    const onnx::ModelProto model = read_model(folder / "model.onnx");
    check_operators(model);
    const auto data_set = [&](int number) { return folder / ("test_data_set_" + std::to_string(number)); };
    std::optional<Network> network;
    for (int number = 0; number == 0 || std::filesystem::exists(data_set(number)); ++number) {
        check_data_set(load_data_set(network, model, data_set(number)), model, data_set(number), options);
    }
    return true;
} catch (const std::exception& error) {
    std::string line = error.what();
    // Names come from the file.
    std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, ' ');
    std::fprintf(stderr, "%s: %s\n", folder.c_str(), line.c_str());
    return false;
}

} // namespace

int main(int count, char** arguments) {
    std::set<std::string> options;
    std::vector<std::string> folders;
    for (const std::string word : std::span(arguments + 1, arguments + count)) {
        if (word == "--time" || word == "--profile" || word == "--digest") {
            options.insert(word);
        } else {
            folders.push_back(word);
        }
    }
    if (folders.empty() ||
        std::ranges::any_of(folders, [](const std::string& word) { return word.starts_with("--"); })) {
        std::fprintf(stderr, "run_onnx: wanted [--time] [--profile] [--digest] FOLDER...\n");
        return 2;
    }
    if (options.contains("--time") || options.contains("--profile")) {
        weft::Scheduler::set(weft::Scheduler::Type::ST);
    }
    return std::ranges::count_if(folders, [&](const std::string& folder) { return !passes(folder, options); }) == 0 ? 0
                                                                                                                    : 1;
}
