#include "loops.hpp"
#include "permutation.hpp"

#include <cstring>
#include <deque>

// The same kernels on awkward memory, and at ten times the size.
namespace bench {
namespace {

/// Where an image's rows lie, in elements.
struct Placement {
    const char* name;
    Index extra_width = 0;
    Index gap = 0;
    Index offset = 0;
};

/// A kernel with its tensors, and a plain loop that does the same.
class Setup {
public:
    /// Rows of `width` pixels of `channels` values each; with `planar`, a plane for each channel.
    template <class T>
    weft::Tensor& add_image(const Placement& place, Index width, Index height, Index channels = 1, bool planar = false,
                            Buffer::Content content = content_for<T>) {
        const Index size = sizeof(T);
        const Index pitch = (width + place.gap) * (planar ? 1 : channels) * size;
        const Index total = place.offset * size + pitch * height * (planar ? channels : 1);
        const Buffer& buffer = buffers_.emplace_back(total, content);
        weft::TensorShape shape(width, height, channels);
        weft::Strides strides(size, pitch, pitch * height);
        if (channels > 1 && !planar) {
            shape = {channels, width, height};
            strides = {size, size * channels, pitch};
        }
        weft::TensorInfo info;
        info.init(shape, weft::detail::channels_of<T>, weft::data_type_of<T>, strides,
                  static_cast<std::size_t>(place.offset * size), static_cast<std::size_t>(total));
        weft::Tensor& tensor = tensors_.emplace_back();
        tensor.allocator()->init(info);
        tensor.allocator()->import_memory(buffer.data()).throw_if_error();
        traffic += width * height * channels * size;
        return tensor;
    }

    /// The output is the image added last.
    void enter(Contest& contest, const std::string& name, double work) const {
        const bool is_complex = tensors_.back().info()->num_channels() == 2;
        contest.expect(buffers_.back().bytes(), reference, is_complex ? fused_rounding : Tolerance{});
        contest.add(name, run_of(*kernel), work);
    }

    /// memcpy from the last input to the output: of all if they have no gaps, and else of each of the output's rows.
    Contest::Run copy() const {
        const std::array sides{pieces_of(tensors_.back()), pieces_of(tensors_[tensors_.size() - 2])};
        const std::size_t bytes = sides[0].second;
        std::vector<std::array<std::uint8_t*, 2>> moves;
        // A row of pixels fills a row of each plane.
        const std::size_t parts = sides[1].second / bytes;
        const std::size_t rows = sides[1].first.size();
        moves.reserve(sides[0].first.size());
        for (std::size_t k = 0; k < sides[0].first.size(); ++k) {
            // A transpose may have more rows than its input.
            moves.push_back(
                {sides[0].first[k % parts * rows + k / parts], sides[1].first[k / parts % rows] + k % parts * bytes});
        }
        return [moves, bytes] {
            for (const auto& [to, from] : moves) {
                std::memcpy(to, from, bytes);
            }
        };
    }

    template <class Kernel, class... Arguments>
    void configure(const Arguments&... arguments) {
        auto configured = std::make_unique<Kernel>();
        configured->configure(arguments...);
        kernel = std::move(configured);
    }

    std::unique_ptr<weft::ICPPKernel> kernel;
    Contest::Run reference;
    Index traffic = 0;

private:
    /// Where each run without a gap starts, and their bytes.
    static std::pair<std::vector<std::uint8_t*>, std::size_t> pieces_of(const weft::Tensor& tensor) {
        const weft::ITensorInfo& info = *tensor.info();
        std::size_t bytes = info.element_size();
        std::size_t axis = 0;
        for (; axis < 3 && (info.dimension(axis) == 1 || info.strides_in_bytes()[axis] == bytes); ++axis) {
            bytes *= info.dimension(axis);
        }
        std::vector<std::uint8_t*> starts(info.tensor_shape().total_size() * info.element_size() / bytes);
        for (std::size_t k = 0; k < starts.size(); ++k) {
            starts[k] = tensor.ptr_to_element({0}) + k * info.strides_in_bytes()[axis];
        }
        return {starts, bytes};
    }

    std::deque<Buffer> buffers_;
    std::deque<weft::Tensor> tensors_;
};

template <class T>
T* row_of(const weft::Tensor& tensor, Index y) {
    return reinterpret_cast<T*>(tensor.ptr_to_element({0, y}));
}

template <class Row>
Contest::Run for_rows(Index height, Row row) {
    return [=] {
        for (Index y = 0; y < height; ++y) {
            row(y);
        }
    };
}

void absdiff(Setup& setup, const Placement& place, Index width, Index height) {
    using T = std::uint8_t;
    const auto& a = setup.add_image<T>(place, width, height);
    const auto& b = setup.add_image<T>(place, width, height);
    auto& out = setup.add_image<T>(place, width, height);
    setup.configure<weft::AbsoluteDifferenceKernel>(&a, &b, &out);
    setup.reference = for_rows(
        height, [&, width](Index y) { loops::absdiff(row_of<T>(out, y), row_of<T>(a, y), row_of<T>(b, y), width); });
}

void select(Setup& setup, const Placement& place, Index width, Index height) {
    const auto& mask = setup.add_image<std::uint8_t>(place, width, height, 1, false, Buffer::Content::mask);
    const auto& a = setup.add_image<float>(place, width, height);
    const auto& b = setup.add_image<float>(place, width, height);
    auto& out = setup.add_image<float>(place, width, height);
    setup.configure<weft::SelectKernel>(&mask, &a, &b, &out);
    setup.reference = for_rows(height, [&, width](Index y) {
        loops::select(row_of<float>(out, y), row_of<std::uint8_t>(mask, y), row_of<float>(a, y), row_of<float>(b, y),
                      width);
    });
}

void multiply(Setup& setup, const Placement& place, Index width, Index height) {
    const auto& a = setup.add_image<std::complex<float>>(place, width, height);
    const auto& b = setup.add_image<std::complex<float>>(place, width, height);
    auto& out = setup.add_image<std::complex<float>>(place, width, height);
    setup.configure<weft::ComplexPixelWiseMultiplicationKernel>(&a, &b, &out);
    setup.reference = for_rows(height, [&, width](Index y) {
        loops::complex_multiply(row_of<float>(out, y), row_of<float>(a, y), row_of<float>(b, y), width);
    });
}

void split(Setup& setup, const Placement& place, Index width, Index height) {
    const auto& in = setup.add_image<std::uint8_t>(place, width, height, 3);
    auto& out = setup.add_image<std::uint8_t>(place, width, height, 3, true);
    setup.configure<weft::PermuteKernel>(&in, &out, weft::PermutationVector(1, 2, 0));
    setup.reference = for_rows(height, [&, width](Index y) {
        for (Index i = 0; i < 3 * width; ++i) {
            *out.ptr_to_element({i / 3, y, i % 3}) = *in.ptr_to_element({i % 3, i / 3, y});
        }
    });
}

void transpose(Setup& setup, const Placement& place, Index width, Index height) {
    const auto& in = setup.add_image<float>(place, width, height);
    const auto [out_width, out_height] = std::pair(height, width);
    auto& out = setup.add_image<float>(place, out_width, out_height);
    setup.configure<weft::PermuteKernel>(&in, &out, weft::PermutationVector(1, 0));
    setup.reference = for_rows(height, [&, width](Index y) {
        for (Index x = 0; x < width; ++x) {
            row_of<float>(out, x)[y] = row_of<float>(in, y)[x];
        }
    });
}

using Build = void (*)(Setup&, const Placement&, Index, Index);

std::string sized(const char* name, Index width, Index height) {
    return std::string(name) + " " + std::to_string(height) + "x" + std::to_string(width);
}

void compare_layouts(const char* name, Build build, Index width, Index height) {
    Contest contest("layouts", sized(name, width, height));
    if (!contest.is_wanted()) {
        return;
    }
    // An odd width is measured with padding, or the rows would fuse into one.
    const std::array<Placement, 5> placements{
        {{"dense"}, {"padded", 0, 16}, {"region", 0, width / 2 + 5, 37}, {"unaligned", 0, 0, 1}, {"odd width", 1, 2}}};
    std::deque<Setup> setups;
    for (const Placement& place : placements) {
        build(setups.emplace_back(), place, width + place.extra_width, height);
        setups.back().enter(contest, place.name,
                            static_cast<double>(width + place.extra_width) / static_cast<double>(width));
        contest.add_unchecked(std::string("copy, ") + place.name, setups.back().copy());
    }
    contest.run({{"dense", 1.25}});
}

void compare_sizes(const char* name, Build build, Index width, Index height) {
    Contest contest("scaling", sized(name, width, height));
    if (!contest.is_wanted()) {
        return;
    }
    Setup small;
    Setup large;
    build(small, {""}, width, height);
    build(large, {""}, 2 * width, 5 * height);
    small.enter(contest, "weft", 1);
    large.enter(contest, "weft x10", 10);
    contest.add_copy(small.traffic);
    contest.add_copy(large.traffic, "copy x10", 10);
    contest.run({}, 15);
}

} // namespace

void layout_contests() {
    compare_layouts("absdiff u8", absdiff, 256, 480);
    compare_layouts("absdiff u8", absdiff, 1920, 1080);
    compare_layouts("select f32", select, 64, 480);
    compare_layouts("select f32", select, 640, 480);
    compare_layouts("complex multiply", multiply, 32, 480);
    compare_layouts("complex multiply", multiply, 640, 480);
    compare_layouts("u8 HWC to CHW", split, 256, 256);
    compare_layouts("u8 HWC to CHW", split, 1920, 1080);
    compare_layouts("transpose f32", transpose, 1000, 1000);
    compare_sizes("absdiff u8", absdiff, 1920, 1080);
    compare_sizes("select f32", select, 640, 480);
    compare_sizes("complex multiply", multiply, 640, 480);
    compare_sizes("u8 HWC to CHW", split, 1920, 1080);
    compare_sizes("transpose f32", transpose, 1000, 1000);
}

} // namespace bench
