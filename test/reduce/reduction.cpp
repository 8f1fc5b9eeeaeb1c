#include "../property/trial.hpp"
#include "../support/reference.hpp"
#include "../support/tensors.hpp"
#include "../support/values.hpp"

using namespace test;
using namespace weft;
using enum DataType;
using enum ReductionOperation;

namespace {

constexpr float scale = 0.5F;
constexpr int zero = 3;

/// A sum or product of integers, saturated to S32. It is exact wherever it matters.
double saturated(ReductionOperation operation, const std::vector<double>& line) {
    double total = operation == PROD ? 1 : 0;
    for (const double value : line) {
        total =
            operation == PROD ? std::clamp(total * value, -1e18, 1e18) : total + value * (operation == SUM ? 1 : value);
    }
    return std::clamp<double>(total, INT32_MIN, INT32_MAX);
}

void store_wide_sum(ReductionOperation operation, const std::vector<double>& line, std::byte* element) {
    reference::Exact total = 0;
    for (const double value : line) {
        total += reference::Exact{static_cast<Index>(value)} * (operation == SUM ? 1 : static_cast<Index>(value));
    }
    const auto sum = static_cast<Index>(std::min<reference::Exact>(total, INT64_MAX));
    std::memcpy(element, &sum, sizeof(sum));
}

double reduced(ReductionOperation operation, DataType type, const std::vector<double>& line) {
    const auto count = static_cast<double>(line.size());
    const double sum = std::accumulate(line.begin(), line.end(), 0.0);
    const bool is_quantized = is_data_type_quantized(type);
    const double product = std::accumulate(line.begin(), line.end(), 1.0, [&](double all, double value) {
        return all * (is_quantized ? (value - zero) * scale : value);
    });
    switch (operation) {
    case ARG_IDX_MAX: return static_cast<double>(std::ranges::max_element(line) - line.begin());
    case ARG_IDX_MIN: return static_cast<double>(std::ranges::min_element(line) - line.begin());
    case MIN: return std::ranges::min(line);
    case MAX: return std::ranges::max(line);
    case MEAN_SUM:
        if (is_quantized) {
            return std::round(sum / count - zero) + zero;
        }
        return is_float(type) ? static_cast<float>(sum / count) : std::trunc(sum / count);
    default: break;
    }
    if (is_quantized) {
        return std::clamp(operation == SUM ? sum - (count - 1) * zero : std::round(product / scale) + zero,
                          lowest(type), highest(type));
    }
    const std::array of_floats{product, std::inner_product(line.begin(), line.end(), line.begin(), 0.0), sum};
    return is_float(type) ? of_floats[static_cast<std::size_t>(operation) - static_cast<std::size_t>(PROD)]
                          : saturated(operation, line);
}

/// Values whose float sums and products are exact in any order.
double draw(Random& random, ReductionOperation operation, DataType type) {
    if (operation == PROD && (is_float(type) || is_data_type_quantized(type))) {
        const double factor = random.one_in(300) ? 2 : random.pick<double>({1, 1, -1});
        return is_float(type) ? factor : factor / scale + zero;
    }
    if (is_float(type)) {
        return static_cast<double>(random.between(-40, 40));
    }
    const auto value = random.between(static_cast<Index>(lowest(type)), static_cast<Index>(highest(type)));
    // Most products and sums of squares should stay within S32.
    const bool is_small = (operation == PROD || (operation == SUM_SQUARE && highest(type) > 255)) && !random.one_in(40);
    return static_cast<double>(is_small ? (value % 2) | (operation == PROD && random.one_in(200) ? 0 : 1) : value);
}

DataType result_type(DataType type, ReductionOperation operation) {
    const bool widens = !is_float(type) && !is_data_type_quantized(type) && operation >= PROD && operation <= SUM;
    return operation <= ARG_IDX_MIN || widens ? S32 : type;
}

std::vector<double> line_from(const Array& input, DataType type, Indices at, std::size_t axis, Index length) {
    std::vector<double> line(static_cast<std::size_t>(length));
    for (double& value : line) {
        value = load(type, input.address_of(at));
        ++at[axis];
    }
    return line;
}

void check_reduction(std::uint64_t seed, DataType type, ReductionOperation operation) {
    CAPTURE(seed);
    Random random(seed);
    Indices extents = seed % 16 == 0 ? Indices{4200, 2, 1} : random.shape(3, 3000);
    auto axis = static_cast<std::size_t>(seed % 16 == 0 ? 0 : random.between(0, 2));
    if (seed % 4 == 1) {
        // A few results side by side.
        extents = {random.between(1, 9), random.between(120, 1500), random.between(1, 2)};
        axis = 1;
    }
    const Layouts layouts = random.one_in(2) ? Layouts::dense : Layouts::forward;
    ArrayTensor input(random, extents, type, 1, layouts);
    input.info()->set_quantization_info({scale, zero});
    Box(extents).for_each([&](const Indices& at) { store(type, draw(random, operation, type), input.address_of(at)); });
    const DataType result = result_type(type, operation);
    Indices kept = extents;
    kept[axis] = 1;
    ArrayTensor output(random, kept, result, 1, layouts);
    output.info()->set_quantization_info({scale, zero});
    const Box box = Box::random_part(random, kept);
    const Expectation expectation(output, box, [&](const Indices& at, std::byte* element) {
        store(result, reduced(operation, type, line_from(input, type, at, axis, extents[axis])), element);
    });
    run_kernel<ReductionKernel>(random, box, output, std::tie(input), static_cast<unsigned>(axis), operation);
    REQUIRE(expectation.is_met());
}

property::Trial draw_reduction(Random& random, int kernel) {
    const auto operation = kernel == 2 ? MEAN_SUM : property::any_of<ReductionOperation>(random, kernel == 0 ? 8 : 3);
    const DataType type = property::type_among(random, number_types({QASYMM8, QASYMM8_SIGNED}));
    const Indices extents = random.shape(MAX_DIMS, random.one_in(30) ? 3000 : 300);
    const std::size_t axis = random.bits() % (MAX_DIMS + 1);
    const bool keeps = kernel != 1 && random.one_in(2);
    Indices kept = extents;
    if (axis < MAX_DIMS) {
        kept.erase(kept.begin() + static_cast<Index>(axis));
        kept.insert(keeps ? kept.begin() + static_cast<Index>(axis) : kept.end(), 1);
    }
    const auto described = [](const Indices& lengths, DataType element) {
        return TensorInfo(shape_of(lengths), 1, element,
                          is_data_type_quantized(element) ? QuantizationInfo(scale, zero) : QuantizationInfo());
    };
    const DataType result =
        property::type_among(random, {result_type(type, operation), result_type(type, operation), S64});
    const std::array calls{call<ReductionKernel>(In{}, Out{}, static_cast<unsigned>(axis), operation, keeps),
                           call<ArgMinMaxKernel>(In{}, static_cast<int>(axis), Out{}, operation),
                           call<ReduceMeanKernel>(In{}, Coordinates(axis), keeps, Out{})};
    property::Trial trial(
        {calls[static_cast<std::size_t>(kernel)], {described(extents, type)}, described(kept, result), nullptr});
    trial.draw_value = [operation](Random& dice, DataType element) { return draw(dice, operation, element); };
    if (axis < MAX_DIMS) {
        trial.reference = [=](const scenario::Tensors& inputs, Indices at, std::byte* element) {
            if (!keeps) {
                at.insert(at.begin() + static_cast<Index>(axis), 0);
            }
            const std::vector line = line_from(inputs[0]->array(), type, at, axis, extents[axis]);
            result == S64 ? store_wide_sum(operation, line, element)
                          : store(result, reduced(operation, type, line), element);
        };
    }
    return trial;
}

template <class Kernel, class T, class... Arguments>
std::vector<T> results_of(const Tensor& input, Tensor&& output, const Arguments&... arguments) {
    Function<Kernel> function;
    if constexpr (std::same_as<Kernel, ReduceMeanKernel>) {
        function.configure(&input, arguments..., &output);
    } else {
        function.configure(&input, &output, arguments...);
    }
    output.allocator()->allocate();
    function.run();
    return values_of<T>(output);
}

const property::Entrant entrant("reduction", 3, draw_reduction);

} // namespace

TEST_CASE("every reduction of every type, on any axis, strides and window") {
    std::uint64_t seed = 0;
    for (const DataType type : number_types({QASYMM8, QASYMM8_SIGNED})) {
        for (const ReductionOperation operation :
             {ARG_IDX_MAX, ARG_IDX_MIN, MEAN_SUM, PROD, SUM_SQUARE, SUM, MIN, MAX}) {
            for (int count = 0; count < 7 && (operation != SUM_SQUARE || !is_data_type_quantized(type)); ++count) {
                check_reduction(seed++, type, operation);
            }
        }
    }
}

TEST_CASE("a float sum has one order: 32 partial sums along a long axis 0, then a tree of doubles") {
    std::vector<float> values(96);
    std::ranges::generate(values,
                          [random = Random(2)]() mutable { return static_cast<float>(random.between(1, 100000)) / 7; });
    std::array<double, 32> partial{};
    for (std::size_t i = 0; i < partial.size(); ++i) {
        partial[i] = values[i] + values[32 + i] + values[64 + i];
    }
    for (std::size_t half = 16; half > 0; half /= 2) {
        std::transform(partial.begin(), partial.begin() + half, partial.begin() + half, partial.begin(), std::plus());
    }
    const Tensor input = tensor_of({96}, values);
    Tensor output = tensor_filled<float>({1}, 0);
    Function<ReductionKernel> sum;
    sum.configure(&input, &output, 0, SUM);
    sum.run();
    CHECK(values_of<float>(output)[0] == static_cast<float>(partial[0]));
}

TEST_CASE("axes are removed, counted from the end, and averaged together") {
    const Tensor input = tensor_of<float>({2, 2, 3}, {1, 2, 3, 4, 5, 9, 7, 8, 0, 1, 7, 0});
    Tensor means;
    Function<ReduceMeanKernel> mean;
    mean.configure(&input, {0, -2}, false, &means);
    means.allocator()->allocate();
    mean.run();
    CHECK(means.info()->tensor_shape() == TensorShape(3));
    CHECK(values_of<float>(means) == std::vector{2.5F, 7.25F, 2.0F});

    Tensor places;
    Function<ArgMinMaxKernel> find;
    find.configure(&input, -1, &places, ARG_IDX_MAX);
    places.allocator()->allocate();
    find.run();
    CHECK(values_of<std::int32_t>(places) == std::vector{1, 1, 1, 1});

    const Tensor numbers = tensor_of<std::complex<float>>({1, 1, 2}, {{1, 2}, {10, 20}});
    Tensor total = tensor_filled<std::complex<float>>({1}, {});
    Function<ReductionKernel> sum;
    sum.configure(&numbers, &total, 2, SUM);
    sum.run();
    CHECK(values_of<float>(total) == std::vector{11.0F, 22.0F});
}

TEST_CASE("reductions refuse bad axes and types") {
    const TensorInfo floats({4, 3}, 1, F32);
    const TensorInfo codes({4, 3}, 1, QASYMM8, {1, 0});
    const TensorInfo empty;
    CHECK(mentions(ReductionKernel::validate(&floats, &empty, 6, SUM).error_description(), "ReductionKernel",
                   "axis is 6"));
    CHECK(mentions(ReductionKernel::validate(&floats, &floats, 0, SUM).error_description(), "output has shape (4,3)",
                   "(1,3)"));
    CHECK(mentions(ReductionKernel::validate(&codes, &empty, 0, SUM_SQUARE).error_description(), "QASYMM8", "F32"));
    CHECK(mentions(ArgMinMaxKernel::validate(&floats, -3, &empty, ARG_IDX_MAX).error_description(), "axis is -3"));
    CHECK(mentions(ArgMinMaxKernel::validate(&floats, 0, &empty, SUM).error_description(), "ARG_IDX_MAX"));
    CHECK(mentions(ReduceMeanKernel::validate(&floats, {1, -1}, true, &empty).error_description(), "each once"));
}

TEST_CASE("long float means are within 1e-6 on any axis") {
    for (const auto& [shape, axis] : {std::pair(TensorShape(3, 2073600), 1U), {TensorShape(2073600, 2), 0U}}) {
        for (const float value : {200.0F, 0.1F}) {
            const Tensor flat = tensor_filled(shape, value);
            CHECK(std::abs(results_of<ReductionKernel, float>(flat, {}, axis, MEAN_SUM)[1] / value - 1) < 1e-6F);
        }
    }
}

TEST_CASE("integer sums can be had as S64, and sums of nothing are 0") {
    const auto wide = [] {
        Tensor sums;
        sums.allocator()->init(TensorInfo(1, S64));
        return sums;
    };
    const Tensor large = tensor_filled<std::int32_t>({70, 3}, INT32_MIN);
    CHECK(results_of<ReductionKernel, Index>(large, wide(), 0U, SUM) == std::vector(3, 70 * Index{INT32_MIN}));
    CHECK(results_of<ReductionKernel, Index>(large, wide(), 1U, SUM_SQUARE) == std::vector<Index>(70, INT64_MAX));
    CHECK(results_of<ReductionKernel, std::int32_t>(large, {}, 0U, SUM) == std::vector(3, INT32_MIN));
    const Tensor words = tensor_filled<std::uint32_t>({70, 3}, UINT32_MAX);
    CHECK(results_of<ReductionKernel, Index>(words, wide(), 0U, SUM) == std::vector(3, 70 * Index{UINT32_MAX}));
    CHECK(results_of<ReductionKernel, Index>(words, wide(), 0U, SUM_SQUARE) == std::vector<Index>(3, INT64_MAX));
    const Tensor shorts = tensor_filled<std::uint16_t>({70000}, 65535);
    CHECK(results_of<ReductionKernel, Index>(shorts, wide(), 0U, SUM_SQUARE)[0] == Index{70000} * 65535 * 65535);
    const Tensor bytes = tensor_filled<std::uint8_t>({12'000'000}, 200);
    CHECK(results_of<ReductionKernel, Index>(bytes, wide(), 0U, SUM) == std::vector{Index{2'400'000'000}});
    CHECK(results_of<ReductionKernel, std::uint8_t>(bytes, {}, 0U, MEAN_SUM)[0] == 200);

    Tensor nothing;
    nothing.allocator()->init(TensorInfo(TensorShape(2, 0), 1, F32));
    CHECK(results_of<ReductionKernel, float>(nothing, {}, 1U, SUM) == std::vector{0.0F, 0.0F});
    CHECK(results_of<ReductionKernel, float>(nothing, {}, 1U, PROD) == std::vector{1.0F, 1.0F});
    CHECK_THROWS_AS((results_of<ReductionKernel, float>(nothing, {}, 1U, MEAN_SUM)), Error);
}

TEST_CASE("a mean over several axes divides once") {
    Tensor codes = tensor_of<std::uint8_t>({3, 3}, {11, 11, 10, 11, 11, 10, 10, 10, 9});
    for (const DataType type : {QASYMM8, QASYMM8_SIGNED}) {
        codes.info()->set_data_type(type).set_quantization_info({1, 0});
        CHECK(results_of<ReduceMeanKernel, std::uint8_t>(codes, {}, Coordinates(0, 1), true)[0] == 10);
    }
    for_seeds(60, [](Random& random) {
        const Indices extents{random.pick<Index>({3, 45, 4200}), random.between(1, 40), random.between(1, 3)};
        const auto kept = static_cast<std::size_t>(random.between(0, 2));
        ArrayTensor input(random, extents, S32, 1, random.one_in(2) ? Layouts::dense : Layouts::forward);
        std::vector<Index> sums(static_cast<std::size_t>(extents[kept]));
        Box(extents).for_each(
            [&](const Indices& at) { sums[static_cast<std::size_t>(at[kept])] += input.get<std::int32_t>(at); });
        Tensor means;
        Function<ReduceMeanKernel> mean;
        mean.configure(&input, Coordinates((kept + 2) % 3, (kept + 1) % 3), false, &means);
        means.allocator()->allocate();
        mean.run();
        for (std::size_t k = 0; const std::int32_t value : values_of<std::int32_t>(means)) {
            REQUIRE(value == sums[k++] / (extents[0] * extents[1] * extents[2] / extents[kept]));
        }
    });
}

TEST_CASE("every reduction but the indices takes several axes at once") {
    for_seeds(300, [](Random& random) {
        const auto operation = static_cast<ReductionOperation>(random.between(2, 7));
        const DataType type = random.pick(number_types());
        const Indices extents = random.shape(4, 3000);
        const std::vector order = random.order(4);
        const Coordinates axes =
            random.one_in(2) ? Coordinates(order[0], order[1]) : Coordinates(order[0], order[1], order[2]);
        const Layouts layouts = random.one_in(2) ? Layouts::dense : Layouts::forward;
        const ArrayTensor input(random, extents, type, 1, layouts);
        Box(extents).for_each(
            [&](const Indices& at) { store(type, draw(random, operation, type), input.address_of(at)); });
        Indices kept = extents;
        for (const Index axis : axes.stated()) {
            kept[static_cast<std::size_t>(axis)] = 1;
        }
        ArrayTensor output(random, kept, result_type(type, operation), 1, layouts);
        std::map<std::size_t, std::vector<double>> lines;
        Box(extents).for_each(
            [&](const Indices& at) { lines[output.offset_of(at)].push_back(load(type, input.address_of(at))); });
        const Box box = Box::random_part(random, kept);
        const Expectation expectation(output, box, [&](const Indices& at, std::byte* element) {
            store(result_type(type, operation), reduced(operation, type, lines[output.offset_of(at)]), element);
        });
        run_kernel<ReductionKernel>(random, box, output, std::tie(input), axes, operation);
        REQUIRE(expectation.is_met());
    });
    const TensorInfo floats({4, 3}, 1, F32);
    const TensorInfo empty;
    CHECK(mentions(ReductionKernel::validate(&floats, &empty, {0, 1}, ARG_IDX_MAX).error_description(), "one axis"));
}

TEST_CASE("a negative axis counts from the rank that the shape was written with") {
    const Tensor column = tensor_of<float>({4, 1}, {2, 8, NAN, 4});
    CHECK(results_of<ReduceMeanKernel, float>(column, {}, Coordinates(-1), true).size() == 4);
    for (const auto& [axis, expected] : {std::pair(-1, std::vector{0, 0, 0, 0}), {-2, {2}}}) {
        Tensor places;
        Function<ArgMinMaxKernel> find;
        find.configure(&column, axis, &places, ARG_IDX_MAX);
        places.allocator()->allocate();
        find.run();
        CHECK(values_of<std::int32_t>(places) == expected);
    }
}
