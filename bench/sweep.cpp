#include "permutation.hpp"

#include <cmath>
#include <numeric>
#include <random>

// 200 seeded random permutations beside memcpy.
namespace bench {
namespace {

/// Draws by hand, because the standard distributions differ between libraries.
class Dice {
public:
    Index below(Index count) { return static_cast<Index>(engine_() % static_cast<std::uint64_t>(count)); }
    double fraction() { return static_cast<double>(below(1000000)) / 1000000; }

private:
    std::mt19937_64 engine_{2};
};

/// Any but the identity.
std::vector<std::size_t> draw_order(Dice& dice, std::size_t rank) {
    std::vector<std::size_t> order(rank);
    std::iota(order.begin(), order.end(), 0);
    while (std::ranges::is_sorted(order)) {
        for (std::size_t i = rank; i > 1; --i) {
            std::swap(order[i - 1], order[static_cast<std::size_t>(dice.below(static_cast<Index>(i)))]);
        }
    }
    return order;
}

enum class Kind { any, odd, tiny_inner, powers_of_two };

/// Extents of about `count` elements in all.
PermutationCase draw_case(Dice& dice, Kind kind, double count) {
    const auto rank = static_cast<std::size_t>(2 + dice.below(5));
    PermutationCase drawn{std::vector<Index>(rank), draw_order(dice, rank)};
    std::vector<double> weights(rank);
    std::ranges::generate(weights, [&] { return 0.4 + dice.fraction(); });
    if (kind == Kind::tiny_inner) {
        // The input's innermost axis, the output's, or both.
        const Index which = dice.below(rank > 2 ? 3 : 2);
        for (const std::size_t axis : {which == 1 ? drawn.order[0] : 0, which == 0 ? 0 : drawn.order[0]}) {
            drawn.extents[axis] = 2 + dice.below(6);
            weights[axis] = 0;
        }
        count /= static_cast<double>(std::max<Index>(drawn.extents[0], 1) *
                                     (drawn.order[0] == 0 ? 1 : std::max<Index>(drawn.extents[drawn.order[0]], 1)));
    }
    for (std::size_t axis = 0; axis < rank; ++axis) {
        if (weights[axis] > 0) {
            const double share =
                weights[axis] / std::accumulate(weights.begin() + static_cast<Index>(axis), weights.end(), 0.0);
            const double ideal = std::max(std::pow(count, share), 2.0);
            const Index rounded =
                std::llround(kind == Kind::powers_of_two ? std::exp2(std::round(std::log2(ideal))) : ideal);
            drawn.extents[axis] = kind == Kind::odd ? rounded | 1 : rounded;
            count /= static_cast<double>(drawn.extents[axis]);
        }
    }
    return drawn;
}

template <class T>
void measure(const PermutationCase& permutation) {
    Contest contest(
        "sweep", weft::detail::concatenate_text(sizeof(T), "-byte ", permutation.extents, " by ", permutation.order));
    if (!contest.is_wanted()) {
        return;
    }
    PermuteJob<T> job(permutation);
    contest.expect(job.to.bytes(), [&] { permutation.loop(job.to.template data<T>(), job.from.template data<T>()); });
    contest.add_copy(job.to, job.from);
    contest.add("weft", run_of(job.kernel));
    contest.run({}, job.to.bytes().size() > 8'000'000 ? 3 : 9);
}

} // namespace

void sweep_contests() {
    constexpr std::array measures{measure<std::uint8_t>, measure<std::uint16_t>, measure<std::uint32_t>,
                                  measure<std::uint64_t>};
    constexpr Index least_bytes = Index{64} << 10;
    constexpr Index most_bytes = Index{64} << 20;
    Dice dice;
    for (std::size_t number = 0; number < 200;) {
        const Index size = Index{1} << (number % 4);
        const double bytes = least_bytes * std::exp2(10 * dice.fraction());
        const PermutationCase permutation =
            draw_case(dice, static_cast<Kind>(number / 4 % 4), bytes / static_cast<double>(size));
        if (permutation.count() * size >= least_bytes && permutation.count() * size <= most_bytes) {
            measures[number++ % 4](permutation);
        }
    }
}

} // namespace bench
