#include "values.hpp"

using namespace test;
using namespace test::layers;
using namespace weft;

namespace {

constexpr DataLayout nhwc = DataLayout::NHWC;
constexpr DataLayout nchw = DataLayout::NCHW;

template <class T>
Results pooling_of(const Grid& image, PoolingType type, const PoolingOptions& options) {
    return windows_of(image, options).changed([&](const Pooled& window, const Place& /*at*/) {
        const Bounded result = window.value(type, options.counts_padding);
        return std::integral<T> ? Bounded{std::round(result.value)} : result;
    });
}

template <class T, PoolingType Type>
void check_pooling(Random& random) {
    const Values<T, 3> image(random,
                             {random.pick<Index>({1, 3, 20, 70}), random.between(3, 24), random.between(3, 16)});
    const PoolingOptions options{{random.between(2, 3), 3}, {random.between(1, 2), 2}, BorderSize(1), {1, 1},
                                 random.one_in(2),          random.one_in(2)};
    const Results wanted = pooling_of<T>(image.grid, Type, options);
    check_formula<T, 3>(random, pool<Type, nhwc>(image.view, options), wanted);
    check_formula<T, 3>(random, pool<Type, nchw>(permute<1, 2, 0>(image.view), options), wanted.as_layout(true));
    const Results whole = pooling_of<T>(image.grid, Type, {{image.view.extent(1), image.view.extent(2)}});
    check_formula<T, 3>(random, global_pool<Type, nhwc>(image.view), whole);
    check_formula<T, 3>(random, global_pool<Type, nchw>(permute<1, 2, 0>(image.view)), whole.as_layout(true));
}

} // namespace

TEST_CASE("pooling in both layouts") {
    for_seeds(15, [](Random& random) {
        check_pooling<float, PoolingType::MAX>(random);
        check_pooling<float, PoolingType::AVG>(random);
        check_pooling<float, PoolingType::L2>(random);
        check_pooling<std::uint8_t, PoolingType::MAX>(random);
        check_pooling<std::int8_t, PoolingType::AVG>(random);
    });
}

TEST_CASE("unpooling puts each maximum back where it was") {
    for_seeds(10, [](Random& random) {
        const Values<float, 3> image(random, {random.between(1, 20), 8, 6});
        const PoolingOptions options{{2, 2}};
        const GridOf<Pooled> windows = windows_of(image.grid, options);
        const Grid wanted = image.grid.changed([&](double value, const Place& at) {
            return windows[{at[0], at[1] / 2, at[2] / 2}].greatest().second == at ? value : 0;
        });
        const auto maxima = pool<PoolingType::MAX, nhwc>(image.view, options);
        check_formula<float, 3>(random, max_unpool<nhwc>(maxima, max_pool_indices<nhwc>(image.view, options), {8, 6}),
                                exactly(wanted));
    });
}

TEST_CASE("softmax and normalisations along any axes") {
    for_seeds(20, [](Random& random) {
        const Values<float, 3> x(random, {random.between(1, 70), random.between(2, 40), random.between(1, 4)});
        check_formula<float, 3>(random, softmax<0>(x.view * 2.0F), softmax_of(x.grid, 1, 2, false));
        check_formula<float, 3>(random, softmax<1>(x.view, 3), softmax_of(x.grid, 2, 3, false));
        check_formula<float, 3>(random, log_softmax<AxisSet{0, 2}>(x.view), softmax_of(x.grid, 5, 1, true));
        check_formula<float, 3>(random, layer_norm<AxisSet{0, 1}>(x.view),
                                normalized(x.grid, 3, Norm::standard, 1e-5F));
        check_formula<float, 3>(random, instance_norm<nhwc>(x.view), normalized(x.grid, 6, Norm::standard, 1e-5F));
        check_formula<float, 3>(random, rms_norm<1>(x.view), normalized(x.grid, 2, Norm::rms, 1e-5F));
        check_formula<float, 3>(random, l2_normalize<2>(x.view), normalized(x.grid, 4, Norm::l2, 1e-12F));
        check_formula<float, 3>(random, local_response_norm<NormType::CROSS_MAP, nhwc>(x.view, 5, 0.5F, 0.75F),
                                local_response_of(x.grid, NormType::CROSS_MAP, 5, 0.1F, 0.75, 1));
    });
}

TEST_CASE("normalisations with what they have learnt") {
    for_seeds(20, [](Random& random) {
        const Index count = random.between(1, 90);
        const Values<float, 2> x(random, {count, random.between(1, 70)});
        const Values<float, 1> gamma(random, {count});
        const Values<float, 1> beta(random, {count});
        const Values<float, 1> variance(random, {count}, 2);
        const auto scaled = [&](const Results& results, double shift) {
            return results.changed([&](Bounded result, const Place& at) {
                return Bounded{result.value * gamma.grid[at] + shift * beta.grid[at], result.error + 1e-6};
            });
        };
        check_formula<float, 2>(random, layer_norm(x.view, gamma.view, beta.view),
                                scaled(normalized(x.grid, 1, Norm::standard, 1e-5F), 1));
        check_formula<float, 2>(random, rms_norm(x.view, gamma.view),
                                scaled(normalized(x.grid, 1, Norm::rms, 1e-5F), 0));

        const BatchStatistics learnt{beta.view, variance.view, gamma.view, beta.view, 0.25F};
        const auto standardized = [&](double shift) {
            return mapped(exactly(x.grid), [&](double value, const Place& at) {
                return (value - shift * beta.grid[at]) / std::sqrt(variance.grid[at] + 0.25);
            });
        };
        check_formula<float, 2>(random, batch_norm<0>(x.view, learnt), scaled(standardized(1), 1));
        check_formula<float, 2>(random, fuse_batch_norm<0>(x.view, learnt), scaled(standardized(0), 0));
    });
}

TEST_CASE("the normalisation of a quantised LSTM") {
    for_seeds(10, [](Random& random) {
        const Values<std::int16_t, 2> codes(random, {random.between(1, 70), 3});
        const Values<std::int16_t, 1> weights(random, {codes.view.extent(0)});
        const Values<std::int32_t, 1> bias(random, {codes.view.extent(0)});
        check_formula<std::int16_t, 2>(random, qlstm_layer_norm(codes.view, weights.view, bias.view, 0.001F),
                                       exactly(qlstm_normalized(codes.grid, weights.grid, bias.grid, 0.001F)));
    });
}

TEST_CASE("softmax works in place, and bad arguments write nothing") {
    std::vector<float> memory(std::size_t{40} * 8, 3);
    const auto x = view_of(memory, Extents(40, 8, 1));
    const std::array<float, 3> three{};
    check_refusal(assign(x, softmax<0>(x, -1)), "beta is -1");
    check_refusal(assign(x, layer_norm<0>(x, -1)), "epsilon is -1");
    check_refusal(assign(x, rms_norm(x, View<const float, 1>(three.data(), {3}))), "gamma or beta has 3 elements");
    check_refusal(assign(x, pool<PoolingType::MAX, nchw>(x, {{2, 2}, {0, 2}})), "the stride is 0 by 2");
    check_refusal(assign(x, pool<PoolingType::AVG, nchw>(x, {{2, 9}})), "the window is 9 high");
    check_refusal(assign(x, pool<PoolingType::MAX, nchw>(x, {{3, 3}, {1, 1}, BorderSize(1)})), "overlap");
    CHECK(memory == std::vector<float>(memory.size(), 3));
    REQUIRE(assign(x, softmax<1>(x)));
    CHECK(memory == std::vector<float>(memory.size(), 0.125F));
}
