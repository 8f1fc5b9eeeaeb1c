#pragma once

#include "table.hpp"

#include <weft/engine/map/row_loop.hpp>

namespace weft::detail {

/// Compiles the typed expression Make(inputs...) for inputs of the given element types.
template <auto Make, class... Inputs>
constexpr MapEntry<1 + sizeof...(Inputs)> map_entry() {
    using Result = decltype(Make(Slot<Inputs>{}...));
    RowLoop loop = Program<Result>::row_loop();
    loop.run = [](const void* /*program*/, const Cursor* cursors, Index width, Index height, bool streaming) {
        const Program<Result> program(Make(Slot<Inputs>{}...));
        Program<Result>::run_rows(&program, cursors, width, height, streaming);
    };
    return {{data_type_of<typename Result::value_type>, data_type_of<Inputs>...}, loop};
}

} // namespace weft::detail
