#include "harness.hpp"

// Shapes that change from call to call.
namespace bench {
namespace {

/// Each call has tensors of another shape than the last.
template <class T>
void new_shapes(const std::string& name, bool broadcasts) {
    Contest contest("shapes", name);
    if (!contest.is_wanted()) {
        return;
    }
    const std::array memory{Buffer(4096, content_for<T>), Buffer(4096, content_for<T>), Buffer(4096)};
    std::vector<std::array<weft::Tensor, 3>> jobs;
    for (std::int64_t k = 0; k < 64; ++k) {
        const auto shape = weft::TensorShape::from_numpy({1, 1 + k % 4, 8 + k / 4});
        jobs.push_back({borrow(memory[0].data<T>(), shape),
                        borrow(memory[1].data<T>(), broadcasts ? weft::TensorShape(shape[0]) : shape),
                        borrow(memory[2].data<T>(), shape)});
    }
    const auto add_all = [&] {
        for (auto& [a, b, sum] : jobs) {
            weft::AdditionKernel::run_once(&a, &b, &sum, weft::ConvertPolicy::SATURATE).throw_if_error();
        }
    };
    // The last job is the longest.
    const auto by_kernel = [&] {
        weft::Function<weft::AdditionKernel> addition;
        addition.configure(jobs.back().data(), &jobs.back()[1], &jobs.back()[2], weft::ConvertPolicy::SATURATE);
        addition.run();
    };
    contest.expect(memory[2].bytes().first(jobs.back()[2].info()->total_size()), by_kernel);
    contest.add("weft", add_all, static_cast<double>(jobs.size()));
    contest.run({{"microseconds", 0.5}});
}

struct LongList {
    explicit LongList(int count) : memory(Index{32} * count), joined(borrow(memory.data<float>(), {Index{4} * count})) {
        std::vector<const weft::ITensorInfo*> infos;
        parts.reserve(static_cast<std::size_t>(count));
        for (int k = 0; k < count; ++k) {
            infos.push_back(parts.emplace_back(borrow(memory.data<float>() + Index{4} * (count + k), {4})).info());
            pack.add_tensor(weft::ACL_SRC_VEC + k, &parts.back());
        }
        pack.add_tensor(weft::ACL_DST, &joined);
        kernel.configure(infos, joined.info(), 0);
    }

    Buffer memory;
    weft::Tensor joined;
    std::vector<weft::Tensor> parts;
    weft::ITensorPack pack;
    weft::ConcatenateKernel kernel;
};

void long_list(int count) {
    Contest contest("shapes", "run_op of a concatenation of " + std::to_string(count) + ", for each input");
    if (contest.is_wanted()) {
        LongList list(count);
        const std::span both = list.memory.bytes();
        contest.expect(both.first(both.size() / 2),
                       [&] { std::ranges::copy(both.last(both.size() / 2), both.begin()); });
        contest.add("weft", [&] { list.kernel.run_op(list.pack, list.kernel.window(), {}); }, count);
        contest.run({{"microseconds", 0.5}});
    }
}

} // namespace

void shape_contests() {
    new_shapes<float>("run_once: add F32, 8 to 92 elements", false);
    new_shapes<std::uint8_t>("run_once: add U8, 8 to 92 elements", false);
    new_shapes<float>("run_once: add F32 with a row that broadcasts", true);
    long_list(1000);
    long_list(40000);
}

} // namespace bench
