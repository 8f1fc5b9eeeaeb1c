#pragma once

#include "comparison.hpp"
#include "reference.hpp"
#include "seeds.hpp"

#include <weft/interop/ranges.hpp>
#include <weft/weft.hpp>

namespace test {

using weft::view_of;

/// `make` builds an expression from views of In, and `reference` gives one element of it from theirs.
template <class Out, class... In>
class Comparison : public UntypedComparison {
public:
    template <class Make, class Element>
    Comparison(Make make, Element reference) : Comparison(make, reference, std::index_sequence_for<In...>{}) {}

private:
    static constexpr std::array kinds{input_kind<In>()...};

    template <class Make, class Element, std::size_t... I>
    Comparison(Make make, Element reference, std::index_sequence<I...> /*inputs*/)
        : UntypedComparison(
              kind_of<Out>, holds_floats<Out>, kinds,
              [make](const Array& output, const Inputs& inputs, const weft::Window& window) {
                  return weft::assign(output.view<Out, rank>(), make(inputs[I].template view<const In, rank>()...),
                                      window);
              },
              [reference](const Inputs& inputs, const Indices& at, std::byte* element) {
                  const auto value = static_cast<Out>(reference(inputs[I].template get<In>(at)...));
                  std::memcpy(element, &value, sizeof(Out));
              }) {}
};

} // namespace test
