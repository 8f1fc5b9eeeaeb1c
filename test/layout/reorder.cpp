// The kernels that keep every element: copy, transpose, reshape, reverse and turn.
#include "../property/trial.hpp"
#include "../support/scenario.hpp"

using namespace test;
using namespace test::scenario;
using namespace weft;
using enum DataType;

namespace {

Call copy_call() { return call<CopyKernel>(In{}, Out{}); }
Call transpose_call() { return call<TransposeKernel>(In{}, Out{}); }
Call reshape_call() { return call<ReshapeKernel>(In{}, Out{}); }
Call reverse_call() { return call<ReverseKernel>(In{}, Out{}, In{1}); }
Call turn_call(Turn turn) { return call<TurnKernel>(In{}, Out{}, turn); }

Scenario copied(Random& /*random*/, const TensorInfo& model) {
    return {copy_call(), {model}, model, copying([](Indices& /*at*/) { return 0; })};
}

Scenario transposed(Random& /*random*/, const TensorInfo& model) {
    Indices extents = extents_of(model);
    std::swap(extents[0], extents[1]);
    return {transpose_call(), {model}, resized(model, extents), copying([](Indices& at) {
                std::swap(at[0], at[1]);
                return 0;
            })};
}

Scenario permuted(Random& random, const TensorInfo& model) {
    const std::vector<std::size_t> order = random.order(1 + random.bits() % MAX_DIMS);
    Indices extents = extents_of(model);
    PermutationVector perm;
    for (std::size_t axis = 0; axis < order.size(); ++axis) {
        perm.set(axis, order[axis]);
        extents[axis] = extents_of(model)[order[axis]];
    }
    return {call<PermuteKernel>(In{}, Out{}, perm), {model}, resized(model, extents), copying([=](Indices& at) {
                const Indices target = at;
                for (std::size_t axis = 0; axis < order.size(); ++axis) {
                    at[order[axis]] = target[axis];
                }
                return 0;
            })};
}

Scenario reshaped(Random& random, const TensorInfo& model) {
    const Indices from = extents_of(model);
    Indices to(MAX_DIMS, 1);
    const auto rank = static_cast<std::size_t>(random.between(1, 6));
    for (Index rest = count_of(from), factor = 2; rest > 1; ++factor) {
        for (; rest % factor == 0; rest /= factor) {
            to[random.bits() % rank] *= factor;
        }
    }
    const auto locate = [=](Indices& at) {
        Index linear = 0;
        for (std::size_t axis = MAX_DIMS; axis-- > 0;) {
            linear = linear * to[axis] + at[axis];
        }
        for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
            at[axis] = linear % from[axis];
            linear /= from[axis];
        }
        return 0;
    };
    return {reshape_call(), {model}, resized(model, to), copying(locate), OutputShape::given};
}

Scenario reversed(Random& random, const TensorInfo& model) {
    Indices axes(static_cast<std::size_t>(random.between(1, random.one_in(2) ? 2 : 6)));
    Indices lasts(MAX_DIMS);
    for (Index& axis : axes) {
        const std::size_t chosen = random.bits() % model.num_dimensions();
        axis = static_cast<Index>(chosen);
        lasts[chosen] = extents_of(model)[chosen] - 1;
    }
    const auto locate = [=](Indices& at) {
        for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
            at[axis] = lasts[axis] == 0 ? at[axis] : lasts[axis] - at[axis];
        }
        return 0;
    };
    return {reverse_call(), {model, list_of(axes, random.one_in(2) ? U32 : S32)}, model, copying(locate)};
}

Scenario turned(Random& random, const TensorInfo& model) {
    using enum Turn;
    const auto turn = random.pick<Turn>({flip_horizontal, flip_vertical, clockwise, half, counterclockwise});
    const std::size_t across = model.data_layout() == DataLayout::NHWC && model.num_channels() == 1 ? 1 : 0;
    Indices extents = extents_of(model);
    const Index right = extents[across] - 1;
    const Index bottom = extents[across + 1] - 1;
    if (turn == clockwise || turn == counterclockwise) {
        std::swap(extents[across], extents[across + 1]);
    }
    const auto source = [=](Index x, Index y) -> std::pair<Index, Index> {
        switch (turn) {
        case flip_horizontal: return {right - x, y};
        case flip_vertical: return {x, bottom - y};
        case clockwise: return {y, bottom - x};
        case counterclockwise: return {right - y, x};
        case half: break;
        }
        return {right - x, bottom - y};
    };
    return {turn_call(turn), {model}, resized(model, extents), copying([=](Indices& at) {
                std::tie(at[across], at[across + 1]) = source(at[across], at[across + 1]);
                return 0;
            })};
}

const property::Entrant entrant("reorder", {copied, transposed, permuted, reshaped, reversed, turned});

} // namespace

TEST_CASE("CopyKernel on random tensors") { sweep(copied); }
TEST_CASE("TransposeKernel on random tensors") { sweep(transposed); }
TEST_CASE("ReshapeKernel on random tensors") { sweep(reshaped, 300); }
TEST_CASE("ReverseKernel on random tensors") { sweep(reversed); }
TEST_CASE("TurnKernel on random tensors") { sweep(turned, 300); }

TEST_CASE("a transpose and a reshape on two threads") {
    check_on_two_threads(transposed);
    check_on_two_threads(reshaped);
}

TEST_CASE("a reshape between padded rows whose lengths share no factor") {
    const Tensor dense = noise(bytes_of({37, 41}));
    TensorInfo wide = bytes_of({37, 41});
    wide.extend_padding(PaddingSize(1, 3));
    TensorInfo tall = bytes_of({41, 37});
    tall.extend_padding(PaddingSize(2, 5));
    const Tensor padded = result_of(copy_call(), {&dense}, wide);
    const Tensor reshaped_padded = result_of(reshape_call(), {&padded}, tall);
    const Tensor result = result_of(copy_call(), {&reshaped_padded}, bytes_of({41, 37}));
    CHECK(values_of<std::uint8_t>(result) == values_of<std::uint8_t>(dense));
}

TEST_CASE("a clockwise turn of an RGB image brings the bottom left to the top left") {
    Tensor image = noise({3, 2, Format::RGB888});
    std::iota(image.buffer(), image.buffer() + 18, std::uint8_t{0});
    const Tensor result = result_of(turn_call(Turn::clockwise), {&image});
    CHECK(result.info()->format() == Format::RGB888);
    CHECK(values_of<std::uint8_t>(result) ==
          std::vector<std::uint8_t>{9, 10, 11, 0, 1, 2, 12, 13, 14, 3, 4, 5, 15, 16, 17, 6, 7, 8});
}

TEST_CASE("copy, transpose, reshape and turn refuse what does not fit") {
    const TensorInfo input = bytes_of({4, 3});
    CHECK(refuses(copy_call(), {input}, bytes_of({3, 4}), {"(3,4)", "(4,3)"}));
    CHECK(refuses(copy_call(), {input}, {{4, 3}, 2, U8}, {"output"}));
    CHECK(refuses(transpose_call(), {input}, input, {"(3,4)", "(4,3)"}));
    CHECK(refuses(reshape_call(), {input}, bytes_of({13}), {"output", "13"}));
    CHECK(refuses(reshape_call(), {input}, {}, {"output"}));
    CHECK(refuses(turn_call(Turn::clockwise), {input}, input, {"(3,4)", "(4,3)"}));
    CHECK(refuses(turn_call(unlisted<Turn>()), {input}, {}, {"turn"}));
}

TEST_CASE("a tensor may be its own output only if no element moves") {
    Tensor square = tensor_of<std::uint8_t>({2, 2}, {1, 2, 3, 4});
    const auto error_in_place = [&](const Call& operation) {
        const auto kernel = operation.make(Form::tensors, {{&square}, &square});
        return error_from([&] { kernel->run(kernel->window(), {}); });
    };
    CHECK(error_in_place(copy_call()).empty());
    CHECK(mentions(error_in_place(transpose_call()), "TransposeKernel", "overlaps"));
    CHECK(mentions(error_in_place(turn_call(Turn::flip_horizontal)), "TurnKernel", "overlaps"));
    CHECK(values_of<std::uint8_t>(square) == std::vector<std::uint8_t>{1, 2, 3, 4});
}

TEST_CASE("ReverseKernel refuses a bad list of axes") {
    const TensorInfo input = bytes_of({4, 3});
    CHECK(refuses(reverse_call(), {input, list_of({0}, F32)}, {}, {"axis", "F32"}));
    CHECK(refuses(reverse_call(), {input, list_of(Indices(7))}, {}, {"axis", "7"}));
    CHECK(refuses(reverse_call(), {input, TensorInfo({2, 2}, 1, U32)}, {}, {"axis", "(2,2)"}));
    CHECK(run_refuses(reverse_call(), {input, list_of({0, 6})}, input, {"axis", "6"}));
    CHECK(run_refuses(reverse_call(), {input, list_of({-7})}, input, {"axis"}));
    CHECK(run_refuses(reverse_call(), {input, list_of({0xFFFFFFFF}, U32)}, input, {"axis"}));
}
