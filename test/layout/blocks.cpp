// The kernels that move blocks between space, channels and the batch.
#include "../property/trial.hpp"
#include "../support/scenario.hpp"

using namespace test;
using namespace test::scenario;
using namespace weft;
using enum DataType;
using enum BlockOrder;

namespace {

Call to_space_call(int block, BlockOrder order = channel_first) {
    return call<DepthToSpaceKernel>(In{}, Out{}, block, order);
}

Call to_depth_call(int block, BlockOrder order = channel_first) {
    return call<SpaceToDepthKernel>(In{}, Out{}, block, order);
}

Call from_batch_call(int across, int down) { return call<BatchToSpaceKernel>(In{}, across, down, Out{}); }
Call from_batch_call() { return call<BatchToSpaceKernel>(In{}, In{1}, Out{}); }

Call to_batch_call(int across, int down, Size2D before = {}, Size2D after = {}) {
    return call<SpaceToBatchKernel>(In{}, across, down, before, after, Out{});
}

Call to_batch_call() { return call<SpaceToBatchKernel>(In{}, In{1}, In{2}, Out{}); }
Call shuffle_call(unsigned groups) { return call<ChannelShuffleKernel>(In{}, Out{}, groups); }

Source paddings_of(const Indices& sides) { return {{{2, 2}, 1, S32}, sides}; }

struct Axes {
    std::size_t x;
    std::size_t y;
    std::size_t channel;
    std::size_t batch = 3;
};

Axes axes_of(const TensorInfo& info) { return info.data_layout() == DataLayout::NHWC ? Axes{1, 2, 0} : Axes{0, 1, 2}; }

/// An image of about the model's size in blocks, and the tensor that has each block's pixels along `axis` instead.
struct Blocks {
    Blocks(const TensorInfo& model, std::size_t packed_axis, Index block_x, Index block_y,
           BlockOrder block_order = channel_first)
        : axes(axes_of(model)), axis(packed_axis), across(block_x), down(block_y), order(block_order),
          space(extents_of(model)), packed(space) {
        packed[axes.x] = (space[axes.x] + across - 1) / across;
        packed[axes.y] = (space[axes.y] + down - 1) / down;
        packed[axis] *= across * down;
        space[axes.x] = packed[axes.x] * across;
        space[axes.y] = packed[axes.y] * down;
    }

    void to_packed(Indices& at) const {
        const Index place = at[axes.y] % down * across + at[axes.x] % across;
        at[axis] = order == channel_first ? place * space[axis] + at[axis] : at[axis] * across * down + place;
        at[axes.x] /= across;
        at[axes.y] /= down;
    }

    void to_space(Indices& at) const {
        const Index place = order == channel_first ? at[axis] / space[axis] : at[axis] % (across * down);
        at[axis] = order == channel_first ? at[axis] % space[axis] : at[axis] / (across * down);
        at[axes.x] = at[axes.x] * across + place % across;
        at[axes.y] = at[axes.y] * down + place / across;
    }

    Axes axes;
    std::size_t axis;
    Index across;
    Index down;
    BlockOrder order;
    Indices space;
    Indices packed;
};

Reference unpacking(const Blocks& blocks) {
    return copying([=](Indices& at) {
        blocks.to_packed(at);
        return 0;
    });
}

Scenario depth_to_space(Random& random, const TensorInfo& model) {
    const int block = random.pick<int>({2, 2, 2, 3, 4, 5});
    const Blocks blocks(model, axes_of(model).channel, block, block, random.one_in(2) ? channel_first : block_first);
    return {to_space_call(block, blocks.order),
            {resized(model, blocks.packed)},
            resized(model, blocks.space),
            unpacking(blocks)};
}

Scenario space_to_depth(Random& random, const TensorInfo& model) {
    const int block = random.pick<int>({1, 2, 2, 2, 3, 4, 5});
    const Blocks blocks(model, axes_of(model).channel, block, block, random.one_in(2) ? channel_first : block_first);
    return {to_depth_call(block, blocks.order),
            {resized(model, blocks.space)},
            resized(model, blocks.packed),
            copying([=](Indices& at) {
                blocks.to_space(at);
                return 0;
            })};
}

Blocks batch_blocks(Random& random, const TensorInfo& model) {
    return {model, axes_of(model).batch, random.between(1, 4), random.between(1, 3)};
}

Scenario batch_to_space(Random& random, const TensorInfo& model) {
    const Blocks blocks = batch_blocks(random, model);
    Scenario scenario{from_batch_call(static_cast<int>(blocks.across), static_cast<int>(blocks.down)),
                      {resized(model, blocks.packed)},
                      resized(model, blocks.space),
                      unpacking(blocks)};
    if (random.one_in(2)) {
        scenario.call = from_batch_call();
        scenario.inputs.push_back(list_of({blocks.across, blocks.down}));
        scenario.shape = OutputShape::given;
    }
    return scenario;
}

Scenario space_to_batch(Random& random, const TensorInfo& model) {
    const Blocks blocks = batch_blocks(random, model);
    const Axes axes = blocks.axes;
    Indices image = blocks.space;
    const Index widest = random.one_in(4) ? 0 : 5;
    const auto trim = [&](std::size_t axis) {
        const Index side = random.between(0, std::min(widest, image[axis] - 1));
        image[axis] -= side;
        return side;
    };
    const Indices sides{trim(axes.x), trim(axes.x), trim(axes.y), trim(axes.y)};
    const auto corner = [&](std::size_t side) {
        return Size2D(static_cast<std::size_t>(sides[side]), static_cast<std::size_t>(sides[side + 2]));
    };
    const auto locate = [=](Indices& at) {
        blocks.to_space(at);
        const Index x = at[axes.x] -= sides[0];
        const Index y = at[axes.y] -= sides[2];
        return x >= 0 && x < image[axes.x] && y >= 0 && y < image[axes.y] ? 0 : no_input;
    };
    Scenario scenario{
        to_batch_call(static_cast<int>(blocks.across), static_cast<int>(blocks.down), corner(0), corner(1)),
        {resized(model, image)},
        resized(model, blocks.packed),
        copying(locate, zero_of(model))};
    if (random.one_in(2)) {
        scenario.call = to_batch_call();
        scenario.inputs.push_back(list_of({blocks.across, blocks.down}));
        scenario.inputs.push_back(paddings_of(sides));
        scenario.shape = OutputShape::given;
    }
    return scenario;
}

Scenario shuffled_in(const TensorInfo& model, Index groups, Index per_group) {
    const std::size_t axis = axes_of(model).channel;
    Indices extents = extents_of(model);
    extents[axis] = groups * per_group;
    const TensorInfo info = resized(model, extents);
    return {shuffle_call(static_cast<unsigned>(groups)), {info}, info, copying([=](Indices& at) {
                at[axis] = at[axis] % groups * per_group + at[axis] / groups;
                return 0;
            })};
}

Scenario shuffled(Random& random, const TensorInfo& model) {
    const auto groups = random.pick<Index>({2, 2, 3, 4, 5, 8});
    return shuffled_in(model, groups, std::max<Index>(2, extents_of(model)[axes_of(model).channel] / groups));
}

const property::Entrant entrant("blocks", {depth_to_space, space_to_depth, batch_to_space, space_to_batch, shuffled});

} // namespace

TEST_CASE("DepthToSpaceKernel on random tensors") { sweep(depth_to_space); }
TEST_CASE("SpaceToDepthKernel on random tensors") { sweep(space_to_depth); }
TEST_CASE("BatchToSpaceKernel on random tensors") { sweep(batch_to_space); }
TEST_CASE("SpaceToBatchKernel on random tensors") { sweep(space_to_batch, 200); }
TEST_CASE("ChannelShuffleKernel on random tensors") { sweep(shuffled); }
TEST_CASE("depth to space on two threads") { check_on_two_threads(depth_to_space); }

TEST_CASE("a shuffle of groups whose size has an inexact float reciprocal") {
    for (const DataLayout order : {DataLayout::NCHW, DataLayout::NHWC}) {
        for (const Index per_group : {41, 47, 55, 61, 82}) {
            CAPTURE(per_group);
            check_whole(shuffled_in({{3, 2, 3}, 1, F32, order}, 3, per_group));
        }
    }
}

TEST_CASE("blocks go to space and back") {
    for (const DataLayout tag : {DataLayout::NCHW, DataLayout::NHWC}) {
        const Tensor input = noise({{18, 5, 27, 6}, 1, U16, tag});
        for (const BlockOrder order : {channel_first, block_first}) {
            const Tensor space = result_of(to_space_call(3, order), {&input});
            CHECK(are_equal(result_of(to_depth_call(3, order), {&space}), input));
        }
        const Tensor space = result_of(from_batch_call(3, 2), {&input});
        CHECK(are_equal(result_of(to_batch_call(3, 2), {&space}), input));
    }
}

TEST_CASE("the two block orders are TensorFlow's and PyTorch's") {
    const Tensor input = tensor_of<std::int32_t>({1, 1, 8}, {0, 1, 2, 3, 4, 5, 6, 7});
    CHECK(values_of<std::int32_t>(result_of(to_space_call(2, channel_first), {&input})) ==
          std::vector{0, 2, 4, 6, 1, 3, 5, 7});
    CHECK(values_of<std::int32_t>(result_of(to_space_call(2, block_first), {&input})) ==
          std::vector{0, 1, 2, 3, 4, 5, 6, 7});
}

TEST_CASE("a block or group that does not divide is refused") {
    const Sources input{bytes_of({6, 4, 8, 6})};
    for (const int block : {-2, 0, 1, 3, 65536}) {
        CHECK(refuses(to_space_call(block), input, {}, {"block"}));
    }
    for (const int block : {-2, 0, 3, 4}) {
        CHECK(refuses(to_depth_call(block), input, {}, {"block"}));
    }
    CHECK(refuses(to_space_call(2, unlisted<BlockOrder>()), input, {}, {"order"}));
    for (const auto& [across, down] : {std::pair{0, 1}, {1, 0}, {-1, -2}, {4, 1}, {1, 5}, {65536, 65536}}) {
        CHECK(refuses(from_batch_call(across, down), input, {}, {"block"}));
        CHECK(refuses(to_batch_call(across, down), input, {}, {"block"}));
    }
    CHECK(refuses(to_batch_call(2, 2, {1, 0}), input, {}, {"block"}));
    CHECK(refuses(to_batch_call(2, 2, {}, {0, 1}), input, {}, {"block"}));
    CHECK(refuses(to_batch_call(1, 1, {std::numeric_limits<std::size_t>::max(), 0}), input));
    for (const unsigned groups : {0U, 1U, 3U, 8U, 16U}) {
        CHECK(refuses(shuffle_call(groups), input, {}, {"groups"}));
    }
}

TEST_CASE("a block or paddings tensor must agree with the output") {
    const TensorInfo packed = bytes_of({3, 2, 1, 4});
    const TensorInfo space = bytes_of({6, 4});
    const Source block = list_of({2, 2});
    const Source none = paddings_of({0, 0, 0, 0});
    CHECK(refuses(from_batch_call(), {packed, block}, {}, {"output"}));
    CHECK(refuses(from_batch_call(), {packed, list_of({2, 2}, F32)}, space, {"block", "F32"}));
    CHECK(refuses(from_batch_call(), {packed, list_of({2, 2, 2})}, space, {"block", "(3)"}));
    CHECK(refuses(to_batch_call(), {space, block, none}, {}, {"output"}));
    CHECK(refuses(to_batch_call(), {space, list_of({2}), none}, packed, {"block"}));
    CHECK(refuses(to_batch_call(), {space, block, list_of({0, 0, 0, 0})}, packed, {"paddings", "(4)"}));
    for (const Indices& wrong : {Indices{4, 1}, Indices{0, 2}, Indices{-2, -2}}) {
        CHECK(run_refuses(to_batch_call(), {space, list_of(wrong), none}, packed, {"block"}));
    }
    CHECK(run_refuses(to_batch_call(), {space, list_of({1, 1}), none}, packed, {"output", "(3,2,1,4)", "(6,4"}));
    CHECK(run_refuses(to_batch_call(), {space, block, paddings_of({1, 0, 0, 0})}, packed, {"block", "7"}));
    CHECK(run_refuses(to_batch_call(), {space, block, paddings_of({0, 0, 2, 0})}, packed, {"output", "(3,3,1,4"}));
    CHECK(run_refuses(to_batch_call(), {space, block, paddings_of({-1, 1, 0, 0})}, packed, {"padding"}));
    CHECK(run_refuses(from_batch_call(), {packed, list_of({0, 2})}, space, {"block"}));
    CHECK(run_refuses(from_batch_call(), {packed, list_of({-2, -2})}, space, {"block"}));
    CHECK(run_refuses(from_batch_call(), {packed, list_of({4, 1})}, space, {"output", "(6,4)", "(12,2"}));
    CHECK(run_refuses(from_batch_call(), {packed, list_of({1, 1})}, space, {"output", "(6,4)", "(3,2,1,4"}));
}
