#include "cast_entries.hpp"

namespace weft::detail {

// The casts that let a type take a wider one's loop.
WEFT_DEFINE_ENTRIES(MapTable, widening_table,
                    joined(plain_casts<U8, S16>, plain_casts<S8, S16>, plain_casts<U16, S32>, plain_casts<F16, F32>,
                           plain_casts<BFLOAT16, F32>, plain_casts<F32, F16, BFLOAT16>, narrowing_casts<S16, U8, S8>,
                           narrowing_casts<S32, U16>));

} // namespace weft::detail
