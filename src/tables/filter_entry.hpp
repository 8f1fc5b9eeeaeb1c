#pragma once

#include "image_tables.hpp"

#include <weft/engine/stencil/loops.hpp>

namespace weft::detail {

template <class Filter>
constexpr FilterEntry filter_entry(int variant = 0) {
    FilterEntry entry{variant, data_type_of<typename Filter::Input>, data_type_of<typename Filter::Output>, 0,
                      bare_stencil_loop<Filter>()};
    if constexpr (Sliding<Filter>) {
        entry.size = Filter::size;
    }
    return entry;
}

/// Their variants are their places in the list.
template <class... Filters>
constexpr std::array<FilterEntry, sizeof...(Filters)> numbered() {
    int variant = 0;
    return {filter_entry<Filters>(variant++)...};
}

} // namespace weft::detail
