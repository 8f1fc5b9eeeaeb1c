#include "../support/values.hpp"
#include "sweep.hpp"
#include "validation.hpp"

#include <weft/kernels/elementwise/table_lookup.hpp>

#include <cstring>

using namespace test;
using namespace weft;
using enum DataType;

namespace {

auto look_up(const ILut* lut) { return around<TableLookupKernel>(lut); }

/// Differs between neighbours, and between indices 256 apart.
Bits entry_for(std::size_t index) { return static_cast<Bits>(index * 40503 + index / 256 + 11); }

void fill(const ILut& lut) {
    const std::size_t size = data_size_from_type(lut.type());
    for (std::size_t index = 0; index < lut.num_elements(); ++index) {
        const Bits entry = entry_for(index);
        std::memcpy(lut.buffer() + index * size, &entry, size);
    }
}

void check_lookup(const ILut& lut, double offset) {
    CAPTURE(lut.num_elements());
    fill(lut);
    const auto reference = [&](const Point& point) {
        const double index = point.a + offset;
        const bool is_inside = index >= 0 && index < static_cast<double>(lut.num_elements());
        return is_inside ? value_of(lut.type(), entry_for(static_cast<std::size_t>(index))) : point.before;
    };
    Sweep{look_up(&lut), {lut.type(), lut.type()}, reference}.thoroughly();
}

/// A user's own table, whose entry for 0 is not in the middle.
struct LopsidedLut : Lut {
    LopsidedLut() : Lut(300, S16) {}
    std::uint32_t index_offset() const override { return 10; }
};

} // namespace

TEST_CASE("TableLookupKernel") {
    check_lookup(Lut(256, U8), 0);
    check_lookup(Lut(65536, S16), 32768);
    check_lookup(Lut(40000, S16), 20000);
    check_lookup(Lut(201, S16), 100);
    check_lookup(Lut(1, S16), 0);
    check_lookup(LopsidedLut(), 10);
    const Lut zeros(8, S16);
    CHECK(result_of(look_up(&zeros), {S16, S16}, 3, 77) == 0);
    CHECK(result_of(look_up(&zeros), {S16, S16}, 4, 77) == 77);
}

TEST_CASE("each run of a look-up reads the table afresh") {
    for (const DataType type : {U8, S16}) {
        const Lut lut(256, type);
        Tensor zeros;
        Tensor output;
        zeros.allocator()->init(TensorInfo({70}, 1, type));
        TableLookupKernel kernel;
        kernel.configure(&zeros, &lut, &output);
        zeros.allocator()->allocate();
        output.allocator()->allocate();
        for (const std::uint8_t entry : std::array<std::uint8_t, 2>{5, 9}) {
            lut.buffer()[lut.index_offset() * data_size_from_type(type)] = entry;
            kernel.run(kernel.window(), {});
            CHECK(load(type, output.ptr_to_element({0})) == entry);
            CHECK(load(type, output.ptr_to_element({69})) == entry);
        }
    }
}

TEST_CASE("TableLookupKernel refuses other tables and types") {
    const Lut bytes(256, U8);
    const Lut words(256, S16);
    check_inference(look_up(&bytes), unary_in({U8}));
    check_inference(look_up(&words), unary_in({S16}));
    check_bad_tensors(look_up(&bytes), {U8, U8}, {"input", nullptr});
    CHECK(refuses(look_up(&bytes), {U8, S16}, {"U8 -> S16", "U8 -> U8", "S16 -> S16"}));
    const Lut floats(256, F32);
    CHECK(refuses(look_up(&floats), {F32, F32}, {"F32", "U8", "S16"}));

    CHECK(refuses(look_up(nullptr), {U8, U8}, {"lut", "null"}));
    CHECK(refuses(look_up(&words), {U8, U8}, {"lut", "S16", "U8"}));
    CHECK(refuses(look_up(&bytes), {S16, S16}, {"lut", "S16", "U8"}));
    const Lut empty;
    CHECK(refuses(look_up(&empty), {S16, S16}, {"lut"}));
    for (const std::size_t count : {255U, 257U}) {
        const Lut other(count, U8);
        CHECK(refuses(look_up(&other), {U8, U8}, {"lut", std::to_string(count), "256"}));
    }
}
