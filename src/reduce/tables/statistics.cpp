#include "../reduce_tables.hpp"

#include <weft/core/data_type.hpp>
#include <weft/ops/reduce/accumulators.hpp>
#include <weft/ops/reduce/integral.hpp>

namespace weft::detail {
namespace {

template <class Accumulator>
auto total_of(RunSource for_each) {
    Accumulator accumulator;
    for_each([&](const Runs& runs) { accumulator.add(runs); });
    return accumulator.total();
}

template <class T>
void count_bins_of(RunSource for_each, const Binning& binning,
                   std::uint64_t* counts) { // NOLINT(readability-non-const-parameter)
    BinCounter<T> counter(binning, counts);
    for_each([&](const Runs& runs) { counter.add(runs); });
    counter.finish();
}

template <class T>
[[gnu::noinline]] std::size_t find_bits(Run run, T value) {
    return simd::find_in(elements_in<T>(run), value) * sizeof(T);
}

template <Number T>
constexpr StatisticsEntry statistics_of() {
    // Signs make no difference to which integers are equal.
    using Bits = std::conditional_t<Integer<T>, Unsigned<sizeof(T)>, T>;
    return {data_type_of<T>,
            total_of<Summer<T>>,
            total_of<ProductSummer<T>>,
            total_of<MomentSummer<T>>,
            total_of<NonZeroCounter<Bits>>,
            total_of<RangeFinder<T>>,
            count_bins_of<T>,
            [](Run run, double value) { return find_bits(run, static_cast<Bits>(static_cast<T>(value))); },
            pack_non_zeros<Bits>};
}

/// Holds a few 16-bit floats as `float`.
template <Half T>
class WidenedTile {
public:
    static constexpr std::size_t capacity = 1024;

    /// Those from element `first` on.
    [[gnu::flatten, gnu::noinline]] Run of(Run halves, std::size_t first) {
        constexpr std::size_t lanes = 16;
        halves = halves.subspan(2 * first, std::min(2 * capacity, halves.size() - 2 * first));
        std::array<std::byte, 2 * lanes> last{};
        const std::size_t whole = halves.size() - halves.size() % last.size();
        std::ranges::copy(halves.subspan(whole), last.begin());
        for (std::size_t k = 0; k < halves.size(); k += last.size()) {
            store_batch(&floats_[2 * k], convert<float>(load_batch<T, lanes>(k < whole ? &halves[k] : last.data())));
        }
        return {floats_.data(), 2 * halves.size()};
    }

private:
    alignas(64) std::array<std::byte, 4 * capacity> floats_;
};

/// Runs a statistic of floats. A second run is widened too, unless it is a mask.
template <Half T, auto Statistic, class... Others>
auto through_floats(RunSource for_each, Others... others) {
    const auto widened = [&](FunctionRef<void(const Runs&)> consume) {
        for_each([&](const Runs& runs) {
            std::array<WidenedTile<T>, 2> tiles;
            for (std::size_t done = 0; 2 * done < runs[0].size(); done += tiles[0].capacity) {
                const Run floats = tiles[0].of(runs[0], done);
                const Run mask = runs[1].empty() ? Run() : runs[1].subspan(done, floats.size() / 4);
                consume({floats, runs[1].size() == runs[0].size() ? tiles[1].of(runs[1], done) : mask});
            }
        });
    };
    return Statistic(widened, others...);
}

template <Half T>
constexpr StatisticsEntry statistics_of() {
    const auto find = [](Run run, double value) {
        // A few at a time, since matches may lie close together.
        constexpr std::size_t step = 64;
        WidenedTile<T> tile;
        std::size_t done = 0;
        for (std::size_t passed = step; passed == step && 2 * done < run.size(); done += passed) {
            const Run floats = tile.of(run.first(std::min(run.size(), 2 * (done + step))), done);
            passed = find_bits(floats, static_cast<float>(value)) / sizeof(float);
        }
        return 2 * done;
    };
    const auto pack = [](Run run, std::uint32_t* bits) {
        WidenedTile<T> tile;
        for (std::size_t done = 0; 2 * done < run.size(); done += tile.capacity) {
            pack_non_zeros<float>(tile.of(run, done), bits + done / 32);
        }
    };
    return {data_type_of<T>,
            through_floats<T, total_of<Summer<float>>>,
            through_floats<T, total_of<ProductSummer<float>>>,
            through_floats<T, total_of<MomentSummer<float>>>,
            through_floats<T, total_of<NonZeroCounter<float>>>,
            through_floats<T, total_of<RangeFinder<float>>>,
            through_floats<T, count_bins_of<float>, const Binning&, std::uint64_t*>,
            find,
            pack};
}

constexpr std::array statistics_entries{
    statistics_of<std::uint8_t>(), statistics_of<std::int8_t>(),   statistics_of<std::uint16_t>(),
    statistics_of<std::int16_t>(), statistics_of<std::uint32_t>(), statistics_of<std::int32_t>(),
    statistics_of<float>(),        statistics_of<Float16>(),       statistics_of<BFloat16>()};

} // namespace

WEFT_DEFINE_TABLE(StatisticsTable, statistics_table, statistics_entries, add_integral_row<std::uint8_t>);

} // namespace weft::detail
