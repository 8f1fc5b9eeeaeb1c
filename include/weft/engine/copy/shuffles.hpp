#pragma once

#include <weft/engine/copy/plan.hpp>
#include <weft/simd/shuffle.hpp>

#include <span>

// What no transpose fits, such as a few tiny axes or 3-byte pixels, repeats one small box many times. The box is
// compiled into byte shuffles when the copy is planned.
namespace weft::detail::inline WEFT_ISA {

inline constexpr Index chunk_bytes = simd::segment_bytes;

/// A part of a box that is contiguous on one side of the copy.
template <std::size_t Rank>
struct BoxRun {
    Index bytes;
    /// From the run's first element down to its lowest byte.
    Index lowest = 0;
    std::array<bool, Rank> has_axis{};
};

template <std::size_t Rank>
constexpr BoxRun<Rank> contiguous_run(const Loops<Rank, 2>& loops, const std::array<Index, Rank>& box, std::size_t side,
                                      Index size) {
    BoxRun<Rank> run{size};
    for (const std::size_t axis : memory_order(loops, side)) {
        if (magnitude_of(loops.stride[axis][side]) != run.bytes) {
            break;
        }
        run.has_axis[axis] = true;
        run.lowest += std::min<Index>(loops.stride[axis][side], 0) * (box[axis] - 1);
        run.bytes *= box[axis];
    }
    return run;
}

/// Where a byte of the destination comes from, and the last place at which a load of it stays inside its run.
struct ByteSource {
    Index offset;
    Index last_load;
};

/// Appends the loads for one chunk, lowest first. False if the program is full.
inline bool add_chunk(ShuffleProgram& program, Index to, std::span<const ByteSource, chunk_bytes> bytes) {
    if (program.chunk_count == program.chunks.size()) {
        return false;
    }
    const std::size_t first_load = program.load_count;
    for (const std::size_t i : order_by<chunk_bytes>(chunk_bytes, [&](std::size_t at) { return bytes[at].offset; })) {
        if (program.load_count == first_load ||
            bytes[i].offset - program.loads[program.load_count - 1].from >= chunk_bytes) {
            if (program.load_count == program.loads.size()) {
                return false;
            }
            ShuffleProgram::Load& load = program.loads[program.load_count++];
            load.from = std::min(bytes[i].offset, bytes[i].last_load);
            load.indices.fill(simd::no_byte);
        }
        ShuffleProgram::Load& load = program.loads[program.load_count - 1];
        load.indices[i] = static_cast<std::uint8_t>(bytes[i].offset - load.from);
    }
    program.chunks[program.chunk_count++] = {to, program.load_count - first_load};
    return true;
}

/// False if the box has no run of a whole chunk on either side, or needs too long a program.
template <std::size_t Rank>
bool compile_box(ShuffleProgram& program, const Loops<Rank, 2>& loops, const std::array<Index, Rank>& box, Index size) {
    std::array<ByteSource, 1024> sources;
    const BoxRun<Rank> written = contiguous_run(loops, box, destination, size);
    const BoxRun<Rank> read = contiguous_run(loops, box, source, size);
    if (std::min(written.bytes, read.bytes) < chunk_bytes || element_count(box) * size > std::ssize(sources)) {
        return false;
    }
    // The walk is in the destination's order. A third operand follows the source from run to run.
    Loops<Rank, 3> walk{.origin = {0, 0, read.lowest + read.bytes - chunk_bytes}};
    for (std::size_t level = 0; const std::size_t axis : memory_order(loops, destination)) {
        const auto [to, from] = loops.stride[axis];
        walk.extent[level] = box[axis];
        walk.stride[level++] = {to, from, read.has_axis[axis] ? 0 : from};
    }
    program.chunk_count = program.load_count = 0;
    bool fits = true;
    std::size_t collected = 0;
    for_each_tile(walk, Tiling<Rank>{}, [&](const Offsets<3>& at, const auto& /*one element*/) {
        for (Index byte = 0; byte < size; ++byte) {
            sources[collected++] = {at[source] + byte, at[2]};
        }
        if (std::cmp_equal(collected, written.bytes)) {
            for (Index next = 0; fits && next < written.bytes; next += chunk_bytes) {
                const Index start = std::min(next, written.bytes - chunk_bytes);
                fits = add_chunk(program, at[destination] + size - written.bytes + start,
                                 std::span<const ByteSource, chunk_bytes>(sources.begin() + start, chunk_bytes));
            }
            collected = 0;
        }
    });
    return fits;
}

/// Tries boxes from large to small, since a longer run wastes less of its last chunk.
template <std::size_t Rank>
void plan_shuffles(CopyPlan<Rank>& plan) {
    for (const Index written_bytes : {6 * chunk_bytes, 3 * chunk_bytes, chunk_bytes}) {
        auto box = filled<Rank>(1);
        grow_run(box, plan.loops, destination, plan.size, written_bytes);
        grow_run(box, plan.loops, source, plan.size, chunk_bytes);
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            // The last box overlaps its neighbour, which matters where there are few.
            const Index whole_boxes = plan.loops.extent[axis] / box[axis];
            if (whole_boxes < 4) {
                box[axis] = divide_rounding_up(plan.loops.extent[axis], whole_boxes);
            }
        }
        if (compile_box(plan.program, plan.loops, box, plan.size)) {
            plan.method = CopyMethod::shuffles;
            // Loops that run once cost least on the outside.
            for (std::size_t axis = plan.loops.rank; axis-- > 0;) {
                if (box[axis] == plan.loops.extent[axis]) {
                    move_axis(plan.loops, axis, plan.loops.rank - 1);
                    std::rotate(box.begin() + axis, box.begin() + axis + 1, box.begin() + plan.loops.rank);
                }
            }
            plan.call_tiling = {box, box};
            return;
        }
    }
}

#if WEFT_NEON || WEFT_AVX2
/// Collects boxes and runs the program on several at once, so that each step of it is decoded once for all.
class ShuffleRunner {
public:
    explicit ShuffleRunner(const ShuffleProgram& program) : program_(program) {}

    void add(std::byte* to, const std::byte* from) {
        to_[count_] = to;
        from_[count_] = from;
        if (++count_ == boxes) {
            run();
        }
    }

    void finish() {
        if (count_ > 0) {
            // A copy may be repeated, so the first box fills the places left.
            std::fill(to_.begin() + count_, to_.end(), to_[0]);
            std::fill(from_.begin() + count_, from_.end(), from_[0]);
            run();
        }
    }

private:
    static constexpr std::size_t registers = 4;
    static constexpr std::size_t boxes = registers * simd::segments;

    [[gnu::noinline, gnu::flatten]] void run() {
        auto from = from_;
        const ShuffleProgram::Load* load = program_.loads.data();
        for (const auto [to, load_count] : std::span(program_.chunks.data(), program_.chunk_count)) {
            auto results = generate<registers>([](std::size_t /*each*/) { return simd::Bytes(std::uint8_t{0}); });
            for (const auto* const end = load + load_count; load != end; ++load) {
                const simd::Bytes indices = simd::load_indices(load->indices);
                repeat<registers>([&](std::size_t i) {
                    const simd::Bytes table = simd::load_segments(from[i * simd::segments] + load->from,
                                                                  from[(i + 1) * simd::segments - 1] + load->from);
                    results[i] = results[i] | simd::look_up(table, indices);
                });
            }
            repeat_static<boxes>([&, offset = to](auto box) {
                simd::store_piece<chunk_bytes, box % simd::segments>(to_[box] + offset, results[box / simd::segments]);
            });
        }
        count_ = 0;
    }

    const ShuffleProgram& program_;
    std::array<std::byte*, boxes> to_{};
    std::array<const std::byte*, boxes> from_{};
    std::size_t count_ = 0;
};
#endif

} // namespace weft::detail::inline WEFT_ISA
