// A network with two branches, whose values share memory through a manager.

#include "arm_compute/core/utils/misc/ShapeCalculator.h"
#include "arm_compute/runtime/Allocator.h"
#include "arm_compute/runtime/BlobLifetimeManager.h"
#include "arm_compute/runtime/MemoryManagerOnDemand.h"
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "arm_compute/runtime/PoolManager.h"
#include "report.hpp"
#include "utils/Utils.h"

using namespace arm_compute;

namespace {

std::shared_ptr<MemoryManagerOnDemand> make_manager() {
    return std::make_shared<MemoryManagerOnDemand>(std::make_shared<BlobLifetimeManager>(),
                                                   std::make_shared<PoolManager>());
}

void describe(Tensor& tensor, const TensorShape& shape) {
    tensor.allocator()->init(TensorInfo(shape, 1, DataType::F32));
}

class SmallCnn : public utils::Example {
public:
    bool do_setup(int /*argc*/, char** /*argv*/) override {
        configure_layers();
        for (Tensor* tensor : {&image_, &filters_, &biases_, &dense_weights_, &scores_, &chances_}) {
            tensor->allocator()->allocate();
        }
        report::fill<float>(filters_, -2, 5, 0.25F);
        report::fill<float>(biases_, -4, 9, 0.5F);
        report::fill<float>(dense_weights_, -3, 7, 1.0F / 64);
        layer_memory_->populate(allocator_, 1);
        value_memory_->populate(allocator_, 1);
        return true;
    }

    void do_run() override {
        for (int frame = 0; frame < 3; ++frame) {
            report::fill<float>(image_, -4, 9, 0.5F);
            const MemoryGroupResourceScope scope(values_);
            for (IFunction* layer : std::initializer_list<IFunction*>{&convolution_, &pooling_, &split_, &difference_,
                                                                      &flatten_, &dense_, &softmax_}) {
                layer->run();
            }
            report::digest<float>("scores", scores_);
            float total = 0;
            report::for_each_element<float>(chances_, [&](float chance) {
                total += chance;
                report::line("per cent", std::lround(chance * 100));
            });
            ARM_COMPUTE_EXIT_ON_MSG(std::abs(total - 1) > 1e-4F, "the chances do not add up");
        }
    }

private:
    /// A managed value lives from `manage` to `allocate`.
    void configure_layers() {
        using namespace misc::shape_calculator;
        describe(image_, TensorShape(13U, 11U, 3U));
        describe(filters_, TensorShape(3U, 3U, 3U, 8U));
        describe(biases_, TensorShape(8U));
        const PadStrideInfo same =
            calculate_same_pad(image_.info()->tensor_shape(), filters_.info()->tensor_shape(), {});
        describe(features_, compute_deep_convolution_shape(*image_.info(), *filters_.info(), same));
        values_.manage(&features_);
        convolution_.configure(&image_, &filters_, &biases_, &features_, same, WeightsInfo(), Size2D(1, 1),
                               ActivationLayerInfo(ActivationLayerInfo::ActivationFunction::RELU));

        const PoolingLayerInfo halving(PoolingType::MAX, 3, DataLayout::NCHW, PadStrideInfo(2, 2));
        describe(pooled_, compute_pool_shape(*features_.info(), halving));
        values_.manage(&pooled_);
        pooling_.configure(&features_, &pooled_, halving);
        features_.allocator()->allocate();

        values_.manage(&left_);
        values_.manage(&right_);
        split_.configure(&pooled_, {&left_, &right_}, 2);
        pooled_.allocator()->allocate();

        describe(contrast_, left_.info()->tensor_shape());
        values_.manage(&contrast_);
        difference_.configure(&left_, &right_, &contrast_, ConvertPolicy::SATURATE);
        left_.allocator()->allocate();
        right_.allocator()->allocate();

        describe(row_, compute_flatten_shape(contrast_.info()));
        values_.manage(&row_);
        flatten_.configure(&contrast_, &row_);
        contrast_.allocator()->allocate();

        describe(dense_weights_, TensorShape(row_.info()->dimension(0), 5U));
        describe(scores_, TensorShape(5U));
        dense_.configure(&row_, &dense_weights_, nullptr, &scores_);
        row_.allocator()->allocate();

        describe(chances_, TensorShape(5U));
        softmax_.configure(&scores_, &chances_);
    }

    Allocator allocator_;
    std::shared_ptr<MemoryManagerOnDemand> layer_memory_ = make_manager();
    std::shared_ptr<MemoryManagerOnDemand> value_memory_ = make_manager();
    MemoryGroup values_{value_memory_};
    Tensor image_, filters_, biases_, features_, pooled_, left_, right_, contrast_, row_, dense_weights_, scores_,
        chances_;
    NEConvolutionLayer convolution_{layer_memory_};
    NEPoolingLayer pooling_;
    NESplit split_;
    NEArithmeticSubtraction difference_;
    NEFlattenLayer flatten_;
    NEFullyConnectedLayer dense_{layer_memory_};
    NESoftmaxLayer softmax_{layer_memory_};
};

} // namespace

int main(int argc, char** argv) { return utils::run_example<SmallCnn>(argc, argv); }
