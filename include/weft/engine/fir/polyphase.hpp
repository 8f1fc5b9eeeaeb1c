#pragma once

#include <weft/core/fir_filter.hpp>
#include <weft/engine/fir/calls.hpp>
#include <weft/engine/signal/samples.hpp>

#include <numeric>

// Filters a signal at the rates' ratio. A *position* counts the samples after interpolation. Every `phases`-th result
// meets the same taps, and every `hop`-th sample, so lanes take those results.
namespace weft::detail {

/// The samples with numbers from `start` to before `end`.
struct SampleRun {
    /// Where number 0 would be.
    const std::byte* origin = nullptr;
    Index step = 0;
    Index start = 0;
    Index end = 0;
};

struct FirJob {
    BlockSide<std::byte> to;
    Index count;
    /// Of the first result.
    Index position;
    /// In order. All other samples are 0.
    std::array<SampleRun, 2> samples;
    const std::byte* taps;
};

struct FirPlan {
    /// For taps and rates that have been checked.
    FirPlan(Index tap_count, Index size_of_tap, Index size_of_sample, FirRates given, FirLoop its_loop,
            SampleCopies its_copies)
        : taps(tap_count), tap_size(size_of_tap), sample_size(size_of_sample), rates(given), loop(its_loop),
          copies(its_copies), phases(given.interpolation / std::gcd(given.interpolation, given.decimation)),
          hop(given.decimation * phases / given.interpolation), history(history_for(taps, given)),
          rows(phases == 1 ? std::min(hop, history + 1) : hop),
          most_columns(std::max<Index>(48 / std::max(rows, phases), rows > 64 ? 1 : 2) * 256 / sample_size) {}

    Index result_size() const { return std::max(tap_size, sample_size); }
    /// The results of one tile.
    Index tile() const { return most_columns * phases; }
    Index columns_for(Index count) const {
        return round_up(divide_rounding_up(std::min(count, tile()), phases), 4 * fir_granule / sample_size);
    }
    /// An odd number of cache lines.
    Index pitch_for(Index columns) const { return round_up((columns + history / hop + 2) * sample_size, 64) | 64; }
    /// For a job of so many results.
    Index scratch_bytes(Index count) const {
        return rows * pitch_for(columns_for(count)) + phases * columns_for(count) * result_size();
    }

    Index taps;
    Index tap_size;
    Index sample_size;
    FirRates rates;
    FirLoop loop;
    SampleCopies copies;
    Index phases;
    Index hop;
    Index history;
    /// Those of `hop` that meet a tap.
    Index rows;
    Index most_columns;
};

/// Deals the samples from `first` to before `end` into the rows, where a run has them.
inline void deal_samples(const FirPlan& plan, BlockSide<std::byte> rows, const SampleRun& run, Index first, Index end) {
    end = std::min(end, run.end);
    for (Index next = std::max(first, run.start); next < end;) {
        const Index row = (next - first) % plan.hop;
        const Index columns = row == 0 ? std::max<Index>((end - next) / plan.hop, 1) : 1;
        const Index height = std::min(plan.hop - row, end - next);
        if (row < plan.rows) {
            plan.copies.copy({rows.from((next - first) / plan.hop, row),
                              {run.origin + next * run.step, plan.hop * run.step, run.step},
                              plan.sample_size,
                              columns,
                              std::min(height, plan.rows - row)});
        }
        next += columns * height;
    }
}

/// It reads all its samples before it writes.
inline void filter_tile(const FirPlan& plan, const FirJob& job, std::byte* scratch) {
    const auto [up, down] = plan.rates;
    const Index columns = plan.columns_for(job.count);
    const BlockSide<std::byte> rows{scratch, plan.sample_size, plan.pitch_for(columns)};
    const Index first = job.position / up - plan.history;
    const Index end = (job.position + (job.count - 1) * down) / up + 1;
    const bool is_full = job.count == columns * plan.phases;
    // Unused lanes could hold numbers that are slow to compute with.
    if (!is_full || first < job.samples[0].start) {
        std::fill_n(scratch, plan.rows * rows.pitch, std::byte{0});
    }
    for (const SampleRun& run : job.samples) {
        deal_samples(plan, rows, run, first, end);
    }
    const Index size = plan.result_size();
    const bool is_direct = is_full && plan.phases == 1 && job.to.step == size;
    const BlockSide<std::byte> results{is_direct ? job.to.first : rows.at(0, plan.rows), size, columns * size};
    for (Index phase = 0; phase < std::min(plan.phases, job.count); ++phase) {
        const Index position = job.position + phase * down;
        const Index taps = divide_rounding_up(std::max<Index>(plan.taps - position % up, 0), up);
        const Index oldest = taps == 0 ? 0 : position / up - taps + 1 - first;
        const Index last_tap = taps == 0 ? 0 : position % up + (taps - 1) * up;
        plan.loop({results.at(0, phase), rows.at(oldest / plan.hop, oldest % plan.hop), columns * plan.sample_size / 4,
                   job.taps + last_tap * plan.tap_size, -up * plan.tap_size, taps, plan.hop, oldest % plan.hop,
                   rows.pitch});
    }
    if (!is_direct) {
        const Index whole = job.count / plan.phases;
        const BlockSide<std::byte> to{job.to.first, plan.phases * job.to.step, job.to.step};
        plan.copies.copy({to, results, size, whole, plan.phases});
        plan.copies.copy({to.from(whole, 0), results.from(whole, 0), size, 1, job.count % plan.phases});
    }
}

template <class = void>
void run_fir(const FirPlan& plan, const FirJob& job, std::byte* scratch) {
    for (Index done = 0; done < job.count; done += plan.tile()) {
        filter_tile(plan,
                    {job.to.from(done, 0), std::min(job.count - done, plan.tile()),
                     job.position + done * plan.rates.decimation, job.samples, job.taps},
                    scratch);
    }
}

#ifdef WEFT_LINKED_SIGNAL
extern template void run_fir(const FirPlan&, const FirJob&, std::byte*);
#endif

/// Along axis 0, from rest. Its second input is the taps, which are dense.
class FirStage final : public TensorStage {
public:
    explicit FirStage(const FirPlan& plan) : TensorStage({.effort = plan.history / 8 + 1}), plan_(plan) {}

    void run(const TensorRun& run) const override {
        const TensorArray& input = run.inputs[0];
        for_each_line(run.box, 0, [&](TensorExtents start) {
            const BlockSide<std::byte> to{run.outputs[0].at(start), run.outputs[0].strides[0]};
            const Index position = std::exchange(start[0], 0) * plan_.rates.decimation;
            run_fir(plan_,
                    {to,
                     run.box.extent(0),
                     position,
                     {SampleRun{input.at(start), input.strides[0], 0, input.extents[0]}},
                     run.inputs[1].first},
                    run.scratch);
        });
    }

    TensorBox needs(std::size_t k, TensorBox box, Inputs inputs) const override {
        const auto [up, down] = plan_.rates;
        return k == 0 ? box.with(0, std::max<Index>(box.start[0] * down / up - plan_.history, 0),
                                 (box.end[0] - 1) * down / up + 1)
                      : inputs[k]->array.box();
    }

    Index prepare(Arena& /*arena*/, const TensorBox& total) const override {
        return plan_.scratch_bytes(total.extent(0));
    }

private:
    FirPlan plan_;
};

} // namespace weft::detail
