#include "../property/trial.hpp"

using namespace test;
using namespace weft;
using enum DataType;

namespace {

void non_zeros_trial(Random& random) {
    const Indices extents = random.shape(static_cast<std::size_t>(random.between(1, 6)), 9000);
    const auto type = random.pick<DataType>({U8, S16, S32, F16, F32});
    const ArrayTensor input(random, extents, type);
    const Index size = input.element_size();
    const auto rarity = random.pick<Index>({1, 2, 50, 5000});
    Indices wanted;
    Box(extents).for_each([&](const Indices& at) {
        const bool is_set = random.one_in(rarity);
        // The top bit alone is -0 in a float.
        std::fill_n(input.address_of(at), size, std::byte{0});
        input.address_of(at)[size - 1] =
            std::byte{static_cast<std::uint8_t>(detail::is_floating(type) || is_set ? 128 : 0)};
        input.address_of(at)[0] |= std::byte{static_cast<std::uint8_t>(detail::is_floating(type) && is_set ? 1 : 0)};
        wanted.insert(wanted.end(), at.begin(), is_set ? at.end() : at.begin());
    });
    const Index rank = std::ssize(extents);
    const Index count = std::ssize(wanted) / rank;
    const auto room = random.pick<Index>({count / 2 + 1, count + 2});
    ArrayTensor list(random, {rank, room}, random.pick<DataType>({S32, U32, S64}));
    const Expectation expectation(list, Box({rank, std::min(room, count)}), [&](const Indices& at, std::byte* element) {
        std::memcpy(element, &wanted[static_cast<std::size_t>(at[1] * rank + at[0])],
                    static_cast<std::size_t>(list.element_size()));
    });
    std::size_t found = 0;
    REQUIRE(NonZeroKernel::run_once(&input, &list, &found).error_description() == "");
    REQUIRE(std::cmp_equal(found, count));
    REQUIRE(expectation.is_met());
}

const property::Entrant non_zeros("non-zeros", non_zeros_trial);

} // namespace

TEST_CASE("NonZeroKernel describes its list, counts without one, and refuses short rows") {
    const Tensor input = test::tensor_of<float>({2, 2}, {0, NAN, 3, -0.0F});
    Tensor list;
    std::size_t found = 0;
    REQUIRE(NonZeroKernel::run_once(&input, &list, &found));
    CHECK(values_of<int>(list) == std::vector{1, 0, 0, 1, 0, 0, 0, 0});
    Tensor none = described_as({{2, 0}, 1, S64});
    found = 0;
    REQUIRE(NonZeroKernel::run_once(&input, &none, &found));
    CHECK(found == 2);
    Tensor narrow = described_as({{1, 4}, 1, S32});
    CHECK(mentions(NonZeroKernel::run_once(&input, &narrow, &found).error_description(), "indices", "(2,4)"));
}
