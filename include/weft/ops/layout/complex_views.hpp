#pragma once

#include <weft/core/view.hpp>

namespace weft {

/// Dense (real, imaginary) pairs of floats as complex numbers. The extents count pairs.
template <std::size_t Rank, detail::OneOf<float, const float> T>
View<detail::KeepConst<T, std::complex<float>>, Rank> complex_view(T* pairs, const Extents<Rank>& extents) {
    return {reinterpret_cast<detail::KeepConst<T, std::complex<float>>*>(pairs), extents};
}

/// The real parts where they lie, writable if `numbers` is.
template <detail::OneOf<std::complex<float>, const std::complex<float>> T, std::size_t Rank>
View<detail::KeepConst<T, float>, Rank> real_part(const View<T, Rank>& numbers) {
    if (numbers.fault()) {
        return View<detail::KeepConst<T, float>, Rank>(numbers.fault());
    }
    return {reinterpret_cast<detail::KeepConst<T, float>*>(numbers.data()), numbers.extents(), numbers.byte_strides()};
}

/// The imaginary parts where they lie, writable if `numbers` is.
template <detail::OneOf<std::complex<float>, const std::complex<float>> T, std::size_t Rank>
View<detail::KeepConst<T, float>, Rank> imaginary_part(const View<T, Rank>& numbers) {
    const auto real = real_part(numbers);
    return real.data() == nullptr ? real : decltype(real)(real.data() + 1, numbers.extents(), numbers.byte_strides());
}

} // namespace weft
