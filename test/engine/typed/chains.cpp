#include "any_image.hpp"

// Random chains of every kind of stage, against the same steps through whole temporaries. Each step alone has its own
// reference in its family's tests.
using namespace test;
using namespace weft;

namespace {

using Byte = std::uint8_t;
using enum ReductionOperation;
constexpr DataLayout nhwc = DataLayout::NHWC;

/// It takes two operands of one shape.
using Step = std::function<AnyImage(const AnyImage&, const AnyImage&)>;

/// `make` may ignore its second operand.
template <class Make>
Step step(const Make& make) {
    return [make](const AnyImage& a, const AnyImage& b) { return erased(make(a, b)); };
}

Step draw_filter(Random& random) {
    const Border border(random.pick<BorderMode>({BorderMode::CONSTANT, BorderMode::REPLICATE, BorderMode::REFLECT_101}),
                        77);
    const auto operation = static_cast<Morphology>(random.between(0, 3));
    const Index width = random.between(1, random.one_in(4) ? 60 : 6);
    const Index height = random.between(1, random.one_in(4) ? 60 : 6);
    const Sigma sigma(static_cast<double>(width) / 4, static_cast<double>(height) / 4);
    switch (random.between(0, 5)) {
    case 4: return step([=](const auto& a, const auto&) { return gaussian_blur<nhwc>(a, sigma, border); });
    case 5:
        return step([=](const auto& a, const auto&) {
            return box_blur<Rounding::nearest_away, nhwc>(a, {width, height}, border);
        });
    case 0:
        return step(
            [=](const auto& a, const auto&) { return gaussian_blur<3, Rounding::nearest_away, nhwc>(a, border); });
    case 1:
        return step([=](const auto& a, const auto&) { return morphology<nhwc>(a, operation, width, height, border); });
    case 2:
        return step([=](const auto& a, const auto&) {
            return convolve<Byte, 5, 3, nhwc>(a, {1, 2, 3, 2, 1, 2, 4, 6, 4, 2, 1, 2, 3, 2, 1}, 0, border);
        });
    default:
        return step([=](const auto& a, const auto&) {
            const auto gradients = sobel<3, nhwc>(a, border);
            return cast<Byte>(weft::abs(gradients.x()) + gradients.y());
        });
    }
}

Step draw_movement(Random& random, const Extents<3>& extents) {
    const auto [channels, width, height] = static_cast<const std::array<Index, 3>&>(extents);
    const Margins x{random.between(0, 9), random.between(0, 9)};
    const Margins y{random.between(0, 40), random.between(0, 40)};
    const auto mode = static_cast<PaddingMode>(random.between(1, 3));
    const Index left = random.between(0, width / 4);
    const Index top = random.between(0, height / 4);
    const Index stride = random.between(1, 5);
    const auto rows = std::make_shared<Indices>(static_cast<std::size_t>(random.between(1, height)));
    std::ranges::generate(*rows, [&] { return random.between(-height, height - 1); });
    if (random.one_in(2)) {
        std::ranges::sort(*rows);
    }
    switch (random.between(0, 10)) {
    case 0: return step([=](const auto& a, const auto&) { return pad(a, {{0, 0}, x, y}, 114); });
    case 1: return step([=](const auto& a, const auto&) { return pad(a, {{0, 0}, x, y}, mode); });
    case 2: return step([=, w = width](const auto& a, const auto&) { return slice<1>(a, left, w, stride); });
    case 3: return step([=, h = height](const auto& a, const auto&) { return slice<2>(a, top, h, stride); });
    case 4: return step([](const auto& a, const auto&) { return reverse<0, 2>(a); });
    case 5: return step([](const auto& a, const auto&) { return permute<0, 2, 1>(a); });
    case 6: return step([](const auto& a, const auto& b) { return concatenate<1>(a, b); });
    case 7: return step([](const auto& a, const auto& b) { return concatenate<2>(a, b); });
    case 8: return step([](const auto& a, const auto& b) { return concatenate<0>(slice<0>(a, 0, 1), b); });
    case 9: return step([=](const auto& a, const auto&) { return gather<2>(a, *rows); });
    default:
        return step(
            [shape = Extents{channels, height, width}](const auto& a, const auto&) { return reshape(a, shape); });
    }
}

Step draw_reduction(Random& random) {
    switch (random.between(0, 5)) {
    case 0: return step([](const auto& a, const auto&) { return reduce<0, MIN>(a); });
    case 1: return step([](const auto& a, const auto& b) { return absdiff(reduce<1, MEAN_SUM>(a), b); });
    case 2: return step([](const auto& a, const auto& b) { return absdiff(reduce<2, MEAN_SUM>(a), b); });
    case 3: return step([](const auto& a, const auto&) { return reduce<2, MEAN_SUM>(a); });
    case 4:
        return step(
            [](const auto& a, const auto& b) { return cast<Byte, Overflow::wrap>(reduce<1, ARG_IDX_MAX>(a)) ^ b; });
    default: return step([](const auto& a, const auto&) { return cast<Byte, Overflow::wrap>(integral<nhwc>(a)); });
    }
}

Step draw_resize(Random& random, const Extents<3>& extents) {
    const auto side = [&](Index given) {
        return std::max<Index>(
            random.pick<Index>({given / 3, given / 2, random.between(1, given), random.between(1, 600)}), 1);
    };
    const Index width = side(extents[1]);
    const ImageSize size(width, side(extents[2]));
    const auto how = static_cast<Interpolation>(random.between(0, 5));
    const auto alignment = static_cast<Alignment>(random.between(0, 2));
    switch (random.between(0, 3)) {
    case 0: return step([=](const auto& a, const auto&) { return letterbox<nhwc>(a, size, how, 114); });
    case 1: return step([](const auto& a, const auto&) { return pyramid_down<nhwc>(a); });
    default: return step([=](const auto& a, const auto&) { return resize<nhwc>(a, size, how, alignment); });
    }
}

Step draw_step(Random& random, const Extents<3>& extents) {
    switch (random.between(0, 8)) {
    case 7:
    case 8: return draw_resize(random, extents);
    case 0:
    case 1: return draw_filter(random);
    case 2:
    case 3: return draw_movement(random, extents);
    case 4: return draw_reduction(random);
    case 5: return step([](const auto& a, const auto& b) { return absdiff(a, b) ^ along<0>(Byte{5}); });
    default: return step([](const auto& a, const auto& b) { return average(share(a), b); });
    }
}

/// A value both ways.
struct Value {
    AnyImage fused;
    Step made_by;
    std::unique_ptr<Image> stored;
    std::atomic<Index> computed = 0;
};

/// Later steps take any earlier value, so that some are shared.
void grow_chain(Random& random, std::deque<Value>& values, bool counts) {
    const Index side = random.one_in(4) ? 40 : 600;
    const Extents extents{random.pick<Index>({1, 1, 3, 4}), random.between(1, side), random.between(1, side)};
    values.emplace_back().stored = std::make_unique<Image>(random, extents);
    values[0].fused = erased(values[0].stored->view);
    for (Index left = random.between(2, 9); left > 0 && values.back().stored->bytes.size() < 2000000; --left) {
        const Value& a = values.back();
        const Value* b = &a;
        for (const Value& earlier : values) {
            b = b == &a && earlier.stored->view.extents() == a.stored->view.extents() && !random.one_in(3) ? &earlier
                                                                                                           : b;
        }
        Value& next = values.emplace_back();
        next.made_by = draw_step(random, a.stored->view.extents());
        next.stored = std::make_unique<Image>(next.made_by(erased(a.stored->view), erased(b->stored->view)));
        next.fused = next.made_by(a.fused, b->fused);
        next.fused = counts ? counted(next.fused, next.computed) : next.fused;
    }
}

} // namespace

TEST_CASE("a random chain gives the bits of its separate steps, and computes each value once") {
    for_seeds(120, [](Random& random, std::uint64_t seed) {
        std::deque<Value> values;
        grow_chain(random, values, seed % 3 == 0);
        const auto expected = values.back().stored->view;
        const Indices extents(expected.extents().begin(), expected.extents().end());
        const Array output(random, extents, kind_of<Byte>, random.one_in(3) ? Layouts::any : Layouts::dense);
        const Box box = Box::random_part(random, extents);
        const Expectation expectation(output, box, [&](const Indices& at, std::byte* element) {
            *element = std::byte{expected(at[0], at[1], at[2])};
        });
        const Threads threads{seed % 3 == 0 ? 1 : static_cast<std::size_t>(random.between(1, 5))};
        CAPTURE(output.description());
        REQUIRE(assign(output.view<Byte, 3>(), values.back().fused, box.window(), threads).error_description() == "");
        REQUIRE(expectation.is_met());
        for (const Value& value : values) {
            REQUIRE(10 * value.computed <= 11 * std::ssize(value.stored->bytes));
        }
        REQUIRE(sum(values.back().fused, threads).value == sum(expected).value);
    });
}

TEST_CASE("float reductions inside a chain keep their bits, however the bands cut them") {
    for_seeds(12, [](Random& random) {
        const auto width = random.pick<Index>({3, 70, 900, 90000});
        const Extents shape{width, 400000 / width};
        const Image bytes(random, {shape[0], shape[1], 1});
        std::vector<float> memory(3 * bytes.bytes.size());
        const View<float, 3> planes(memory.data(), {shape[0], shape[1], 3});
        const auto values = weft::sqrt(cast<float>(at<2>(bytes.view, 0)));
        const auto centred = [](const auto& a) { return a - reduce<0, MEAN_SUM>(a) - reduce<1, MEAN_SUM>(a); };
        REQUIRE(assign(at<2>(planes, 0), values));
        REQUIRE(assign(at<2>(planes, 1), centred(at<2>(planes, 0))));
        REQUIRE(assign(at<2>(planes, 2), centred(values), Threads{3}));
        CHECK(count_nonzero(at<2>(planes, 1) != at<2>(planes, 2)).value == 0);
        // In place, the reductions see the old values.
        REQUIRE(assign(at<2>(planes, 0), centred(at<2>(planes, 0)), Threads{2}));
        CHECK(count_nonzero(at<2>(planes, 1) != at<2>(planes, 0)).value == 0);
    });
}

TEST_CASE("a position that a stage has cut to one is not repeated") {
    const Image column({1, 1, 3});
    const Image output({1, 4, 3});
    const auto counted_up = column.view + range<Byte, 1>(0);
    CHECK(mentions(assign(output.view, erased(gaussian_blur<3>(counted_up))).error_description(), "position or range",
                   "axis 1"));
    CHECK(assign(Image({1, 1, 3}).view, erased(gaussian_blur<3>(counted_up))));
    REQUIRE(assign(output.view, share(counted_up)));
    CHECK(output.bytes == std::vector<Byte>{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3});
}

TEST_CASE("equal memory of another rank is another image") {
    Random random(1);
    const Image bytes(random, {4, 40, 1});
    const View<Byte, 2> plane(bytes.view.data(), {4, 40});
    const View<Byte, 3> pixels(bytes.view.data(), {4, 40, 1}, ByteStrides{1, 4, 0});
    const Image both({4, 40, 2});
    const Image expected({4, 40, 2});
    REQUIRE(assign(both.view, stack<2>(gaussian_blur<3>(plane), at<2>(gaussian_blur<3>(pixels), 0))));
    REQUIRE(assign(at<2>(expected.view, 0), gaussian_blur<3>(plane)));
    REQUIRE(assign(slice<2>(expected.view, 1, 2), gaussian_blur<3>(pixels)));
    CHECK(both.bytes == expected.bytes);
}

TEST_CASE("a message numbers the views beside and under stages") {
    const Image image({1, 4, 3});
    const Image other({1, 3, 1});
    const View<Byte, 3> null(nullptr, {1, 4, 3});
    CHECK(mentions(assign(Image({1, 4, 3}).view, absdiff(gaussian_blur<3>(image.view), other.view)).error_description(),
                   "input 1 has shape (1,3,1)"));
    CHECK(mentions(assign(Image({1, 8, 3}).view, concatenate<1>(pad(image.view, {{0, 0}, {0, 0}, {0, 0}}, 1), null))
                       .error_description(),
                   "input 1 is null"));
}
