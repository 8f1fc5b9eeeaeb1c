#include "../../support/allocations.hpp"
#include "any_image.hpp"

#include <pthread.h>

// What a chain costs in work, stack and memory.
using namespace test;
using namespace weft;

namespace {

using enum ReductionOperation;
const Extents<3> frame{1, 1280, 720};
constexpr Index frame_size = Index{1280} * 720;

AnyImage blurred(const AnyImage& image) { return erased(gaussian_blur<3>(image)); }
AnyImage opened(const AnyImage& image, Index side) { return erased(morphology(image, Morphology::open, side, side)); }
AnyImage apart(const AnyImage& a, const AnyImage& b) { return erased(absdiff(a, b)); }

/// How many values of its input a chain computes.
Index work_of(const std::function<AnyImage(const AnyImage&)>& chain) {
    Random random(1);
    const Image input(random, frame);
    std::atomic<Index> count = 0;
    const Image output(chain(counted(erased(input.view), count)));
    return count;
}

template <int Depth>
auto filtered(const auto& image) {
    if constexpr (Depth == 0) {
        return image;
    } else if constexpr (Depth % 2 == 0) {
        return filtered<Depth - 1>(gaussian_blur<3>(image));
    } else {
        return filtered<Depth - 1>(dilate<7>(image));
    }
}

#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
constexpr std::size_t stack_scale = 1;
#else
// Without optimisation every register has a place of its own in the frame.
constexpr std::size_t stack_scale = 16;
#endif

/// Runs `body` on a thread with 128 KB of stack, and returns how much of that it wrote to.
std::size_t stack_used_by(std::function<void()> body) {
    const GuardedBytes stack(stack_scale * 128 * 1024, false);
    std::ranges::fill(stack.bytes(), std::byte{0xA5});
    const auto untouched = [&] {
        return std::ranges::find_if(stack.bytes(), [](std::byte one) { return one != std::byte{0xA5}; }) -
               stack.bytes().begin();
    };
    const std::byte* top = nullptr;
    std::function<void()> start = [&] {
        top = static_cast<const std::byte*>(__builtin_frame_address(0));
        body();
    };
    pthread_attr_t attributes;
    pthread_t thread{};
    REQUIRE(pthread_attr_init(&attributes) == 0);
    REQUIRE(pthread_attr_setstack(&attributes, stack.bytes().data(), stack.bytes().size()) == 0);
    const auto call = [](void* function) -> void* {
        (*static_cast<std::function<void()>*>(function))();
        return nullptr;
    };
    REQUIRE(pthread_create(&thread, &attributes, call, &start) == 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    return static_cast<std::size_t>(top - stack.bytes().data() - untouched()) / stack_scale;
}

} // namespace

TEST_CASE("halos, shared values and reductions are computed once") {
    CHECK(work_of([](const AnyImage& a) { return blurred(blurred(blurred(a))); }) == frame_size);
    CHECK(work_of([](const AnyImage& a) { return opened(opened(blurred(a), 151), 51); }) == frame_size);
    const auto details = [](AnyImage v) {
        for (int round = 0; round < 12; ++round) {
            v = apart(v, blurred(v));
        }
        return v;
    };
    CHECK(work_of(details) == frame_size);
    CHECK(work_of([](const AnyImage& a) {
              return apart(apart(a, erased(reduce<1, MAX>(a))), erased(reduce<2, MAX>(a)));
          }) == frame_size);
    CHECK(work_of([](const AnyImage& a) {
              return apart(erased(permute<0, 2, 1>(a)), erased(permute<0, 2, 1>(blurred(a))));
          }) == frame_size);
}

TEST_CASE("rows that nothing reads are not computed") {
    CHECK(work_of([](const AnyImage& a) { return erased(slice<2>(a, 0, 720, 8)); }) == frame_size / 8);
    CHECK(work_of([](const AnyImage& a) { return erased(crop(blurred(a), {0, 100, 100}, {1, 98, 48})); }) == 100 * 50);
    CHECK(work_of([](const AnyImage& a) { return erased(gather<2>(a, std::array{3, 400, 719})); }) == 3 * 1280);
    CHECK(work_of([](const AnyImage& a) { return erased(slice<2>(blurred(a), 1, 720, 20)); }) == 3 * frame_size / 20);
}

TEST_CASE("equal operands merge, and `share` merges those that cannot be compared") {
    Random random(2);
    const Image input(random, frame);
    const Image output(frame);
    Index computed = 0;
    const auto count = [&computed]<std::size_t N>(const Batch<std::uint8_t, N>& values) {
        computed += Index{N};
        return values;
    };
    const auto comparable = elementwise(count, input.view);
    REQUIRE(assign(output.view, absdiff(comparable, gaussian_blur<3>(comparable))));
    CHECK(10 * std::exchange(computed, 0) <= 11 * frame_size);

    const auto shared = share(
        elementwise([count, owned = std::vector<int>(1)](const auto& values) { return count(values); }, input.view));
    REQUIRE(assign(output.view, absdiff(dilate<7>(shared), gaussian_blur<3>(shared))));
    CHECK(10 * computed <= 11 * frame_size);
}

TEST_CASE("a chain of 32 filters runs on a 128 KB thread, in at most 64 KB of stack") {
    Random random(3);
    const Image input(random, {3, 301, 203});
    const Image output(input.view.extents());
    const auto chain = filtered<32>(input.view);
    Status status;
    CHECK(stack_used_by([&] { status = assign(output.view, chain); }) <= 64 * 1024);
    REQUIRE(status);

    auto expected = std::make_unique<Image>(erased(input.view));
    for (int round = 0; round < 16; ++round) {
        expected = std::make_unique<Image>(erased(dilate<7>(Image(blurred(erased(expected->view))).view)));
    }
    CHECK(output.bytes == expected->bytes);
}

TEST_CASE("no engine takes more than 64 KB of stack, on any layout") {
    for_seeds(12, [](Random& random) {
        const Indices extents{random.pick<Index>({3, 4, 256}), 256, 64};
        const Array input(random, extents, kind_of<std::uint8_t>, Layouts::any);
        const Array output(random, extents, kind_of<std::uint8_t>, Layouts::any);
        const auto a = input.view<std::uint8_t, 3>();
        const auto turned =
            permute<1, 0, 2>(pad(permute<1, 0, 2>(opening<15, 15, DataLayout::NHWC>(a)), {{0, 0}, {0, 0}, {0, 0}}));
        const auto chain =
            absdiff(turned, a) + reduce<1, MEAN_SUM>(a) + reduce<0, MAX>(a) + cast<std::uint8_t>(integral(a));
        Status status;
        CHECK(stack_used_by([&] { status = assign(output.view<std::uint8_t, 3>(), chain); }) <= 64 * 1024);
        REQUIRE(status);
    });
}

TEST_CASE("transposes that stage their rows or fetch ahead stay within 64 KB of stack too") {
    for (const Index side : {1024, 4096}) {
        const std::vector<std::uint8_t> input(static_cast<std::size_t>(side * side));
        std::vector<std::uint8_t> output(2 * input.size());
        const auto turned = transpose(View<const std::uint8_t, 2>(input.data(), {side, side}));
        const auto check = [&](const auto& expression, Index width, Index height) {
            Status status;
            CHECK(stack_used_by([&] {
                      status = assign(View<std::uint8_t, 2>(output.data(), {width, height}), expression);
                  }) <= 64 * 1024);
            CHECK(status);
        };
        check(pad(turned, {{1, 1}, {1, 1}}, PaddingMode::REFLECT), side + 2, side + 2);
        check(concatenate<1>(turned, turned), side, 2 * side);
        check(gaussian_blur<5>(turned + 1), side, side);
    }
}

TEST_CASE("scratch is kept between calls, can be the caller's, and fails with nothing written") {
    Random random(4);
    const Image input(random, frame);
    const AnyImage chain = opened(blurred(erased(input.view)), 9);
    const Image expected(chain);
    const Image output(frame);
    const auto run = [&](auto... options) { return assign(output.view, chain, options...); };
    CHECK(allocations_in(run) == 0);
    REQUIRE(assign(output.view, 0));
    const auto is_untouched = [&] { return count_nonzero(output.view).value == 0; };

    const Reduced<std::size_t> measured = scratch_size(output.view, chain);
    const std::size_t size = measured.value;
    REQUIRE(measured.status);
    CHECK(size < frame_size / 2);
    CHECK(is_untouched());
    // A new thread has no scratch yet.
    std::jthread([&] {
        Status failed;
        CHECK(!runs_out_of_memory(0, [&] { failed = run(); }));
        CHECK(mentions(failed.error_description(), "assign: there is no memory for", "scratch"));
        CHECK(mentions(run(Scratch{GuardedBytes(size / 2, true).bytes()}).error_description(),
                       "assign: the scratch has", "scratch_size"));
        CHECK(is_untouched());

        const GuardedBytes memory(size, true);
        CHECK(allocations_in([&] { failed = run(Scratch{memory.bytes()}); }) == 0);
        CHECK(failed);
    }).join();
    CHECK(output.bytes == expected.bytes);
}

TEST_CASE("only element-wise operations and reductions may read the output") {
    Random random(5);
    const Image image(random, {1, 40, 30});
    const std::vector<std::uint8_t> before = image.bytes;
    const AnyImage same = erased(image.view);
    CHECK(mentions(assign(image.view, blurred(same)).error_description(), "overlaps the output"));
    CHECK(
        mentions(assign(image.view, apart(same, erased(reverse<2>(same)))).error_description(), "overlaps the output"));
    CHECK(image.bytes == before);
    CHECK(assign(image.view, erased(reduce<0, MAX>(image.view))).error_description() == "");
    CHECK(image.bytes == before);
}

TEST_CASE("the size of scratch holds for any indices, and is known for a whole-image reduction") {
    Random random(6);
    const Image input(random, frame);
    const Image output({1, 1280, 8});
    std::vector<int> rows{0, 1, 2, 3, 4, 5, 6, 7};
    const auto chain = gather<2>(blurred(erased(input.view)), rows);
    const GuardedBytes memory(scratch_size(output.view, chain).value, true);
    rows = {719, 0, 400, 3, 650, 5, 100, 7};
    CHECK(assign(output.view, chain, Scratch{memory.bytes()}).error_description() == "");
    CHECK(output.bytes == Image(erased(chain)).bytes);

    std::size_t size = 0;
    REQUIRE(sum(chain, ScratchSize{size}).status);
    CHECK(sum(chain, Scratch{GuardedBytes(size, true).bytes()}).value == sum(output.view).value);
}
