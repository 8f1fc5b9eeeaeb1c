// Casts from and to numbers of 64 bits, against `long double`, which holds every one of them.
#include "../property/trial.hpp"
#include "formulas.hpp"

using namespace test;
using namespace weft;
using enum DataType;

namespace {

static_assert(std::numeric_limits<long double>::digits >= 64);
using reference::Exact;

template <class T>
T stored_at(const std::byte* address) {
    T value;
    std::memcpy(&value, address, sizeof(T));
    return value;
}

long double load_long(DataType type, const std::byte* address) {
    switch (type) {
    case U64: return stored_at<std::uint64_t>(address);
    case S64: return stored_at<std::int64_t>(address);
    case F64: return stored_at<double>(address);
    default: return load(type, address);
    }
}

bool is_real(DataType type) { return type == F64 || is_float(type); }

long double nearest_real(DataType type, long double value) {
    if (type == F64 || !std::isfinite(value)) {
        return static_cast<double>(value);
    }
    // Only the exponent counts here, and one that rounding raises gives the same result.
    const long double step = spacing(type, static_cast<double>(value));
    return nearest(type, static_cast<double>(std::nearbyint(value / step) * step));
}

long double cast_long(long double value, DataType from, DataType to, ConvertPolicy policy, RoundingPolicy rounding) {
    if (is_real(to)) {
        return nearest_real(to, value);
    }
    const Exact count = Exact{1} << (8 * data_size_from_type(to));
    const Exact least = to == S8 || to == S16 || to == S32 || to == S64 ? -count / 2 : 0;
    if (!is_real(from) && policy == ConvertPolicy::WRAP) {
        return static_cast<long double>(((static_cast<Exact>(value) - least) & (count - 1)) + least);
    }
    const std::array rounded{std::trunc(value), std::round(value), std::nearbyint(value)};
    return std::isnan(value)
               ? 0
               : std::clamp(rounded.at(static_cast<std::size_t>(rounding)), static_cast<long double>(least),
                            static_cast<long double>(least + count - 1)) +
                     0;
}

/// Near powers of two and the ties of narrower floats, where a second rounding shows.
std::uint64_t draw_bits(Random& random, DataType type) {
    std::uint64_t bits = random.bits();
    if (random.one_in(3)) {
        return type == F64 && random.one_in(2) ? std::bit_cast<std::uint64_t>(double{random.value<float>()}) : bits;
    }
    const auto kept = random.pick<Index>({1, 9, 12, 25, 54});
    if (type == F64) {
        const auto exponent =
            static_cast<std::uint64_t>(1023 + random.pick<Index>({random.between(-160, 130), random.between(-2, 65)}));
        bits = (bits & 0x800FFFFFFFFFFFFFU & ~std::uint64_t{0} << std::max<Index>(53 - kept, 0)) | exponent << 52U;
    } else {
        bits = (bits | std::uint64_t{1} << 63U) >> (64 - kept) << (64 - kept) >> random.between(0, 63);
        bits = random.one_in(2) ? bits : -bits;
    }
    return bits + static_cast<std::uint64_t>(random.between(-1, 1));
}

void check_long_cast(Random& random, DataType from, DataType to, Index most) {
    const auto policy = property::any_of<ConvertPolicy>(random, 2);
    const auto rounding = property::any_of<RoundingPolicy>(random, 3);
    const Indices extents = most > 1000 ? Indices{most} : random.shape(3, most);
    const Layouts layouts = random.one_in(2) ? Layouts::dense : Layouts::forward;
    const ArrayTensor input(random, extents, from, 1, layouts);
    ArrayTensor output(random, extents, to, 1, layouts);
    Box(extents).for_each([&](const Indices& at) {
        if (const std::uint64_t bits = draw_bits(random, from); input.element_size() == 8) {
            std::memcpy(input.address_of(at), &bits, sizeof(bits));
        }
    });
    run_kernel<CastKernel>(random, Box(extents), output, std::tie(input), policy, rounding);
    Box(extents).for_each([&](const Indices& at) {
        const long double value = load_long(from, input.address_of(at));
        const long double expected = cast_long(value, from, to, policy, rounding);
        const long double actual = load_long(to, output.address_of(at));
        if (std::isnan(expected) ? !std::isnan(actual)
                                 : actual != expected || std::signbit(actual) != std::signbit(expected)) {
            FAIL(to_string(from), " ", static_cast<double>(value), " gave ", to_string(to), " ",
                 static_cast<double>(actual), ", which is off by ", static_cast<double>(actual - expected));
        }
    });
}

const property::Entrant long_casts(
    "casts of 64 bits", +[](Random& random) {
        const std::array pair{random.pick(number_types({U64, S64, F64})), random.pick<DataType>({U64, S64, F64})};
        const std::size_t first = random.bits() % 2;
        check_long_cast(random, pair.at(first), pair.at(1 - first), 200);
    });

} // namespace

TEST_CASE("casts from and to 64 bits round once, and saturate or wrap") {
    for_seeds(12, [](Random& random) {
        for (const DataType other : number_types({U64, S64, F64})) {
            for (const DataType type : {U64, S64, F64}) {
                check_long_cast(random, type, other, 1100);
                check_long_cast(random, other, type, 600);
            }
        }
    });
}
