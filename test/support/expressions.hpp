#pragma once

#include "array.hpp"
#include "reference.hpp"
#include "seeds.hpp"

#include <weft/interop/ranges.hpp>
#include <weft/weft.hpp>

#include <deque>

// Compares an expression with a function of single elements.
namespace test {

using weft::view_of;

template <class Out, class... In>
class Comparison {
public:
    static constexpr std::size_t rank = 3;
    using Inputs = std::deque<Array>;

    template <class Make>
    Comparison(Make make, std::function<Out(In...)> reference) : reference_(std::move(reference)) {
        run_ = [make](const Array& output, const Inputs& inputs, const Box& box) {
            return [&]<std::size_t... I>(std::index_sequence<I...>) {
                return weft::assign(output.view<Out, rank>(), make(inputs[I].template view<const In, rank>()...),
                                    box.window());
            }(std::index_sequence_for<In...>{});
        };
    }

    /// On random shapes, layouts, broadcasts and windows.
    void on_layouts(std::uint64_t cases, Index most_elements = 6000) const {
        for_seeds(cases, [&](Random& random) {
            const Indices extents = random.shape(rank, most_elements);
            Inputs inputs;
            (inputs.emplace_back(random, broadcast_part(random, extents), kind_of<In>, Layouts::any)
                 .template fill<In>(random),
             ...);
            compare(Array(random, extents, kind_of<Out>, Layouts::any), inputs, Box::random_part(random, extents));
        });
    }

    /// On dense rows of every length from 1 to beyond the unrolled loop, against guard pages.
    void on_lengths() const {
        Random random(1);
        for (Index length = 1; length <= 6 * 32 + 1; ++length) {
            const Indices extents{length, 1, 1};
            Inputs inputs;
            (inputs.emplace_back(random, extents, kind_of<In>, Layouts::dense).template fill<In>(random), ...);
            compare(Array(random, extents, kind_of<Out>, Layouts::dense), inputs, Box(extents));
        }
    }

    /// On every combination of the inputs' values: all 256 of a byte, or the edge values of a wider type.
    void on_values() const {
        Random random(2);
        const std::tuple values{notable_values<In>()...};
        const Index count = std::apply([](const auto&... each) { return (std::ssize(each) * ...); }, values);
        const Indices extents{count, 1, 1};
        Inputs inputs;
        std::size_t period = 1;
        const auto add_input = [&]<class T>(const std::vector<T>& choices) {
            std::byte* const bytes = inputs.emplace_back(random, extents, kind_of<T>, Layouts::dense).bytes().data();
            for (std::size_t i = 0; std::cmp_less(i, count); ++i) {
                std::memcpy(bytes + i * sizeof(T), &choices[i / period % choices.size()], sizeof(T));
            }
            period *= choices.size();
        };
        std::apply([&](const auto&... each) { (add_input(each), ...); }, values);
        compare(Array(random, extents, kind_of<Out>, Layouts::dense), inputs, Box(extents));
    }

    /// What every element-wise operation must pass.
    void thoroughly() const {
        if constexpr (sizeof...(In) <= 2 && (std::is_arithmetic_v<In> && ...)) {
            on_values();
        }
        on_lengths();
        on_layouts(12);
    }

private:
    template <class T>
    static std::vector<T> notable_values() {
        if constexpr (sizeof(T) == 1) {
            std::vector<T> all(256);
            std::iota(all.begin(), all.end(), T{0});
            return all;
        } else {
            return edge_values<T>();
        }
    }

    void compare(const Array& output, const Inputs& inputs, const Box& box) const {
        const Expectation expectation(output, box, [&](const Indices& at, std::byte* element) {
            const Out value = [&]<std::size_t... I>(std::index_sequence<I...>) {
                return reference_(inputs[I].template get<In>(at)...);
            }(std::index_sequence_for<In...>{});
            std::memcpy(element, &value, sizeof(Out));
        });
        REQUIRE(run_(output, inputs, box).error_description() == "");
        REQUIRE(expectation.is_met(holds_floats<Out>));
    }

    std::function<Out(In...)> reference_;
    std::function<weft::Status(const Array&, const Inputs&, const Box&)> run_;
};

} // namespace test
