// More than 2^31 elements, and strides beyond 4 GB. Only the pages that are written take memory: a little over 2 GB.
#include "support/tensors.hpp"

#include <weft/weft.hpp>

#include <sys/mman.h>

using namespace test;
using namespace weft;
using std::uint8_t;

namespace {

/// An image of zeros.
template <class T>
class Sparse {
public:
    Sparse(Index width, Index height, Index pitch)
        : bytes_(static_cast<std::size_t>(pitch * (height - 1)) + static_cast<std::size_t>(width) * sizeof(T)),
          first_(mmap(nullptr, bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)),
          view_(static_cast<T*>(first_), {width, height}, ByteStrides{sizeof(T), pitch}) {
        REQUIRE(first_ != MAP_FAILED);
        tensor_ = tensor_of(view_);
    }
    Sparse(Index width, Index height) : Sparse(width, height, width * Index{sizeof(T)}) {}
    Sparse(const Sparse&) = delete;
    Sparse& operator=(const Sparse&) = delete;
    ~Sparse() { munmap(first_, bytes_); }

    T& operator()(Index x, Index y = 0) const { return view_(x, y); }
    const View<T, 2>& view() const { return view_; }
    Tensor* tensor() { return &tensor_; }

private:
    std::size_t bytes_;
    void* first_;
    View<T, 2> view_;
    Tensor tensor_;
};

template <class Kernel, class... Arguments>
void run(const Arguments&... arguments) {
    Function<Kernel> function;
    function.configure(arguments...);
    function.run();
}

/// Only the last 100 by 100 of the output.
template <class Kernel, class... Arguments>
void run_far_corner(const Arguments&... arguments) {
    Kernel kernel;
    kernel.configure(arguments...);
    Window corner = kernel.window();
    for (const std::size_t axis : {Window::DimX, Window::DimY}) {
        corner.set(axis, {std::max<Index>(corner[axis].end() - 100, 0), corner[axis].end()});
    }
    kernel.run(corner, {});
}

} // namespace

TEST_CASE("a row of more than 2^31 elements") {
    const Index length = (Index{1} << 31) + 77;
    Sparse<uint8_t> input(length, 1);
    Sparse<uint8_t> output(length, 1);
    input(0) = 1;
    input(length - 1) = 5;

    run<BitwiseNotKernel>(input.tensor(), output.tensor());
    CHECK(output(length - 1) == 250);
    std::int64_t total = 0;
    run<SumKernel>(output.tensor(), &total);
    CHECK(total == 255 * length - 6);
    CHECK(std::cmp_equal(count_nonzero(output.view()).value, length));

    REQUIRE(assign(output.view(), reverse<0>(input.view())));
    CHECK((output(0) == 5 && output(length - 1) == 1));
    CHECK(sum(output.view()).value == 6);
    Index place = 0;
    REQUIRE(locate(input.view(), 5, [&](const std::array<Index, 2>& at) { place = at[0]; }));
    CHECK(place == length - 1);

    run_far_corner<DilateKernel>(input.tensor(), output.tensor(), BorderMode::REPLICATE);
    CHECK((output(length - 3) == 0 && output(length - 2) == 5));

    const TensorInfo indices;
    CHECK(mentions(ArgMinMaxKernel::validate(input.tensor()->info(), 0, &indices, ReductionOperation::ARG_IDX_MAX)
                       .error_description(),
                   "2147483725"));
}

TEST_CASE("an image of more than 2^32 pixels") {
    const Index side = 66000;
    const Index last = side - 1;
    Sparse<uint8_t> input(side, side);
    Sparse<uint8_t> output(side, side);
    input(last - 9, last) = 160;

    run_far_corner<TransposeKernel>(input.tensor(), output.tensor());
    CHECK((output(last, last - 9) == 160 && output(last - 9, last) == 0));
    run_far_corner<Gaussian3x3Kernel>(input.tensor(), output.tensor(), BorderMode::CONSTANT);
    CHECK((output(last - 9, last) == 40 && output(last - 8, last - 1) == 10));
    Sparse<uint8_t> padded(side + 3, side + 2);
    run_far_corner<PadKernel>(input.tensor(), padded.tensor(), PaddingList{{3, 0}, {0, 2}}, PixelValue(uint8_t{9}));
    CHECK((padded(last - 6, last) == 160 && padded(last, side + 1) == 9));
    Sparse<uint8_t> peaks(side, 1);
    run_far_corner<ReductionKernel>(input.tensor(), peaks.tensor(), 1U, ReductionOperation::MAX);
    CHECK((peaks(last - 9) == 160 && peaks(last) == 0));
}

TEST_CASE("rows that are more than 4 GB apart") {
    const Index pitch = (Index{5} << 30) + 64;
    const Index side = 40;
    Sparse<uint8_t> input(side, side, pitch);
    Sparse<uint8_t> output(side, side, pitch);
    const auto value = [](Index x, Index y) { return static_cast<uint8_t>(x + 5 * y); };
    Box({side, side}).for_each([&](const Indices& at) { input(at[0], at[1]) = value(at[0], at[1]); });
    const auto holds = [&](const auto& image, const auto& expected) {
        bool right = true;
        Box({side, side}).for_each([&](const Indices& at) {
            right = right && std::cmp_equal(image(at[0], at[1]), expected(at[0], at[1]));
        });
        return right;
    };

    run<BitwiseNotKernel>(input.tensor(), output.tensor());
    CHECK(holds(output, [&](Index x, Index y) { return 255 - value(x, y); }));
    run<TransposeKernel>(input.tensor(), output.tensor());
    CHECK(holds(output, [&](Index x, Index y) { return value(y, x); }));
    run<TurnKernel>(input.tensor(), output.tensor(), Turn::half);
    CHECK(holds(output, [&](Index x, Index y) { return value(side - 1 - x, side - 1 - y); }));
    run<ErodeKernel>(input.tensor(), output.tensor(), BorderMode::REPLICATE);
    CHECK(holds(output, [&](Index x, Index y) { return value(std::max<Index>(x - 1, 0), std::max<Index>(y - 1, 0)); }));
    REQUIRE(assign(output.view(), absdiff(transpose(input.view()), input.view())));
    CHECK(holds(output, [&](Index x, Index y) { return 4 * std::abs(x - y); }));
    Sparse<std::uint32_t> sums(side, side, pitch);
    run<IntegralImageKernel>(input.tensor(), sums.tensor());
    CHECK(holds(sums, [](Index x, Index y) { return (x + 1) * (y + 1) * (x + 5 * y) / 2; }));
    Sparse<std::int32_t> rows(1, side, pitch);
    run<ReductionKernel>(input.tensor(), rows.tensor(), 0U, ReductionOperation::SUM);
    CHECK(rows(0, side - 1) == side * (side - 1) / 2 + 5 * side * (side - 1));

    // Axes of 2 and 3 take the engine's byte lookups, whose offsets are small.
    const View<const uint8_t, 3> tiny(&input(0), {2, 3, 20}, ByteStrides{pitch, 2 * pitch, 1});
    std::array<uint8_t, 120> dense{};
    REQUIRE(assign(View<uint8_t, 3>(dense.data(), {2, 3, 20}), tiny));
    CHECK((dense[1] == value(0, 1) && dense[119] == value(19, 5)));
}

TEST_CASE("a range of more than 2^31 floats") {
    const Index length = Index{3} << 30;
    Sparse<float> output(length, 1);
    run_far_corner<RangeKernel>(output.tensor(), 0.0F, 0x3p30F, 1.0F);
    CHECK(output(length - 1) == 0x3p30F);
}
