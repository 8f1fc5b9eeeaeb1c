#include <weft/weft.hpp>

namespace {

// This compiles as it is. With -DMISUSE=n, case n must fail, in a short message that holds the words after "says".
[[maybe_unused]] void misuse([[maybe_unused]] weft::View<std::uint8_t, 3> bytes,
                             [[maybe_unused]] weft::View<const std::uint8_t, 3> read_only,
                             [[maybe_unused]] weft::View<std::uint8_t, 2> plane,
                             [[maybe_unused]] weft::View<float, 3> floats) {
#if MISUSE == 1 // says PermutationOfRank
    weft::permute<0, 0, 1>(bytes);
#elif MISUSE == 2  // says PermutationOfRank
    weft::permute<1, 0>(bytes);
#elif MISUSE == 3  // says SameRank
    weft::absdiff(bytes, plane);
#elif MISUSE == 4  // says SameElement
    weft::absdiff(bytes, floats);
#elif MISUSE == 5  // says SameElement
    bytes * 0.5F;
#elif MISUSE == 6  // says HasElementOf
    (void)weft::assign(floats, bytes);
#elif MISUSE == 7  // says WritableView
    (void)weft::assign(read_only, bytes);
#elif MISUSE == 8  // says SameRank
    (void)weft::assign(plane, bytes);
#elif MISUSE == 9  // says Condition
    weft::select(floats, bytes, bytes);
#elif MISUSE == 10 // says ComplexNumbers
    weft::complex_multiply(floats, floats);
#elif MISUSE == 11 // says SameRank
    plane + weft::along<2>(1, 2);
#elif MISUSE == 12 // says Extents
    const weft::Extents<3> too_few{640, 480};
#elif MISUSE == 13 // says nodiscard
    weft::assign(bytes, read_only);
#elif MISUSE == 14 // says View
    const weft::View<float, 2> unnamed_unit(floats.data(), {2, 2}, {4, 8});
#endif
}

} // namespace
