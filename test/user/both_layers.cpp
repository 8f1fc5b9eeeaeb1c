#include <weft/runtime.hpp>
#include <weft/weft.hpp>

#include <iostream>

int main() try {
    std::array<std::uint8_t, 6> pixels{1, 2, 3, 4, 5, 6};
    weft::Tensor in;
    weft::Tensor out;
    in.allocator()->init(weft::TensorInfo(weft::TensorShape(3, 2), 1, weft::DataType::U8));
    weft::PermuteKernel permute;
    permute.configure(&in, &out, weft::PermutationVector(1, 0));
    in.allocator()->import_memory(pixels.data());
    out.allocator()->allocate();
    weft::Scheduler::get().schedule(&permute, weft::Window::DimY);

    const weft::View<const std::uint8_t, 2> planes(out.buffer(), {2, 3});
    const weft::View<std::uint8_t, 2> result(pixels.data(), {2, 3});
    weft::assign(result, weft::absdiff(planes, 3), weft::Scheduler::get()).throw_if_error();
    return pixels == std::array<std::uint8_t, 6>{2, 1, 1, 2, 0, 3} ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
