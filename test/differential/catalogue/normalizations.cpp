// Softmax and the normalisations of networks.

#include "../layers.hpp"

#include <arm_compute/core/NEON/kernels/NEMinMaxLayerKernel.h>
#include <arm_compute/core/NEON/kernels/NEQLSTMLayerNormalizationKernel.h>

#include <array>

namespace differential {
namespace {

template <class Kernel>
struct Scheduled : IFunction {
    template <class... Arguments>
    void configure(const Arguments&... arguments) {
        kernel.configure(arguments...);
    }
    void run() override { kernel.run(kernel.window(), ThreadInfo()); }

    Kernel kernel;
};

void add_softmax(Catalogue& all) {
    const Operand rows = matrix_of(f32, 1000, 4);
    all.add_modelled("layer softmax", unary<NESoftmaxLayer>(), {rows}, {rows}).approximated(0, 1e-5);
    all.add_modelled("layer softmax", unary<NESoftmaxLayer>(0.5F), {matrix_of(f32, 21, 64)}, {matrix_of(f32, 21, 64)})
        .approximated(0, 1e-5);
    all.add_modelled("layer log softmax", unary<NELogSoftmaxLayer>(), {rows}, {rows}).approximated(1e-5, 0);
    const Operand shares = qa8.quantized({1.0F / 256, 0});
    all.add_modelled("layer softmax", unary<NESoftmaxLayer>(), {matrix_of(qa8, 1000, 8)}, {matrix_of(shares, 1000, 8)})
        .within("Quantised softmax", one_code(1));

    std::vector<double> one_high(16, -128);
    one_high[0] = 127;
    std::vector<double> its_shares(16, -127);
    its_shares[0] = 107;
    all.add("softmax of distant codes", unary<NESoftmaxLayer>(), {list_of(qa8s.quantized({0.02F, 0}), one_high)},
            {matrix_of(qa8s.quantized({1.0F / 256, -128}), 16)})
        .differs("Quantised softmax", its_shares);
    all.add("log softmax of codes", unary<NELogSoftmaxLayer>(), {list_of(qa8s.quantized({1, 0}), {1, 2, 3})},
            {matrix_of(qa8s.quantized({1.0F / 16, 127}), 3)})
        .differs("Quantised log softmax", {88, 104, 120});
}

void add_of_images(Catalogue& all, DataLayout layout) {
    const Operand image = image_of(f32, layout, 32, 20, 16);
    const Operand learnt = matrix_of(f32.between(0.5, 2), 32).laid_out(layout);
    const auto add = [&](const std::string& title, const Configure& configure) -> Case& {
        return all.add_modelled("layer " + title + name_of(layout), configure, {image}, {image});
    };
    all.add_modelled("layer batch norm" + name_of(layout),
                     [](const Tensors& t) {
                         return configured<NEBatchNormalizationLayer>(t[0], t[5], t[1], t[2], t[3], t[4], 0.001F,
                                                                      ActivationLayerInfo(Activation::RELU));
                     },
                     {image, learnt, learnt, learnt, learnt}, {image})
        .approximated(1e-5, 0);
    const Operand filters = image_of(f32, layout, 32, 3, 3, 32);
    all.add_modelled("layer fuse batch norm" + name_of(layout),
                     [](const Tensors& t) {
                         return configured<NEFuseBatchNormalization>(t[0], t[1], t[2], t[6], t[7], t[3], t[4], t[5]);
                     },
                     {filters, learnt, learnt, learnt, learnt, learnt}, {filters, learnt})
        .approximated(1e-5, 0);
    add("instance norm", unary<NEInstanceNormalizationLayer>(1.5F, 0.25F, 1e-5F)).approximated(1e-5, 0);
    const std::array<const char*, 3> names{"along x", "in the plane", "across channels"};
    for (const NormType type : {NormType::IN_MAP_1D, NormType::IN_MAP_2D, NormType::CROSS_MAP}) {
        if (layout == DataLayout::NCHW || type != NormType::IN_MAP_2D) {
            add(std::string("response norm ") + names[static_cast<std::size_t>(type)],
                unary<NENormalizationLayer>(NormalizationLayerInfo(type, 5, 0.01F, 0.75F)))
                .approximated(0, 2e-5);
        }
    }
}

void add_of_rows(Catalogue& all) {
    const Operand rows = matrix_of(f32, 320, 8);
    all.add_modelled("layer mean-deviation norm", unary<NEMeanStdDevNormalizationLayer>(), {rows}, {rows})
        .approximated(1e-5, 0);
    for (const int axis : {0, 1}) {
        all.add_modelled("layer L2 norm on axis " + std::to_string(axis), unary<NEL2NormalizeLayer>(axis, 1e-6F),
                         {rows}, {rows})
            .approximated(0, 1e-5);
    }
    all.add("mean-deviation norm of large values", unary<NEMeanStdDevNormalizationLayer>(),
            {list_of(f32, {10000, 10001, 10002, 10003})}, {matrix_of(f32, 4)})
        .differs("Variance of large values", {-1.3416408, -0.4472136, 0.4472136, 1.3416408}, {1e-6});

    const Configure qlstm = [](const Tensors& t) {
        return configured<Scheduled<NEQLSTMLayerNormalizationKernel>>(t[0], t[3], t[1], t[2]);
    };
    const Operand result = with_scale(qs16, 1.0F / 4096);
    all.add_modelled("layer QLSTM norm", qlstm,
                     {matrix_of(qs16.between(-2000, 2000), 256, 16), matrix_of(qs16.between(-9000, 9000), 256),
                      matrix_of(s32.between(-900000, 900000), 256)},
                     {matrix_of(result, 256, 16)})
        .within("Root in QLSTM's normalisation", {7, 0, 0.01});
    all.add("QLSTM norm of large values", qlstm,
            {matrix_of(qs16.repeating({30000, -30000}), 8), matrix_of(with_scale(qs16, 0x1p-12F).repeating({4096}), 8),
             matrix_of(s32.repeating({0}), 8)},
            {matrix_of(result, 8)})
        .differs("Variance of large values", {4096, -4096});
    all.add_modelled("layer min-max", unary<Scheduled<NEMinMaxLayerKernel>>(),
                     {f32.shaped(TensorShape(64U, 32U, 3U, 2U))}, {matrix_of(small_floats, 2, 2)});
}

} // namespace

void add_normalizations(Catalogue& all) {
    add_softmax(all);
    for (const DataLayout layout : both_layouts) {
        add_of_images(all, layout);
    }
    add_of_rows(all);
}

} // namespace differential
