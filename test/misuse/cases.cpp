#include <weft/signal.hpp>

#include <weft/features.hpp>

namespace {

// This compiles as it is. With -DMISUSE=n, case n must fail, in a short message that holds the words after "says".
// Those after "advises" must be in its first error.
[[maybe_unused]] void misuse([[maybe_unused]] weft::View<std::uint8_t, 3> bytes,
                             [[maybe_unused]] weft::View<const std::uint8_t, 3> read_only,
                             [[maybe_unused]] weft::View<std::uint8_t, 2> plane,
                             [[maybe_unused]] weft::View<float, 3> floats) {
#if MISUSE == 1 // advises weft::permute<1, 2, 0>(image)
    weft::permute<0, 0, 1>(bytes);
#elif MISUSE == 2  // advises names each axis of its operand once
    weft::permute<1, 0>(bytes);
#elif MISUSE == 3  // advises weft::reshape(plane, weft::Extents{1, width, height})
    weft::absdiff(bytes, plane);
#elif MISUSE == 4  // advises convert one with weft::cast
    weft::absdiff(bytes, floats);
#elif MISUSE == 5  // advises weft::cast<float>(bytes) * 0.5f
    bytes * 0.5F;
#elif MISUSE == 6  // advises write weft::cast<T>(value)
    (void)weft::assign(floats, bytes);
#elif MISUSE == 7  // says WritableView
    (void)weft::assign(read_only, bytes);
#elif MISUSE == 8  // advises the ranks differ
    (void)weft::assign(plane, bytes);
#elif MISUSE == 9  // says Condition
    weft::select(floats, bytes, bytes);
#elif MISUSE == 10 // says ComplexNumbers
    weft::complex_multiply(floats, floats);
#elif MISUSE == 11 // advises the ranks differ
    plane + weft::along<2>(1, 2);
#elif MISUSE == 12 // says Extents
    const weft::Extents<3> too_few{640, 480};
#elif MISUSE == 13 // says nodiscard
    weft::assign(bytes, read_only);
#elif MISUSE == 14 // says View
    const weft::View<float, 2> unnamed_unit(floats.data(), {2, 2}, {4, 8});
#elif MISUSE == 15 // advises weft::cast<std::uint8_t, weft::Rounding::nearest_even>(value)
    (void)weft::assign(bytes, floats * 0.5F);
#elif MISUSE == 16 // advises write weft::cast<float>(image)
    weft::gaussian_blur<3>(weft::cast<std::int32_t>(bytes));
#elif MISUSE == 17 // advises convert it with weft::cast
    weft::fft(bytes, weft::FftPlan(8));
#elif MISUSE == 18 // advises a complex signal needs fft
    weft::rfft(weft::make_complex(floats, floats), weft::RealFftPlan(8));
#elif MISUSE == 19 // advises feature detectors take images of u8
    weft::corner_scores(weft::cast<float>(plane));
#endif
}

} // namespace
