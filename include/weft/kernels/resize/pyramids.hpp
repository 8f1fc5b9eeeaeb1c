#pragma once

#include <weft/kernels/sequence_function.hpp>
#include <weft/runtime/pyramid.hpp>

// ACL's pyramids. G is the 5 by 5 Gaussian with the given border, rounded down, and N is the nearest pixel by centres.
// A result is valid where neither an UNDEFINED border nor an invalid pixel took part. `configure` throws
// Error and changes nothing, and `run` writes nothing unless every tensor is as it was configured, with memory of its
// own.
namespace weft {
/// Level 0 is the input, and each other level is N(G(the one before)). It takes any scale, and any format that
/// ResizeKernel does. The input may be level 0 itself.
struct GaussianPyramid : detail::SequenceFunction {
    void configure(const ITensor* input, IPyramid* pyramid, BorderMode mode, std::uint8_t constant = 0);
};

/// For U8 with the Gaussian pyramid I: level k is I(k) - G(I(k)) as S16, and `output` is G of I's last level, as S16.
struct LaplacianPyramid : detail::SequenceFunction {
    void configure(const ITensor* input, IPyramid* pyramid, ITensor* output, BorderMode mode,
                   std::uint8_t constant = 0);
};

/// Adds the last level to `input`, and then each earlier one to N(the sum so far), saturating, into U8. That is no
/// exact inverse, as pyramid_up gives. The border changes nothing.
struct LaplacianReconstruct : detail::SequenceFunction {
    void configure(const IPyramid* pyramid, ITensor* input, ITensor* output, BorderMode mode,
                   std::uint8_t constant = 0);
};

} // namespace weft
