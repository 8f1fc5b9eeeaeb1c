#include "image.hpp"

#include <weft/weft.hpp>

// Chains of several stages in one assign, against the same steps through whole temporaries that are allocated
// beforehand.
namespace bench {
namespace {

using std::uint8_t;
using enum weft::ReductionOperation;
using Bytes = weft::View<uint8_t, 2>;

const Target never_slower{"steps", 1.05};
/// For three or more light stages on 4K images.
const Target faster{"steps", 1 / 1.3};
constexpr int stage_rounds = 8;

void write(const auto& output, const auto& value) { weft::assign(output, value).throw_if_error(); }

void race(Contest& contest, const Buffer& output, const Target& target, const Contest::Run& fused,
          const Contest::Run& steps) {
    contest.expect(output.bytes(), steps);
    contest.add("typed", fused);
    contest.add("steps", steps);
    contest.run({target}, stage_rounds);
}

/// An input, two temporaries and an output.
template <class T>
struct Planes {
    Planes(int width, int height) : images{{{width, height}, {width, height}, {width, height}, {width, height}}} {}

    std::array<Image<T>, 4> images;
    weft::View<T, 2> in = images[0].view;
    weft::View<T, 2> a = images[1].view;
    weft::View<T, 2> b = images[2].view;
    weft::View<T, 2> out = images[3].view;
};

template <class T>
void contest_on(const std::string& name, int width, int height, const Target& target, const auto& fused,
                const auto& steps) {
    if (Contest contest("stages", name); contest.is_wanted()) {
        const Planes<T> planes(width, height);
        race(
            contest, planes.images[3].buffer, target, [&] { write(planes.out, fused(planes.in)); },
            [&] { steps(planes); });
    }
}

template <int Depth>
auto blurred(const auto& image) {
    if constexpr (Depth == 0) {
        return image;
    } else {
        return blurred<Depth - 1>(weft::gaussian_blur<3>(image));
    }
}

void filters() {
    contest_on<uint8_t>(
        "three 3x3 blurs, 4K", 3840, 2160, faster, [](Bytes in) { return blurred<3>(in); },
        [](const auto& p) {
            write(p.a, blurred<1>(p.in));
            write(p.b, blurred<1>(p.a));
            write(p.out, blurred<1>(p.b));
        });
    const auto detail = [](const auto& v) { return weft::absdiff(v, blurred<1>(v)); };
    contest_on<uint8_t>(
        "v = absdiff(v, blur(v)) three times, 4K", 3840, 2160, faster,
        [&](Bytes in) { return detail(detail(detail(in))); },
        [](const auto& p) {
            for (const auto& [to, from] : {std::pair(p.out, p.in), std::pair(p.b, p.out), std::pair(p.out, p.b)}) {
                write(p.a, blurred<1>(from));
                write(to, weft::absdiff(from, p.a));
            }
        });
    for (const Index side : {15, 51, 151}) {
        const auto apply = [side](weft::Morphology operation, const auto& image) {
            return weft::morphology(image, operation, side, side);
        };
        using enum weft::Morphology;
        contest_on<uint8_t>(
            "close(open(blur)) with sides of " + std::to_string(side) + ", 1080p", 1920, 1080, never_slower,
            [&](Bytes in) { return apply(close, apply(open, blurred<1>(in))); },
            [&](const auto& p) {
                write(p.a, blurred<1>(p.in));
                write(p.b, apply(erode, p.a));
                write(p.a, apply(dilate, p.b));
                write(p.b, apply(dilate, p.a));
                write(p.out, apply(erode, p.b));
            });
    }
}

void reductions() {
    const Image<float> row(4000, 1);
    const Image<float> column(1, 4000);
    const auto top = weft::slice<0>(row.view, 0, 1920);
    const auto softmax = [](const auto& x) {
        const auto powers = weft::exp(x - weft::reduce<1, MAX>(x));
        return powers / weft::reduce<1, SUM>(powers);
    };
    contest_on<float>("softmax along axis 1, 1080p", 1920, 1080, never_slower, softmax, [&](const auto& p) {
        write(top, weft::reduce<1, MAX>(p.in));
        write(p.a, weft::exp(p.in - top));
        write(top, weft::reduce<1, SUM>(p.a));
        write(p.out, p.a / top);
    });
    const auto centred = [](const auto& a) { return a - weft::reduce<0, MEAN_SUM>(a) - weft::reduce<1, MEAN_SUM>(a); };
    contest_on<float>("less the means of rows and columns, 4000x4000", 4000, 4000, never_slower, centred,
                      [&](const auto& p) {
                          write(column.view, weft::reduce<0, MEAN_SUM>(p.in));
                          write(row.view, weft::reduce<1, MEAN_SUM>(p.in));
                          write(p.out, p.in - column.view - row.view);
                      });
}

/// The chain of examples/edges.cpp.
void edge_drawing() {
    Contest contest("stages", "grey, blur, Sobel and threshold, 4K RGB");
    if (!contest.is_wanted()) {
        return;
    }
    const Planes<uint8_t> planes(3840, 2160);
    const Image<uint8_t> photo(3 * 3840, 2160);
    const Image<std::int16_t> gx(3840, 2160);
    const Image<std::int16_t> gy(3840, 2160);
    const auto channel = [&](int index) { return weft::slice<0>(photo.view, index, photo.width, 3); };
    const auto grey = weft::average(weft::average(channel(0), channel(2)), channel(1));
    const auto fused = [&] {
        const auto gradients = weft::sobel(weft::gaussian_blur<5>(grey));
        write(planes.out, weft::magnitude(gradients.x(), gradients.y()) <= 40);
    };
    race(contest, planes.images[3].buffer, faster, fused, [&] {
        write(planes.a, grey);
        write(planes.b, weft::gaussian_blur<5>(planes.a));
        write(std::tie(gx.view, gy.view), weft::sobel(planes.b));
        write(planes.out, weft::magnitude(gx.view, gy.view) <= 40);
    });
}

void padded_planes() {
    Contest contest("stages", "blur, pad, split into planes and scale, 4K RGB");
    if (!contest.is_wanted()) {
        return;
    }
    constexpr Index count = Index{3} * 3840 * 2176;
    const std::array<Buffer, 4> memory{Buffer(count), Buffer(count), Buffer(count), Buffer(4 * count)};
    const weft::View<uint8_t, 3> photo(memory[0].data(), {3, 3840, 2160});
    const weft::View<uint8_t, 3> smooth(memory[1].data(), {3, 3840, 2160});
    const weft::View<uint8_t, 3> boxed(memory[2].data(), {3, 3840, 2176});
    const weft::View<float, 3> out(memory[3].data<float>(), {3840, 2176, 3});
    const auto box = [](const auto& image) { return weft::pad(image, {{0, 0}, {0, 0}, {8, 8}}, 114); };
    const auto scale = [](const auto& image) { return weft::cast<float>(weft::permute<1, 2, 0>(image)) * (1 / 255.F); };
    race(
        contest, memory[3], faster, [&] { write(out, scale(box(blurred<1>(photo)))); },
        [&] {
            write(smooth, blurred<1>(photo));
            write(boxed, box(smooth));
            write(out, scale(boxed));
        });
}

void facade_opening() {
    Contest contest("stages", "the facade's 255x255 opening, 1080p RGB");
    if (!contest.is_wanted()) {
        return;
    }
    const Planes<weft::Rgb888> planes(1920, 1080);
    const auto tensor = [&](std::size_t k) { return borrow(planes.images[k].data, {1920, 1080}); };
    std::array tensors{tensor(0), tensor(1), tensor(3)};
    std::array<weft::MorphologyKernel, 3> kernels;
    kernels[0].configure(tensors.data(), &tensors[2], weft::Morphology::open, 255, 255, weft::BorderMode::REPLICATE);
    kernels[1].configure(tensors.data(), &tensors[1], weft::Morphology::erode, 255, 255, weft::BorderMode::REPLICATE);
    kernels[2].configure(&tensors[1], &tensors[2], weft::Morphology::dilate, 255, 255, weft::BorderMode::REPLICATE);
    race(contest, planes.images[3].buffer, never_slower, run_of(kernels[0]), [&] {
        run_of(kernels[1])();
        run_of(kernels[2])();
    });
}

/// The time for each pixel and stage.
void growth() {
    const auto time = [](const std::string& name, const auto& larger_job) {
        if (Contest contest("growth", name); contest.is_wanted()) {
            const Planes<uint8_t> planes(3840, 4320);
            const Bytes in = weft::slice<1>(planes.in, 0, 540);
            const Bytes out = weft::slice<1>(planes.out, 0, 540);
            const auto less = [&] { write(out, blurred<4>(in)); };
            const auto more = [&] { larger_job(planes, out, in); };
            contest.expect(planes.images[3].buffer.bytes(), less);
            contest.add("4 blurs of 3840x540", less);
            contest.expect(planes.images[3].buffer.bytes(), more);
            contest.add("typed", more, 8);
            contest.run({{"4 blurs of 3840x540", 1.25}}, stage_rounds);
        }
    };
    time("eight times the size, for each pixel",
         [](const auto& whole, Bytes, Bytes) { write(whole.out, blurred<4>(whole.in)); });
    time("eight times the depth, for each stage",
         [](const auto&, Bytes out, Bytes in) { write(out, blurred<32>(in)); });
}

/// Luma plus chroma that is subsampled in both directions, for three channels.
void short_broadcast() {
    Contest contest("chains", "short broadcast axes: {3,2,960,2,540} = {1,2,960,2,540} + {1,1,960,1,540}");
    if (!contest.is_wanted()) {
        return;
    }
    const Image<uint8_t> luma(1920, 1080);
    const Image<uint8_t> chroma(960, 540);
    const Image<uint8_t> out(3 * 1920, 1080);
    contest.expect(out.buffer.bytes(), [&] {
        for (Index y = 0; y < 1080; ++y) {
            for (Index x = 0; x < out.width; ++x) {
                out.view(x, y) = static_cast<uint8_t>(std::min(luma.view(x / 3, y) + chroma.view(x / 6, y / 2), 255));
            }
        }
    });
    contest.add("typed", [&] {
        write(weft::reshape(out.view, weft::Extents{3, 2, 960, 2, 540}),
              weft::reshape(luma.view, weft::Extents{1, 2, 960, 2, 540}) +
                  weft::reshape(chroma.view, weft::Extents{1, 1, 960, 1, 540}));
    });
    contest.add_copy(2 * out.count());
    contest.run({{"copy", 4}}, stage_rounds);
}

} // namespace

void stage_contests() {
    filters();
    edge_drawing();
    padded_planes();
    reductions();
    facade_opening();
    growth();
    short_broadcast();
}

} // namespace bench
