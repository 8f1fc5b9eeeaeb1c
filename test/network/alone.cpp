// Without the library, a program compiles the loops of the layers that it uses.

// It comes first, and so must bring all that it needs.
#include <weft/network.hpp>
// The harness.
#include "typed/values.hpp"

using namespace test;
using namespace test::layers;
using namespace weft;

TEST_CASE("network layers run from the headers alone") {
    for_seeds(10, [](Random& random) {
        const Values<float, 3> image(random, {random.between(1, 20), 9, 7});
        const Values<float, 4> filters(random, {image.view.extent(0), 3, 2, random.between(1, 20)});
        check_formula<float, 3>(random, conv2d(image.view, filters.view),
                                convolution_of(image.grid, filters.grid, {}, {}));
        check_formula<float, 3>(random, softmax<0>(image.view), softmax_of(image.grid, 1, 1, false));

        const Values<std::int8_t, 2> a(random, {random.between(1, 70), 9});
        const Values<std::uint8_t, 2> b(random, {21, a.view.extent(0)});
        check_formula<std::int32_t, 2>(random, matmul(a.view, b.view), product_of(a.grid, b.grid));
    });
}
