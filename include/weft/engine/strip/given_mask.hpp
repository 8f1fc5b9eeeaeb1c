#pragma once

#include <weft/core/view.hpp>
#include <weft/engine/stencil/pass.hpp>

// A mask that the caller gives element by element.
namespace weft::detail {

inline constexpr Index most_mask_elements = Index{1} << 22;

template <class T>
Fault check_mask(const View<const T, 2>& mask) {
    const MaskSize sides{mask.extent(0), mask.extent(1)};
    if (const Fault fault = mask.fault() ? mask.fault() : sides.fault()) {
        return fault;
    }
    if (sides.width * sides.height > most_mask_elements) {
        return {"the mask is {} by {}; wanted at most {} elements", {sides.width, sides.height, most_mask_elements}};
    }
    const auto [step, pitch] = std::pair(mask.byte_strides()[0], mask.byte_strides()[1]);
    const bool is_aligned =
        (reinterpret_cast<std::uintptr_t>(mask.data()) | static_cast<std::uintptr_t>(step | pitch)) % alignof(T) == 0;
    return {mask.data() == nullptr || !is_aligned ? "the mask is null or misaligned; wanted one that can be read"
                                                  : nullptr};
}

} // namespace weft::detail
