#pragma once

#include "../../support/expressions.hpp"

#include <thread>

// Expressions whose stages are chosen at run time.
namespace test {

using Graph = weft::detail::Graph<weft::detail::engine_rank>;

struct Erased {
    std::shared_ptr<const std::function<Graph::Value(Graph&)>> lower;

    Graph::Value operator()(Graph& graph, Graph::Values /*none*/) const { return (*lower)(graph); }
    bool operator==(const Erased&) const = default;
};

/// Any expression of bytes in {channels, width, height}.
using AnyImage = weft::Staged<std::uint8_t, 3, Erased>;

inline AnyImage erased_from(std::function<Graph::Value(Graph&)> lower) {
    return {{std::make_shared<const decltype(lower)>(std::move(lower))}, {}};
}

template <class Expression>
AnyImage erased(const Expression& expression) {
    return erased_from([expression](Graph& graph) { return weft::detail::lower(graph, expression); });
}

inline weft::Extents<3> extents_of(const AnyImage& image) {
    std::vector<std::byte> memory(1 << 16);
    weft::detail::Arena arena(memory);
    Graph graph(arena);
    const auto extents = weft::detail::lower(graph, image)->array.extents;
    REQUIRE(graph.status.error_description() == "");
    REQUIRE(graph.is_sound());
    return {extents[0], extents[1], extents[2]};
}

/// Passes its input on, and adds up how many values it is asked for.
class CountingStage final : public weft::detail::Stage<weft::detail::engine_rank> {
public:
    explicit CountingStage(std::atomic<Index>& count) : Stage({.is_elementwise = true}), count_(&count) {}

    void run(const weft::detail::StageRun<weft::detail::engine_rank>& run) const override {
        *count_ += run.box.count();
        copy_box(weft::detail::copy_engine_for<weft::detail::engine_rank, 1>(), run.outputs[0], run.inputs[0], run.box,
                 false);
    }

private:
    std::atomic<Index>* count_;
};

inline AnyImage counted(const AnyImage& image, std::atomic<Index>& count) {
    return erased_from([image, &count](Graph& graph) {
        auto* const input = weft::detail::lower(graph, image);
        return graph.add(CountingStage(count), {&input, 1}, input->array.extents, 1);
    });
}

/// An Executor with a new thread for each task.
struct Threads {
    std::size_t count;

    std::size_t num_threads() const { return count; }
    static void parallel_for(std::size_t tasks, weft::TaskRef task) {
        std::vector<std::jthread> threads;
        threads.reserve(tasks);
        for (std::size_t number = 0; number < tasks; ++number) {
            threads.emplace_back(task, number);
        }
    }
};

/// Dense bytes that it owns.
struct Image {
    explicit Image(const weft::Extents<3>& extents)
        : bytes(static_cast<std::size_t>(weft::detail::element_count(extents))), view(bytes.data(), extents) {}
    Image(Random& random, const weft::Extents<3>& extents) : Image(extents) {
        // Ramps under the noise, so that wide filters and reductions do not give one value everywhere.
        const std::uint64_t slope = random.bits() % 7 + 1;
        std::uint64_t noise = random.bits();
        for (std::size_t k = 0; k < bytes.size(); ++k) {
            noise = noise * 6364136223846793005U + 1;
            bytes[k] = static_cast<std::uint8_t>(k * slope / 29 + (noise >> 58U));
        }
    }
    explicit Image(const AnyImage& image) : Image(extents_of(image)) {
        REQUIRE(weft::assign(view, image).error_description() == "");
    }
    Image(const Image&) = delete;
    Image& operator=(const Image&) = delete;
    ~Image() = default;

    std::vector<std::uint8_t> bytes;
    weft::View<std::uint8_t, 3> view;
};

} // namespace test
