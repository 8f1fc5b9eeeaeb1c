#pragma once

#include <weft/engine/fourier/radices.hpp>
#include <weft/engine/fourier/tables.hpp>

namespace weft::detail {

/// The transform of a smooth length, as lists of passes: for one line, and for lines side by side. Both give the same
/// bits.
class FourierPasses {
public:
    FourierPasses() = default;

    FourierPasses(Index length, const FourierLoops& loops)
        : loops_(&loops), length_(length), rows_(rows_for(length)), columns_(length / rows_), group_(8 * loops.lanes),
          strip_(std::min(std::max(strip_bytes / (8 * rows_) & -loops.lanes, 2 * loops.lanes),
                          round_up(columns_, loops.lanes))) {
        radices_.append(rows_);
        row_passes_ = radices_.count;
        radices_.append(columns_);
        if (length == 1) {
            radices_ = {{1}, 1};
        }
    }

    /// Makes its lists and tables, unless the arena is full.
    void lay_out(Arena& arena) {
        Steps steps;
        for (std::size_t k = 0; k < radices_.count; ++k) {
            const Index radix = radices_.list[k];
            const Index span = radices_.product(k + 1, radices_.count);
            steps[k] = {loops_->of(radix).across, radix, span};
            steps[k].roots = phasors_of(arena, radix, [&](Index j) { return root_of_unity(-j, radix); });
            steps[k].twiddles =
                phasors_of(arena, k >= row_passes_ || takes_columns() ? span * (radix - 1) : 0, [&](Index j) {
                    return root_of_unity(j / (radix - 1) * (j % (radix - 1) + 1), radix * span);
                });
        }
        if (takes_columns()) {
            column_last_ = last_pass(arena, steps, 0, 0);
            column_first_ = steps[0];
            column_first_.loop = radices_.count == 1 ? loops_->split : loops_->of(steps[0].radix).first_across;
            column_first_.span = radices_.count == 1 ? length_ : steps[0].span;
            column_first_.pitch = column_last_.pitch;
            column_ = list_of(arena, [&] { add_block(arena, steps, 0, 0); });
        }
        if (rows_ > 1) {
            lay_out_line(arena, steps);
        }
    }

    /// Longer lines go one at a time, since a group of them would outgrow the second-level cache.
    bool takes_columns() const { return length_ <= 4096; }
    Index line_scratch() const {
        return rows_ > 1 ? 8 * rows_ * strip_ + row_groups() * column_bytes(columns_) : 2 * column_bytes(length_);
    }
    Index column_scratch() const {
        return takes_columns() ? columns_at_once() / loops_->lanes * column_bytes(length_) : 0;
    }

    /// `to` may be `from`.
    [[gnu::always_inline]] void run_line(std::byte* to, const std::byte* from, FourierDirection direction,
                                         std::byte* scratch) const {
        rows_ == 1 || columns_ < loops_->lanes ? run_short_line(to, from, direction, scratch)
                                               : run_matrix(to, from, direction, scratch);
    }

    /// `to` may be `from`.
    void run_columns(const PairRows& to, const PairRows& from, FourierDirection direction, std::byte* scratch) const {
        for_each_strip(to.columns, columns_at_once(), [&](Index first, Index count) {
            PassMemory memory{{to.first + 8 * first, to.pitch, count},
                              {from.first + 8 * first, from.pitch, count},
                              scratch,
                              direction};
            column_first_.loop(column_first_, memory);
            for (Index column = 0; column < count; column += loops_->lanes, memory.scratch += column_last_.pitch) {
                run_list(column_, memory);
            }
            memory.scratch = scratch;
            column_last_.loop(column_last_, memory);
        });
    }

private:
    /// For each radix, its pass across lanes.
    using Steps = std::array<FourierPass, Radices().list.size()>;

    static constexpr Index strip_bytes = 4096;
    /// Passes over no more than this stay in the first-level cache.
    static constexpr Index cached_bytes = 16384;

    [[gnu::always_inline]] static void run_list(std::span<const FourierPass> passes, const PassMemory& memory) {
        for (const FourierPass& pass : passes) {
            pass.loop(pass, memory);
        }
    }

    [[gnu::always_inline]] void run_matrix(std::byte* to, const std::byte* from, FourierDirection direction,
                                           std::byte* scratch) const {
        run_list(line_,
                 {{to, 8 * rows_, rows_}, {const_cast<std::byte*>(from), 8 * columns_, columns_}, scratch, direction});
    }

    /// Lanes that it cannot fill read on in a copy of the line, and their results are dropped.
    [[gnu::noinline]] void run_short_line(std::byte* to, const std::byte* from, FourierDirection direction,
                                          std::byte* scratch) const {
        std::byte* const copy = scratch + (rows_ > 1 ? 8 * rows_ * strip_ : column_bytes(length_));
        std::memcpy(copy, from, static_cast<std::size_t>(8 * length_));
        std::memset(copy + 8 * length_, 0, static_cast<std::size_t>(group_));
        if (rows_ > 1) {
            run_matrix(to, copy, direction, scratch);
            return;
        }
        run_columns({copy, group_, loops_->lanes}, {copy, 8, loops_->lanes}, direction, scratch);
        for (Index k = 0; k < length_; ++k) {
            std::memcpy(to + 8 * k, copy + k * group_, 8);
        }
    }

    Index number_in(Index lane) const { return loops_->number_in_lane[static_cast<std::size_t>(lane)]; }
    Index row_groups() const { return divide_rounding_up(rows_, loops_->lanes); }
    Index columns_at_once() const { return std::clamp<Index>(16384 / length_ & -16, 16, 64); }
    /// One more group keeps columns apart in the cache.
    Index column_bytes(Index count) const { return (std::max(count, loops_->lanes) + 1) * group_; }

    /// Calls body(first, count) for parts of no more than `most` columns, none of which has less than a group.
    template <class Body>
    void for_each_strip(Index columns, Index most, const Body& body) const {
        for (Index first = 0; first < columns;) {
            const Index rest = columns - first;
            const Index count = rest <= most ? rest : std::min(most, (rest - loops_->lanes) & -loops_->lanes);
            body(first, count);
            first += count;
        }
    }

    /// The passes that add_all() makes in the arena, where it makes nothing else.
    template <class AddAll>
    static std::span<const FourierPass> list_of(Arena& arena, const AddAll& add_all) {
        const auto* const first = reinterpret_cast<const FourierPass*>(arena.take(0));
        add_all();
        const auto* const end = reinterpret_cast<const FourierPass*>(arena.take(0, alignof(FourierPass)));
        return {end == nullptr ? end : first, end};
    }

    /// The passes from `k` on one block, depth first until a block is cached. It leaves out the very first and the
    /// last.
    void add_block(Arena& arena, const Steps& steps, std::size_t k, Index offset) const {
        for (Index blocks = 1; k + 1 < radices_.count; blocks *= steps[k++].radix) {
            FourierPass pass = steps[k];
            pass.blocks = blocks;
            pass.offset = offset;
            arena.make(k > 0 ? 1 : 0, pass);
            if (pass.radix * pass.span * group_ > cached_bytes) {
                for (Index block = 0; block < pass.radix; ++block) {
                    add_block(arena, steps, k + 1, offset + block * pass.span * group_);
                }
                return;
            }
        }
    }

    /// For columns of groups that go through the passes from `first` on.
    FourierPass last_pass(Arena& arena, const Steps& steps, std::size_t first, Index offset) const {
        const std::size_t last = radices_.count - 1;
        FourierPass pass = steps[last];
        pass.loop = loops_->of(pass.radix).last;
        pass.blocks = radices_.product(first, last);
        pass.offset = offset;
        pass.pitch = column_bytes(pass.blocks * pass.radix);
        pass.places = table_of<Index>(arena, pass.blocks,
                                      [&](Index k) { return radices_.place_of(k, first, last) * pass.radix * group_; });
        return pass;
    }

    /// Writes the twiddles of a pass along the rows of a strip, in the order in which it reads them.
    void put_row_twiddles(std::byte* to, const FourierPass& step, Index first, Index count) const {
        const Index lanes = loops_->lanes;
        const Index width = divide_rounding_up(count, lanes);
        auto* parts = reinterpret_cast<float*>(to);
        for (Index turn = 0; turn < step.span / columns_ * width; ++turn) {
            const Index start = turn / width * columns_ + first + std::min(turn % width * lanes, count - lanes);
            for (Index j = 1; j < step.radix; ++j, parts += 2 * lanes) {
                for (Index lane = 0; lane < lanes; ++lane) {
                    const auto root = root_of_unity(j * (start + number_in(lane)), step.radix * step.span).rounded();
                    parts[lane] = root.real();
                    parts[lanes + lane] = root.imag();
                }
            }
        }
    }

    /// Adds the passes along the rows of a strip, and moves `twiddles` on past theirs.
    void add_strip(Arena& arena, const Steps& steps, Index first, Index count, std::byte*& twiddles) const {
        const Index width = divide_rounding_up(count, loops_->lanes);
        for (std::size_t k = 0; k < row_passes_; ++k) {
            const Index radix = steps[k].radix;
            const Index rows = steps[k].span / columns_;
            const RadixLoops& loops = loops_->of(radix);
            arena.make(1, FourierPass{k == 0 ? loops.first : loops.along, radix, k == 0 ? rows : rows * width,
                                      radices_.product(0, k), twiddles, steps[k].roots, k == 0 ? 8 * first : 0, count});
            if (twiddles != nullptr) {
                put_row_twiddles(twiddles, steps[k], first, count);
                twiddles += rows * width * (radix - 1) * group_;
            }
        }
    }

    void lay_out_line(Arena& arena, const Steps& steps) {
        const Index lanes = loops_->lanes;
        const FourierPass last = last_pass(arena, steps, row_passes_, 8 * rows_ * strip_);
        const auto* const rows = table_of<Index>(arena, row_groups() * lanes, [&](Index k) {
            return radices_.place_of(std::min(k & -lanes, rows_ - lanes) + number_in(k % lanes), 0, row_passes_) *
                   group_;
        });
        std::byte* twiddles = arena.take(8 * (rows_ - 1) * round_up(columns_, lanes));
        if (length_ == square_length && twiddles != nullptr) {
            put_row_twiddles(twiddles, steps[0], 0, columns_);
            line_ = arena.make(1, FourierPass{.loop = loops_->square, .twiddles = twiddles});
            return;
        }
        line_ = list_of(arena, [&] {
            for_each_strip(std::max(columns_, lanes), strip_, [&](Index first, Index count) {
                add_strip(arena, steps, first, count, twiddles);
                arena.make(1, FourierPass{.loop = loops_->transpose,
                                          .span = divide_rounding_up(count, lanes),
                                          .blocks = row_groups(),
                                          .offset = last.offset + first * group_,
                                          .columns = count,
                                          .pitch = last.pitch,
                                          .places = rows});
            });
            for (Index column = 0; column < row_groups(); ++column) {
                add_block(arena, steps, row_passes_, last.offset + column * last.pitch);
            }
            arena.make(1, last);
        });
    }

    const FourierLoops* loops_ = nullptr;
    Index length_ = 1;
    /// A line is a matrix of these.
    Index rows_ = 1;
    Index columns_ = 1;
    /// In bytes.
    Index group_ = 0;
    /// The columns that go through the passes along rows at once.
    Index strip_ = 0;
    std::span<const FourierPass> line_;
    std::span<const FourierPass> column_;
    FourierPass column_first_;
    FourierPass column_last_;
    Radices radices_;
    /// So many of them go along the rows.
    std::size_t row_passes_ = 0;
};

} // namespace weft::detail
