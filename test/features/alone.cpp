// Without the library, a program compiles the loops that it uses.

// It comes first, and so must bring all that it needs.
#include <weft/features.hpp>
// The harness.
#include "typed/pictures.hpp"

using namespace test;
using namespace test::features;

TEST_CASE("features are found and followed by the headers alone") {
    for_seeds(10, check_edges_and_corners);
    for_seeds(5, check_hog);
    for_seeds(5, check_tracks);
}
