// Without the library, a program compiles the loops that it uses.

// It comes first, and so must bring all that it needs.
#include <weft/signal.hpp>
// The harness.
#include "typed/signal.hpp"

using namespace test;
using namespace test::signals;
using namespace weft;

TEST_CASE("signals are shifted, filtered and transformed by the headers alone") {
    for_seeds(10, [](Random& random) {
        const Transform transform{0, any_length(random, 600)};
        const Noise<Complex, 1> samples(random, {3 * transform.length});
        const std::vector<float> taps = noise_of<float>(random, 9);
        Oscillator oscillator(1, 7);
        const Grid shifted(samples.grid.extents, [&](const Indices& at) {
            return samples.grid[at] * turn_by(static_cast<double>(at[0]) / 7);
        });
        check_expression<Complex, 1>(
            random,
            fft(fir(samples.view * next_samples(oscillator, 3 * transform.length), taps, {1, 3}),
                FftPlan(transform.length)),
            transform(filtered(shifted, line_of(taps), {1, 3})), 3 * transform.gain());
    });
}
