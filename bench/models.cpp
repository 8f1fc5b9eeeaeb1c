// Times ONNX models that take one batch of floats, in the runner and in OpenCV's dnn module, whose results must agree.
//   models MODEL.onnx...

#include "../examples/onnx/network.hpp"
#include "harness.hpp"

#include <opencv2/dnn.hpp>

#include <cstdio>

namespace {

void time_model(const std::filesystem::path& path) {
    const onnx::ModelProto model = runner::read_model(path);
    const std::vector inputs = runner::inputs_of(model);
    std::vector<int> sizes;
    for (const auto& size : runner::at(inputs, 0).type().tensor_type().shape().dim()) {
        sizes.push_back(static_cast<int>(size.has_dim_value() ? size.dim_value() : 1));
    }
    const runner::Value input = runner::Value::allocated(weft::DataType::F32, {sizes.begin(), sizes.end()});
    cv::Mat blob(sizes, CV_32F, input.first.get());
    cv::randu(blob, 0, 2);
    runner::Network network(model, {input});

    std::vector<std::string> names;
    weft::Index count = 0;
    for (const onnx::ValueInfoProto& output : model.graph().output()) {
        count += network.outputs()[names.size()].count();
        names.push_back(output.name());
    }
    const bench::Buffer result(4 * count);
    const auto in_weft = [&] {
        network.run();
        for (auto* next = result.data<float>(); const runner::Value& output : network.outputs()) {
            next = std::copy_n(reinterpret_cast<const float*>(output.first.get()), output.count(), next);
        }
    };
    cv::dnn::Net net = cv::dnn::readNetFromONNX(path.string());
    std::vector<cv::Mat> outputs;
    const auto in_opencv = [&] {
        net.setInput(blob);
        net.forward(outputs, names);
        for (auto* next = result.data<float>(); const cv::Mat& output : outputs) {
            next = std::copy_n(output.ptr<float>(), output.total(), next);
        }
    };
    bench::Contest contest("models", path.stem().string());
    contest.expect(result.bytes(), in_weft, {.absolute = 1e-4, .relative = 1e-3});
    contest.add("weft", in_weft);
    contest.add("OpenCV", in_opencv);
    contest.run({{"OpenCV", 1 / 1.7}});
}

} // namespace

int main(int count, char** arguments) try {
    cv::setNumThreads(1);
    weft::Scheduler::set(weft::Scheduler::Type::ST);
    bench::print_header();
    std::for_each(arguments + 1, arguments + count, time_model);
} catch (const std::exception& error) {
    std::fprintf(stderr, "models: %s\n", error.what());
    return 1;
}
