#pragma once

namespace weft {

/// What happens to an integer result that its type cannot hold. Floats ignore it.
enum class Overflow {
    saturate, ///< The nearest value that fits: u8 200 + 100 gives 255.
    wrap,     ///< The low bits: u8 200 + 100 gives 44.
};

} // namespace weft
