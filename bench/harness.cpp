#include "harness.hpp"

#include <benchmark/benchmark.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <random>

namespace bench {
namespace {

std::string& filter() {
    static std::string text;
    return text;
}

/// Keeps each name's best time, in microseconds.
class BestTimes : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            const double time =
                run.real_accumulated_time * 1e6 / static_cast<double>(run.iterations) / run.counters.at("work");
            double& best = times.try_emplace(run.run_name.function_name, time).first->second;
            best = std::min(best, time);
        }
    }

    std::map<std::string, double> times;
};

double largest_error(std::span<const std::uint8_t> floats, std::span<const double> exact) {
    double largest = 0;
    for (const auto* found = reinterpret_cast<const float*>(floats.data()); const double value : exact) {
        largest = std::max(largest, std::ldexp(std::abs(*found++ - value), 23 - std::max(std::ilogb(value), -126)));
    }
    return largest;
}

/// Enough for about a millisecond: long against the clock, short against the machine's other work.
std::int64_t iterations_for(const Contest::Run& run) {
    run();
    const auto start = std::chrono::steady_clock::now();
    std::int64_t count = 0;
    for (; std::chrono::steady_clock::now() - start < std::chrono::milliseconds(1); ++count) {
        run();
    }
    return std::max<std::int64_t>(count, 1);
}

} // namespace

Buffer::Buffer(Index size, Content content) {
    storage_.allocator()->init(weft::TensorInfo({size}, 1, weft::DataType::U8));
    storage_.allocator()->allocate();
    static std::uint32_t seed = 0;
    std::minstd_rand random(++seed);
    if (content == Content::floats) {
        std::generate_n(data<float>(), size / 4, [&] { return static_cast<float>(random() % 2001) / 1000 - 1; });
    } else {
        std::ranges::generate(bytes(), [&] {
            const auto bits = random();
            return content == Content::mask && bits % 2 == 0 ? std::uint8_t{0} : static_cast<std::uint8_t>(bits >> 8U);
        });
    }
}

void print_header() {
    std::printf(R"({"isa": "%s", "extension": "%s", "compiler": "%s", "peers": "%s", "skipped": "%s"})"
                "\n",
                weft::active_isa(), weft::active_extension(), COMPILER, PEERS, SKIPPED);
}

void set_filter(std::string text) { filter() = std::move(text); }

bool Contest::is_wanted() const { return (group_ + "/" + name_).find(filter()) != std::string::npos; }

void Contest::reset_output() const {
    std::ranges::fill(output_, 0xA5);
    std::ranges::copy(start_, output_.begin());
}

void Contest::expect(std::span<std::uint8_t> output, const Run& reference, const Tolerance& tolerance) {
    output_ = output;
    tolerance_ = tolerance;
    reset_output();
    reference();
    expected_.assign(output.begin(), output.end());
}

void Contest::check(const std::string& name, const Run& run) const {
    reset_output();
    run();
    const std::string fault = expected_.empty() ? "none is expected" : first_difference(output_, expected_, tolerance_);
    if (!fault.empty()) {
        throw std::runtime_error(name + " gives a wrong result in " + name_ + ": " + fault);
    }
}

void Contest::add(const std::string& name, Run run, double work) {
    check(name, run);
    contenders_.push_back(
        {name, std::move(run), work, exact_.empty() ? std::nullopt : std::optional(largest_error(output_, exact_))});
}

void Contest::add_copy(const Buffer& to, const Buffer& from) {
    contenders_.push_back({"copy", [&] { std::memcpy(to.data(), from.data(), to.bytes().size()); }, 1});
}

void Contest::add_copy(Index traffic, const std::string& name, double work) {
    const auto both = std::make_shared<std::pair<Buffer, Buffer>>(traffic / 2, traffic / 2);
    contenders_.push_back(
        {name, [both] { std::memcpy(both->first.data(), both->second.data(), both->first.bytes().size()); }, work});
}

void Contest::run(const std::vector<Target>& targets, int rounds) {
    std::vector<std::int64_t> iterations;
    std::ranges::transform(contenders_, std::back_inserter(iterations), iterations_for, &Contender::run);
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; const Contender& contender : contenders_) {
            const auto timed = [this, &contender](benchmark::State& state) {
                // A large last-level cache keeps data only once it has seen it used again.
                for (int warm_up = 0; warm_up < 3; ++warm_up) {
                    contender.run();
                }
                const auto resume = std::chrono::steady_clock::now() + std::chrono::milliseconds(pauses_ ? 2 : 0);
                while (std::chrono::steady_clock::now() < resume) {
                    benchmark::ClobberMemory();
                }
                for ([[maybe_unused]] const auto iteration : state) {
                    contender.run();
                    benchmark::ClobberMemory();
                }
                state.counters["work"] = contender.work;
            };
            benchmark::RegisterBenchmark(contender.name.c_str(), timed)->Iterations(pauses_ ? 1 : iterations[i++]);
        }
    }
    BestTimes best;
    benchmark::RunSpecifiedBenchmarks(&best);
    benchmark::ClearRegisteredBenchmarks();
    print(targets, best.times);
}

void Contest::print(const std::vector<Target>& targets, const std::map<std::string, double>& times) const {
    std::printf(R"({"group": "%s", "name": "%s", "targets": [)", group_.c_str(), name_.c_str());
    for (const char* separator = ""; const Target& target : targets) {
        std::printf(R"(%s["%s", %g])", std::exchange(separator, ", "), target.baseline.c_str(), target.ratio);
    }
    std::printf(R"(], "times": {)");
    for (const char* separator = ""; const auto& [name, time] : times) {
        std::printf(R"(%s"%s": %g)", std::exchange(separator, ", "), name.c_str(), time);
    }
    std::printf(R"(}, "errors": {)");
    for (const char* separator = ""; const Contender& contender : contenders_) {
        if (contender.error) {
            std::printf(R"(%s"%s": %g)", std::exchange(separator, ", "), contender.name.c_str(), *contender.error);
        }
    }
    std::printf("}}\n");
    std::fflush(stdout);
}

} // namespace bench
