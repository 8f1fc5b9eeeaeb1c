#pragma once

#include "../filter_table.hpp"

#include <weft/engine/stencil/loops.hpp>

namespace weft::detail {

template <class Filter, std::size_t Size = Filter::size>
constexpr FilterEntry filter_entry(Variant variant = 0) {
    return {variant, data_type_of<typename Filter::Input>, data_type_of<typename Filter::Output>, Size,
            &stencil_loop<Filter>};
}

/// Their variants are their places in the list.
template <class... Filters>
constexpr std::array<FilterEntry, sizeof...(Filters)> numbered() {
    int variant = 0;
    return {filter_entry<Filters>(variant++)...};
}

} // namespace weft::detail
