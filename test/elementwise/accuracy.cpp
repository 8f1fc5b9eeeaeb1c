#include "../support/tensors.hpp"

#include <cstdio>
#include <numbers>

// The error of the transcendental functions over all floats. WEFT_TEST_SAMPLES=n takes n samples and prints the worst.
using namespace test;
using namespace weft;
using enum ActivationLayerInfo::ActivationFunction;

namespace {

const char* const samples_wanted = std::getenv("WEFT_TEST_SAMPLES");
const std::uint64_t samples = from_environment("WEFT_TEST_SAMPLES", 100000);

/// Infinite unless zeros, infinities and NaN are exactly right.
double error_in_ulp(float actual, double exact) {
    const auto nearest = static_cast<float>(exact);
    if (std::isnan(exact) || std::isnan(actual)) {
        return std::isnan(exact) && std::isnan(actual) ? 0 : INFINITY;
    }
    if (exact == 0 || std::isinf(exact) || std::isinf(nearest) || std::signbit(actual) != std::signbit(exact)) {
        return std::bit_cast<std::uint32_t>(actual) == std::bit_cast<std::uint32_t>(nearest) ? 0 : INFINITY;
    }
    return std::abs(actual - exact) / std::ldexp(1.0, std::max(std::ilogb(exact), -126) - 23);
}

/// Edge values; bit patterns evenly spread; as many between -110 and 110; and the floats nearest to quarter turns.
std::vector<float> spread_floats() {
    std::vector<float> values = edge_values<float>();
    values.insert(values.end(),
                  {88.7228F, 88.7229F, -87.3F, -103.9F, -104.0F, 12.0F, 1e4F, 131072.0F, 0x1.f37c8ap+95F});
    for (std::uint64_t i = 0; i < samples / 2; ++i) {
        values.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(i * 0x9E3779B1U)));
        values.push_back(
            static_cast<float>(110 * std::pow(4.0 * static_cast<double>(i) / static_cast<double>(samples) - 1, 3)));
    }
    for (std::uint64_t turn = 0; turn < samples / 16; ++turn) {
        values.push_back(static_cast<float>(static_cast<double>(turn) * std::numbers::pi / 2));
    }
    return values;
}

template <class Kernel, class... Arguments>
std::vector<float> results_of(const std::vector<std::vector<float>>& inputs, const Arguments&... options) {
    const Tensor first = tensor_of({inputs[0].size()}, inputs[0]);
    const Tensor last = tensor_of({inputs[0].size()}, inputs.back());
    Tensor output;
    Function<Kernel> function;
    if constexpr (requires { function.configure(&first, &last, &output); }) {
        function.configure(&first, &last, &output);
    } else {
        function.configure(&first, &output, options...);
    }
    output.allocator()->allocate();
    function.run();
    return values_of<float>(output);
}

void check_bound(const char* name, std::size_t count, const std::function<double(std::size_t)>& error_at,
                 const std::vector<float>& x, double bound = 4) {
    std::size_t worst = 0;
    double largest = 0;
    for (std::size_t i = 0; i < count; ++i) {
        if (const double error = error_at(i); error > largest) {
            largest = error;
            worst = i;
        }
    }
    if (samples_wanted != nullptr) {
        std::printf("%s: %.2f ULP, at %.9g\n", name, largest, x[worst]);
    }
    INFO(name, " at ", x[worst]);
    CHECK(largest <= bound);
}

template <class Kernel, int Bound = 4, int Least = INT32_MIN, class... Options>
void check_unary(const char* name, double (*exact)(double), const Options&... options) {
    static const std::vector<float> x = spread_floats();
    const std::vector<float> y = results_of<Kernel>({x}, options...);
    const auto error_at = [&](std::size_t i) {
        return Least != INT32_MIN && x[i] < Least ? 0 : error_in_ulp(y[i], exact(x[i]));
    };
    check_bound(name, x.size(), error_at, x, Bound);
}

/// Every pair of edge values, then random pairs.
std::vector<std::vector<float>> pairs(const std::function<std::array<float, 2>(Random&)>& draw) {
    std::vector<std::vector<float>> inputs(2);
    std::vector<float> edges = edge_values<float>();
    edges.insert(edges.end(), {2, -2, 3, -3});
    Random random(5);
    for (std::size_t i = 0; i < edges.size() * edges.size() + samples; ++i) {
        const auto [a, b] = i < edges.size() * edges.size()
                                ? std::array{edges[i / edges.size()], edges[i % edges.size()]}
                                : draw(random);
        inputs[0].push_back(a);
        inputs[1].push_back(b);
    }
    return inputs;
}

float any_float(Random& random) { return std::bit_cast<float>(static_cast<std::uint32_t>(random.bits())); }
float up_to(Random& random, double limit) {
    return static_cast<float>(static_cast<double>(random.between(-1000000000, 1000000000)) * 1e-9 * limit);
}

} // namespace

TEST_CASE("functions of one float are within 4 ULP") {
    check_unary<RsqrtKernel>("rsqrt", [](double x) { return 1 / std::sqrt(x); });
    check_unary<ExpKernel>("exp", std::exp);
    check_unary<LogKernel>("log", std::log);
    check_unary<Log2Kernel>("log2", std::log2);
    check_unary<Log10Kernel>("log10", std::log10);
    check_unary<ErfKernel>("erf", std::erf);
    check_unary<ActivationKernel, 4, -87>(
        "silu", [](double x) { return x / (1 + std::exp(-x)); }, ActivationLayerInfo(SILU));
    check_unary<SinKernel>("sin", std::sin);
    check_unary<CosKernel>("cos", std::cos);
    check_unary<ActivationKernel>(
        "logistic", [](double x) { return 1 / (1 + std::exp(-std::max(x, -700.0))); }, ActivationLayerInfo(LOGISTIC));
    check_unary<ActivationKernel>("tanh", std::tanh, ActivationLayerInfo(TANH, 1, 1));
    check_unary<ActivationKernel>(
        "soft_relu", [](double x) { return x > 12 ? x : std::log1p(std::exp(x)); }, ActivationLayerInfo(SOFT_RELU));
    check_unary<ActivationKernel>(
        "elu", [](double x) { return x < 0 ? std::expm1(x) : x; }, ActivationLayerInfo(ELU, 1));
}

TEST_CASE("GELU is within 8 ULP") {
    check_unary<ActivationKernel, 8>(
        "gelu", [](double x) { return std::max(x, -1e3) * std::erfc(-x / std::numbers::sqrt2) / 2; },
        ActivationLayerInfo(GELU));
}

TEST_CASE("sine and cosine reach 1 and never pass it") {
    std::vector<float> x;
    for (int step = -20000; step <= 20000; ++step) {
        x.push_back(std::numbers::pi_v<float> / 2 + static_cast<float>(step) * 0x1p-23F);
        x.push_back(static_cast<float>(step) * 0x1p-24F);
    }
    CHECK(std::ranges::max(results_of<SinKernel>({x})) == 1);
    CHECK(std::ranges::max(results_of<CosKernel>({x})) == 1);
    CHECK(results_of<CosKernel>({{0.0F, -0.0F}}) == std::vector{1.0F, 1.0F});
    CHECK(results_of<ExpKernel>({{0.0F, -0.0F}}) == std::vector{1.0F, 1.0F});
}

TEST_CASE("atan2 is within 4 ULP") {
    const auto in = pairs([](Random& random) {
        return random.one_in(4) ? std::array{any_float(random), any_float(random)}
                                : std::array{up_to(random, 3), up_to(random, 3)};
    });
    const std::vector<float> out = results_of<Atan2Kernel>(in);
    check_bound(
        "atan2", out.size(),
        [&](std::size_t i) { return error_in_ulp(out[i], std::atan2(double{in[0][i]}, double{in[1][i]})); }, in[0]);
}

TEST_CASE("a power is within 4 + 2 |exponent| ULP") {
    const auto in = pairs([](Random& random) {
        const float exponent = up_to(random, random.pick<double>({1, 4, 30, 300}));
        return std::array{random.one_in(3) ? any_float(random) : up_to(random, 3),
                          random.one_in(4) ? std::round(exponent) : exponent};
    });
    const std::vector<float> out = results_of<PowerKernel>(in);
    const auto error_at = [&](std::size_t i) {
        const double error = error_in_ulp(out[i], std::pow(double{in[0][i]}, double{in[1][i]}));
        return error == 0 || std::isinf(error) ? error : error - 2 * std::abs(in[1][i]);
    };
    check_bound("pow, less 2 |exponent|", out.size(), error_at, in[0]);
}
