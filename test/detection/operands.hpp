#pragma once

#include "../support/array.hpp"
#include "../support/doctest.hpp"

#include <weft/core/half.hpp>

// Numbers in any type and layout. The same checks run on both layers, which differ in their Storage.
namespace test::detection {

using weft::DataType;

/// A code q stands for (q - offset) * scale.
struct Coding {
    DataType type = DataType::F32;
    float scale = 1;
    int offset = 0;
};

/// Storage is an Array that is made of a Random, extents and a Coding.
template <class Storage>
struct Numbers : Storage {
    /// Each element is the nearest to draw(position).
    Numbers(Random& random, const Indices& shape, Coding how,
            const std::function<double(const Indices&)>& draw = nullptr)
        : Storage(random, shape, how), coding(how) {
        Box(shape).for_each([&](const Indices& at) { set(at, draw ? draw(at) : 7); });
    }

    double operator[](const Indices& at) const {
        return weft::detail::with_stored_type(coding.type, [&]<class T>(T /*zero*/) {
            return (static_cast<double>(weft::detail::number_of(this->template get<T>(at))) - coding.offset) *
                   coding.scale;
        });
    }

    float real(const Indices& at) const { return static_cast<float>((*this)[at]); }

    void set(const Indices& at, double number) const {
        weft::detail::with_stored_type(coding.type, [&]<class T>(T element) {
            if constexpr (std::same_as<T, weft::Float16>) {
                element = weft::to_float16(static_cast<float>(number));
            } else if constexpr (std::same_as<T, weft::BFloat16>) {
                element = weft::to_bfloat16(static_cast<float>(number));
            } else if constexpr (std::floating_point<T>) {
                element = static_cast<T>(number);
            } else {
                const double code = std::isnan(number) ? 0 : std::round(number / coding.scale) + coding.offset;
                element =
                    static_cast<T>(std::clamp(code, static_cast<double>(std::numeric_limits<T>::min()),
                                              std::min(static_cast<double>(std::numeric_limits<T>::max()), 0x1p62)));
            }
            std::memcpy(this->address_of(at), &element, sizeof(T));
        });
    }

    /// What rounding to the type may change a number by.
    double step(double number) const {
        if (!weft::detail::is_floating(coding.type)) {
            return coding.scale * 0.51;
        }
        return std::abs(number) * (this->element_size() == 4 ? 0x1p-23 : 0x1p-8) + 1e-7;
    }

    /// Requires each element of a box to be within `allowed` of wanted(position), but for its own rounding, and all
    /// other bytes to be those of `before`.
    void require(const Box& box, std::vector<std::byte> before, const std::function<double(const Indices&)>& wanted,
                 double allowed) const {
        CAPTURE(this->description());
        box.for_each([&](const Indices& at) {
            const double exact = wanted(at);
            const double found = (*this)[at];
            if (found != exact && !(std::isnan(found) && std::isnan(exact)) &&
                !(std::abs(found - exact) <= allowed + step(exact))) {
                FAIL("at byte ", this->offset_of(at), " it is ", found, "; wanted ", exact);
            }
            std::memcpy(&before[this->offset_of(at)], this->address_of(at),
                        static_cast<std::size_t>(this->element_size()));
        });
        REQUIRE(this->snapshot() == before);
    }

    Coding coding;
};

/// In steps of 1/8.
inline double eighths(Random& random, Index low, Index high) {
    return static_cast<double>(random.between(8 * low, 8 * high)) / 8;
}

} // namespace test::detection
