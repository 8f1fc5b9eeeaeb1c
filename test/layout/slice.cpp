// The kernels that take a part of their input: slice, strided slice and gather.
#include "../property/trial.hpp"
#include "../support/scenario.hpp"

using namespace test;
using namespace test::scenario;
using namespace weft;
using enum DataType;

namespace {

struct Masks {
    std::int32_t begin = 0;
    std::int32_t end = 0;
    std::int32_t shrink = 0;
};

Call slice_call(const Coordinates& starts, const Coordinates& ends) {
    return call<SliceKernel>(In{}, Out{}, starts, ends);
}

Call strided_call(const Coordinates& starts, const Coordinates& ends, const BiStrides& strides, Masks masks = {}) {
    return call<StridedSliceKernel>(In{}, Out{}, starts, ends, strides, masks.begin, masks.end, masks.shrink);
}

Call gather_call(int axis) { return call<GatherKernel>(In{}, In{1}, Out{}, axis); }

Scenario sliced(Random& random, const TensorInfo& model) {
    Indices extents = extents_of(model);
    Coordinates starts;
    Coordinates ends;
    for (std::size_t axis = 0, stated = 1 + random.bits() % model.num_dimensions(); axis < stated; ++axis) {
        const Index size = extents[axis];
        starts.set(axis, random.one_in(2) ? 0 : random.between(0, size - 1));
        ends.set(axis, random.one_in(3) ? -1 : random.between(starts[axis] + 1, size + 2));
        extents[axis] = (ends[axis] == -1 ? size : std::min(ends[axis], size)) - starts[axis];
    }
    return {slice_call(starts, ends), {model}, resized(model, extents), copying([=](Indices& at) {
                for (std::size_t axis = 0; axis < starts.num_dimensions(); ++axis) {
                    at[axis] += starts[axis];
                }
                return 0;
            })};
}

/// One axis of a strided slice: what is asked for, then what that comes to.
struct Cut {
    Index start = 0;
    Index end = 0;
    Index stride = 1;
    bool from_edge = false;
    bool to_edge = false;
    bool shrinks = false;
    Index first = 0;
    Index count = 0;
};

void resolve(Cut& cut, Index size) {
    const auto wrapped = [&](Index index) { return index < 0 ? index + size : index; };
    const bool forward = cut.stride > 0;
    const Index first_edge = forward ? 0 : size - 1;
    const Index last_edge = forward ? size : -1;
    cut.first =
        cut.from_edge ? first_edge : std::clamp<Index>(wrapped(cut.start), forward ? 0 : -1, forward ? size : size - 1);
    const Index stop = cut.to_edge ? last_edge : std::clamp<Index>(wrapped(cut.end), -1, forward ? size : size - 1);
    for (Index index = cut.first; forward ? index < stop : index > stop; index += cut.stride) {
        ++cut.count;
    }
    if (cut.shrinks) {
        cut.first = cut.from_edge ? first_edge : wrapped(cut.start);
        cut.count = cut.first >= 0 && cut.first < size ? 1 : 0;
    }
}

Cut random_cut(Random& random, Index size) {
    Cut cut;
    while (cut.count == 0) {
        cut = {random.between(-size - 2, size + 2),
               random.between(-size - 2, size + 2),
               random.pick<Index>({1, 1, 1, -1, -1, 2, 2, -2, 3, -3, 4, 7}),
               random.one_in(2),
               random.one_in(2),
               random.one_in(6)};
        // The edge depends on the stride, which a shrunk axis ignores.
        cut.from_edge = cut.from_edge && (!cut.shrinks || cut.stride > 0);
        resolve(cut, size);
    }
    return cut;
}

Scenario strided(Random& random, const TensorInfo& model) {
    const Indices sizes = extents_of(model);
    const std::size_t stated = 1 + random.bits() % model.num_dimensions();
    std::array<Cut, MAX_DIMS> cuts;
    Coordinates starts;
    Coordinates ends;
    BiStrides strides;
    Masks masks;
    Indices extents;
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        Cut& cut = cuts[axis];
        cut.count = sizes[axis];
        if (axis < stated) {
            cut = random_cut(random, sizes[axis]);
            starts.set(axis, cut.start);
            ends.set(axis, cut.end);
            strides.set(axis, cut.stride);
            masks.begin |= static_cast<int>(cut.from_edge) << axis;
            masks.end |= static_cast<int>(cut.to_edge) << axis;
            masks.shrink |= static_cast<int>(cut.shrinks) << axis;
        }
        if (!cut.shrinks) {
            extents.push_back(cut.count);
        }
    }
    extents.resize(MAX_DIMS, 1);
    const auto locate = [=](Indices& at) {
        std::array<Index, MAX_DIMS> kept{};
        std::ranges::copy(at, kept.begin());
        for (std::size_t axis = 0, next = 0; axis < MAX_DIMS; ++axis) {
            at[axis] = cuts[axis].first + (cuts[axis].shrinks ? 0 : kept[next++] * cuts[axis].stride);
        }
        return 0;
    };
    return {strided_call(starts, ends, strides, masks), {model}, resized(model, extents), copying(locate)};
}

Scenario gathered(Random& random, const TensorInfo& model) {
    const std::size_t rank = model.tensor_shape().rank();
    const std::size_t axis = random.bits() % rank;
    Indices extents = extents_of(model);
    const Index size = extents[axis];
    const auto type = random.pick<DataType>({U32, S32, S64});
    Indices indices(static_cast<std::size_t>(random.between(1, 2 * size + 1)));
    std::ranges::generate(indices, [&] { return random.between(type == U32 ? 0 : -size, size - 1); });
    extents[axis] = std::ssize(indices);
    return {gather_call(static_cast<int>(axis) - (random.one_in(2) ? static_cast<int>(rank) : 0)),
            {model, list_of(indices, type)},
            resized(model, extents),
            copying([=](Indices& at) {
                at[axis] = (indices[static_cast<std::size_t>(at[axis])] + size) % size;
                return 0;
            })};
}

const property::Entrant entrant("slice", {sliced, strided, gathered});

} // namespace

TEST_CASE("SliceKernel on random tensors") { sweep(sliced); }
TEST_CASE("StridedSliceKernel on random tensors") { sweep(strided, 400); }
TEST_CASE("GatherKernel on random tensors") { sweep(gathered, 200); }

TEST_CASE("SliceKernel refuses a range that starts below 0 or runs backwards") {
    const Sources input{bytes_of({4, 3})};
    CHECK(refuses(slice_call({-1, 0}, {2, 2}), input, {}, {"start", "-1"}));
    CHECK(refuses(slice_call({0, 0}, {-3, 2}), input, {}, {"end", "-3"}));
    CHECK(refuses(slice_call({2, 0}, {1, 2}), input));
}

TEST_CASE("StridedSliceKernel refuses a stride of 0") {
    const Sources input{bytes_of({10})};
    CHECK(refuses(strided_call({0}, {5}, {0}), input, {}, {"stride", "0"}));
}

TEST_CASE("a strided slice takes the extreme integers") {
    constexpr Index most = std::numeric_limits<Index>::max();
    const Tensor input = tensor_of<std::int32_t>({4}, {0, 1, 2, 3});
    const auto taken = [&](Index start, Index end, Index stride) {
        return values_of<std::int32_t>(result_of(strided_call({start}, {end}, {stride}), {&input}));
    };
    CHECK(taken(-most - 1, most, 1) == std::vector{0, 1, 2, 3});
    CHECK(taken(most, -most - 1, -1) == std::vector{3, 2, 1, 0});
    CHECK(taken(1, most, most) == std::vector{1});
    CHECK(taken(2, 0, -most - 1) == std::vector{2});
}

TEST_CASE("GatherKernel refuses a bad axis or bad indices") {
    const TensorInfo input = bytes_of({4, 3});
    CHECK(refuses(gather_call(6), {input, list_of({0})}, {}, {"axis", "6"}));
    CHECK(refuses(gather_call(-3), {input, list_of({0})}, {}, {"axis", "-3"}));
    CHECK(refuses(gather_call(0), {input, list_of({0}, F32)}, {}, {"indices", "F32"}));
    CHECK(refuses(gather_call(0), {input, TensorInfo({2, 2, 2, 2, 2, 2}, 1, S32)}, {}, {"indices", "at most 6"}));
    CHECK(run_refuses(gather_call(0), {input, list_of({0, 1, 2, 4})}, input, {"4"}));
    CHECK(run_refuses(gather_call(1), {input, list_of({0, 1, 3})}, input, {"3"}));
    CHECK(run_refuses(gather_call(1), {input, list_of({0, 1, -4})}, input, {"-4"}));
    CHECK(run_refuses(gather_call(1), {input, list_of({0, 1, 0x80000000}, U32)}, input, {"2147483648"}));
}

TEST_CASE("GatherKernel puts the axes of its indices in place of the axis") {
    const Tensor rows = tensor_of<float>({4, 2}, {10, 20, 30, 40, 50, 60, 70, 80});
    const Tensor indices = tensor_of<std::int64_t>({2, 3}, {-1, 0, -4, 1, 2, 2});
    Tensor picked;
    Function<GatherKernel> gather;
    gather.configure(&rows, &indices, &picked, 0);
    picked.allocator()->allocate();
    gather.run();
    CHECK(picked.info()->tensor_shape() == TensorShape(2, 3, 2));
    CHECK(values_of<float>(picked) == std::vector<float>{40, 10, 10, 20, 30, 30, 80, 50, 50, 60, 70, 70});
}
