// Data movement with an argument just outside what the input allows.
#include "../property/trial.hpp"

using namespace test;
using namespace test::scenario;
using namespace weft;

namespace {

property::Trial invalid_layout(Random& random) {
    const TensorInfo model = random_model(random, 200);
    const Indices extents = extents_of(model);
    const std::size_t axis = random.bits() % model.num_dimensions();
    const Index size = extents[axis];
    const auto beyond = random.pick<Index>({1, 1, 2, 1000});
    const auto on_axis = [&](Index others, Index value) {
        Coordinates values;
        for (std::size_t k = 0; k <= axis; ++k) {
            values.set(k, k == axis ? value : others);
        }
        return values;
    };
    const auto block = static_cast<int>(*std::ranges::max_element(extents) + beyond);
    Indices gathered = extents;
    gathered[axis] = 2;
    Indices longer = extents;
    longer[(axis + 1) % MAX_DIMS] += 1;

    Scenario scenario{{}, {model}, model, nullptr, OutputShape::given};
    switch (random.between(0, 13)) {
    case 0: scenario.call = call<PermuteKernel>(In{}, Out{}, PermutationVector(axis, axis)); break;
    case 1: scenario.call = call<SliceKernel>(In{}, Out{}, on_axis(0, -beyond), on_axis(-1, -1)); break;
    case 2:
        scenario.call = call<StridedSliceKernel>(In{}, Out{}, on_axis(0, 0), on_axis(1, size), on_axis(1, 0));
        break;
    case 3: scenario.call = call<PadKernel>(In{}, Out{}, PaddingList(MAX_DIMS + 1 + axis)); break;
    case 4: scenario.call = call<TileKernel>(In{}, Out{}, Multiples(axis + 1, 0)); break;
    case 5: scenario.call = call<DepthToSpaceKernel>(In{}, Out{}, block); break;
    case 6: scenario.call = call<SpaceToDepthKernel>(In{}, Out{}, block); break;
    case 7: scenario.call = call<BatchToSpaceKernel>(In{}, block, 1, Out{}); break;
    case 8: scenario.call = call<SpaceToBatchKernel>(In{}, 1, block, Size2D(), Size2D(), Out{}); break;
    case 9: scenario.call = call<ChannelShuffleKernel>(In{}, Out{}, static_cast<unsigned>(block)); break;
    case 10:
        return Scenario{call<ReshapeKernel>(In{}, Out{}), {model}, resized(model, longer), nullptr, OutputShape::given};
    case 11:
        return Scenario{call<ConcatenateKernel>(AllIn{}, Out{}, axis), {model, resized(model, longer)}, model, nullptr};
    case 12:
        return Scenario{call<ReverseKernel>(In{}, Out{}, In{1}), {model, list_of({0, 5 + beyond})}, model, nullptr};
    default:
        return Scenario{call<GatherKernel>(In{}, In{1}, Out{}, static_cast<int>(axis)),
                        {model, list_of({0, random.one_in(2) ? size - 1 + beyond : -size - beyond})},
                        resized(model, gathered),
                        nullptr};
    }
    return scenario;
}

const property::Entrant entrant("invalid layouts", invalid_layout);

} // namespace
