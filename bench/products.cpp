#include "entrants.hpp"
#include "image.hpp"
#include "onednn.hpp"

#include <weft/network.hpp>

#ifdef WITH_OPENBLAS
#include <cblas.h>
#endif

// Matrix products, M by N by K. B is read on each run, unless the name says that it is constant.
namespace bench {
namespace {

constexpr Group matrix_products{"products"};

struct ProductSize {
    int m;
    int n;
    int k;

    std::string name(const std::string& kind) const {
        return kind + " " + std::to_string(m) + "x" + std::to_string(n) + "x" + std::to_string(k);
    }
};

template <class A, class B, class Sum>
struct Product {
    explicit Product(ProductSize size, bool transposes_b = false)
        : a(size.k, size.m), b(transposes_b ? size.k : size.n, transposes_b ? size.n : size.k), out(size.n, size.m) {}

    Index traffic() const {
        return std::ssize(a.buffer.bytes()) + std::ssize(b.buffer.bytes()) + std::ssize(out.buffer.bytes());
    }

    Image<A> a;
    Image<B> b;
    Image<Sum> out;
};

enum class Weights { plain, transposed, constant };

void float_product(ProductSize size, Weights weights = Weights::plain) {
    const std::string name =
        size.name(std::array{"f32", "f32 by a transpose", "f32 by a constant"}[static_cast<std::size_t>(weights)]);
    if (!Contest(matrix_products.group, name).is_wanted()) {
        return;
    }
    const bool transposes = weights == Weights::transposed;
    Product<float, float, float> job(size, transposes);
    job.b.tensor.info()->set_are_values_constant(weights == Weights::constant);
    const auto second = transposes ? weft::transpose(job.b.view) : job.b.view;
    [[maybe_unused]] const int pitch = transposes ? size.k : size.n;
    Peer blas;
#ifdef WITH_OPENBLAS
    blas = {"OpenBLAS", [&] {
                cblas_sgemm(CblasRowMajor, CblasNoTrans, transposes ? CblasTrans : CblasNoTrans, size.m, size.n, size.k,
                            1, job.a.view.data(), size.k, job.b.view.data(), pitch, 0, job.out.view.data(), size.n);
            }};
#endif
    Peer eigen;
#ifdef WITH_EIGEN
    // Eigen's matrices are column by column, so these are the transposes.
    const auto map = [](const Image<float>& matrix) {
        return Eigen::Map<Eigen::MatrixXf>(matrix.view.data(), matrix.view.extent(0), matrix.view.extent(1));
    };
    eigen = transposes ? Peer{"Eigen", [&] { map(job.out).noalias() = map(job.b).transpose() * map(job.a); }}
                       : Peer{"Eigen", [&] { map(job.out).noalias() = map(job.b) * map(job.a); }};
#endif
    matrix_products(
        name, job.out.buffer, job.traffic(), {"best peer", 1 / 0.95},
        kernel<weft::MatMulKernel>(&job.a.tensor, &job.b.tensor, nullptr, &job.out.tensor,
                                   weft::MatMulInfo{.transpose_b = transposes}),
        {weights == Weights::constant ? typed(job.out.view, weft::matmul(job.a.view, weft::pack_matrix(second)))
                                      : typed(job.out.view, weft::matmul(job.a.view, second)),
         blas, eigen,
         ONEDNN(Peer{"oneDNN",
                     [&] {
                         dnnl::sgemm('N', transposes ? 'T' : 'N', size.m, size.n, size.k, 1, job.a.view.data(), size.k,
                                     job.b.view.data(), pitch, 0, job.out.view.data(), size.n);
                     }})},
        {.absolute = 1e-3});
}

void byte_product(ProductSize size, Weights weights = Weights::plain) {
    const std::string name = size.name(weights == Weights::constant ? "u8 by a constant s8" : "u8 by s8");
    if (!Contest(matrix_products.group, name).is_wanted()) {
        return;
    }
    Product<std::uint8_t, std::int8_t, std::int32_t> job(size);
    job.b.tensor.info()->set_are_values_constant(weights == Weights::constant);
    // Without dot products, oneDNN's pairs of products saturate unless the weights have 7 bits.
    weft::assign(job.b.view, job.b.view >> 1).throw_if_error();
    [[maybe_unused]] const std::int32_t no_offset = 0;
    matrix_products(
        name, job.out.buffer, job.traffic(), {"oneDNN", 1 / 0.9},
        kernel<weft::MatMulKernel>(&job.a.tensor, &job.b.tensor, nullptr, &job.out.tensor),
        {weights == Weights::constant ? typed(job.out.view, weft::matmul(job.a.view, weft::pack_matrix(job.b.view)))
                                      : typed(job.out.view, weft::matmul(job.a.view, job.b.view)),
         ONEDNN(Peer{"oneDNN", [&] {
                         dnnl::gemm_u8s8s32('N', 'N', 'F', size.m, size.n, size.k, 1, job.a.view.data(), size.k, 0,
                                            job.b.view.data(), size.n, 0, 0, job.out.view.data(), size.n, &no_offset);
                     }})});
}

void on_two_threads(ProductSize size) {
    Contest contest("threads", size.name("two threads, product f32"));
    if (!contest.is_wanted()) {
        return;
    }
    Product<float, float, float> job(size);
    weft::MatMulKernel product;
    product.configure(&job.a.tensor, &job.b.tensor, nullptr, &job.out.tensor);
    weft::CPPScheduler two(2);
    contest.expect(job.out.buffer.bytes(), run_of(product));
    contest.add("caller", run_of(product));
    contest.add("scheduled", [&] { two.schedule(&product, weft::Window::DimY); });
    contest.run({{"caller", 1 / 1.8}}, 12);
}

/// A bias, an activation and a residual: in the product's pass, and in one of their own.
void fused_ending(ProductSize size) {
    Contest contest("stages", size.name("product with bias, hard swish and residual,"));
    if (!contest.is_wanted()) {
        return;
    }
    const Product<float, float, float> job(size);
    const Image<float> bias(size.n, 1);
    const Image<float> residual(size.n, size.m);
    const Image<float> sums(size.n, size.m);
    const auto product = weft::matmul(job.a.view, weft::pack_matrix(job.b.view));
    const auto ended = [&](const auto& value) { return weft::hard_swish(value + bias.view) + residual.view; };
    const auto steps = [&] {
        weft::assign(sums.view, product).throw_if_error();
        weft::assign(job.out.view, ended(sums.view)).throw_if_error();
    };
    contest.expect(job.out.buffer.bytes(), steps);
    contest.add("steps", steps);
    contest.add("typed", typed(job.out.view, ended(product)).second);
    contest.run({{"steps", 1.05}}, 12);
}

} // namespace

void product_contests() {
    constexpr std::array<ProductSize, 8> sizes{{{64, 64, 64},
                                                {256, 256, 256},
                                                {1024, 1024, 1024},
                                                {3136, 64, 64},
                                                {196, 512, 256},
                                                {1, 1000, 1024},
                                                {255, 257, 253},
                                                {49, 1001, 2050}}};
    for (const ProductSize& size : sizes) {
        float_product(size);
    }
    float_product({196, 512, 256}, Weights::transposed);
    float_product({1, 1000, 1024}, Weights::transposed);
    float_product({1, 1000, 1024}, Weights::constant);
    float_product({1000, 1, 1024});
    for (const ProductSize& size : sizes) {
        byte_product(size);
    }
    byte_product({1, 1000, 1024}, Weights::constant);
    on_two_threads({1024, 1024, 1024});
    fused_ending({12544, 64, 32});
    fused_ending({784, 512, 512});
}

} // namespace bench
