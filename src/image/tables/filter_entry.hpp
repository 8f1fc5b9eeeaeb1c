#pragma once

#include "../filter_table.hpp"

#include <weft/engine/stencil/loops.hpp>

namespace weft::detail {

template <class Filter, std::size_t Size = Filter::size>
constexpr FilterEntry filter_entry(Variant variant = 0) {
    return {variant, data_type_of<typename Filter::Input>, Size, &stencil_loop<Filter>};
}

} // namespace weft::detail
