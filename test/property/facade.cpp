// WEFT_TEST_CASES sets how many cases run, and WEFT_TEST_SEED the first one's seed.
#include "../support/seeds.hpp"
#include "trial.hpp"

using test::from_environment;

TEST_CASE("whatever the facade accepts matches the reference, and the rest is refused with nothing written") {
    const std::uint64_t usual = 40 * test::property::entrant_count();
    const std::uint64_t cases = from_environment("WEFT_TEST_CASES", usual);
    std::uint64_t total = 0;
    for (const auto& runs : test::property::run_trials(from_environment("WEFT_TEST_SEED", 0), cases)) {
        CAPTURE(runs.first);
        CHECK((runs.second > 0 || runs.first.starts_with("invalid") || cases < usual));
        total += runs.second;
    }
    MESSAGE(cases, " cases, of which ", total, " ran and the rest were refused");
}
