// Draws the faces that YuNet or UltraFace finds in a photo. weft does every step from the pixels to the suppression.
//   faces MODEL.onnx PHOTO OUT.png

#include "../picture.hpp"
#include "network.hpp"

#include <weft/network.hpp>

#include <cstdio>
#include <map>

using weft::Index;

namespace {

using Outputs = std::map<std::string, runner::Value>;

/// The boxes of all a detector's maps, in pixels of its input, and their scores.
struct Candidates {
    /// Decodes the boxes of one map, given those of its first cell.
    template <class Scores>
    void add(std::span<const weft::BoxNumbers> cell, const weft::AnchorGrid& grid, weft::View<const float, 2> deltas,
             const weft::BoxCoding& coding, const Scores& own_scores) {
        const Index count = deltas.extent(1);
        const std::size_t first = scores.size();
        scores.resize(first + static_cast<std::size_t>(count));
        boxes.resize(4 * scores.size());
        const weft::Extents<4> shape{4, std::ssize(cell), grid.cells.width, grid.cells.height};
        const auto anchors = weft::anchor_boxes(weft::View<const float, 2>(cell[0].data(), {4, cell.size()}), grid);
        weft::assign(weft::reshape(weft::View<float, 2>(&boxes[4 * first], {4, count}), shape),
                     weft::decode_boxes(anchors, weft::reshape(deltas, shape), coding))
            .throw_if_error();
        weft::assign(weft::View<float, 1>(&scores[first], {count}), own_scores).throw_if_error();
    }

    std::vector<float> boxes;
    std::vector<float> scores;
};

/// An output as {width, rows}.
weft::View<const float, 2> rows_of(const Outputs& outputs, const std::string& name, Index width) {
    const auto found = outputs.find(name);
    if (found == outputs.end() || found->second.type != weft::DataType::F32 || found->second.count() == 0 ||
        found->second.size(-1) != width) {
        runner::fail("the model has no output '", name, "' with rows of ", width, " floats; wanted YuNet or UltraFace");
    }
    return {reinterpret_cast<const float*>(found->second.first.get()), {width, found->second.count() / width}};
}

weft::AnchorGrid grid_over(weft::ImageSize input, Index stride, float offset) {
    const auto step = static_cast<double>(stride);
    return {{(input.width + stride - 1) / stride, (input.height + stride - 1) / stride}, {step, step}, offset};
}

Candidates decode_yunet(const Outputs& outputs, weft::ImageSize input) {
    Candidates all;
    for (const Index stride : {8, 16, 32}) {
        const auto map = [&](const std::string& name, Index width) {
            return rows_of(outputs, name + std::to_string(stride), width);
        };
        all.add(weft::prior_cell(std::array{static_cast<float>(stride)}, {}, {}), grid_over(input, stride, 0),
                map("bbox_", 4), {}, weft::sqrt(weft::at<0>(map("cls_", 1), 0) * weft::at<0>(map("obj_", 1), 0)));
    }
    return all;
}

Candidates decode_ultraface(const Outputs& outputs, weft::ImageSize input) {
    const std::map<Index, std::vector<float>> sizes{
        {8, {10, 16, 24}}, {16, {32, 48}}, {32, {64, 96}}, {64, {128, 192, 256}}};
    Candidates all;
    for (const auto& [stride, sides] : sizes) {
        const weft::AnchorGrid grid = grid_over(input, stride, 0.5F);
        const Index first = std::ssize(all.scores);
        const Index end = first + std::ssize(sides) * grid.cells.width * grid.cells.height;
        all.add(weft::prior_cell(sides, {}, {}), grid, weft::slice<1>(rows_of(outputs, "boxes", 4), first, end),
                {.weights = {10, 10, 5, 5}}, weft::at<0>(weft::slice<1>(rows_of(outputs, "scores", 2), first, end), 1));
    }
    return all;
}

/// The network's input, with interleaved channels.
weft::Tensor input_for(const onnx::ModelProto& model) {
    const std::vector inputs = runner::inputs_of(model);
    if (inputs.size() != 1 || inputs[0].type().tensor_type().shape().dim_size() != 4) {
        runner::fail("the model does not take one batch of images; wanted YuNet or UltraFace");
    }
    const auto side = [&](int axis) {
        const auto& size = inputs[0].type().tensor_type().shape().dim(axis);
        return size.has_dim_value() ? size.dim_value() : 320;
    };
    weft::Tensor input;
    input.allocator()->init(weft::TensorInfo({3, side(3), side(2)}, 1, weft::DataType::F32, weft::DataLayout::NHWC));
    input.allocator()->allocate();
    return input;
}

void draw(Picture& photo, const weft::ImageBox& box) {
    const weft::ImageRegion inside{std::lround(box.left), std::lround(box.top),
                                   std::lround(box.right) - std::lround(box.left),
                                   std::lround(box.bottom) - std::lround(box.top)};
    const auto face = weft::slice<2>(weft::slice<1>(photo.view(), inside.x, inside.x + inside.width), inside.y,
                                     inside.y + inside.height);
    const Index line = std::min({Index{1} + photo.width / 400, inside.width, inside.height});
    for (const auto& edge :
         {weft::slice<1>(face, 0, line), weft::slice<1>(face, inside.width - line, inside.width),
          weft::slice<2>(face, 0, line), weft::slice<2>(face, inside.height - line, inside.height)}) {
        weft::assign(edge, weft::along<0>(0, 255, 0)).throw_if_error();
    }
}

} // namespace

int main(int count, char** arguments) try {
    if (count != 4) {
        runner::fail("wanted three arguments: MODEL.onnx PHOTO OUT.png");
    }
    const onnx::ModelProto model = runner::read_model(arguments[1]);
    Picture photo = read_picture(arguments[2]);
    refuse_to_overwrite(arguments[1], arguments[3]);
    refuse_to_overwrite(arguments[2], arguments[3]);
    const bool is_yunet =
        std::ranges::any_of(model.graph().output(), [](const auto& output) { return output.name() == "cls_8"; });

    weft::FrontEndOptions front_end(weft::Interpolation::antialiased_linear);
    front_end.margin = 0;
    front_end.order = is_yunet ? weft::ChannelOrder::bgr : weft::ChannelOrder::rgb;
    front_end.mean.fill(is_yunet ? 0 : 127);
    front_end.scale.fill(is_yunet ? 1 : 1 / 128.0F);
    weft::Tensor frame;
    frame.allocator()->init(weft::TensorInfo({photo.width, photo.height}, weft::Format::RGB888));
    frame.allocator()->import_memory(photo.bytes.data()).throw_if_error();
    const auto input = std::make_shared<weft::Tensor>(input_for(model));
    weft::FrontEndKernel::run_once(&frame, input.get(), front_end).throw_if_error();
    const weft::ImageSize size(input->info()->dimension(1), input->info()->dimension(2));

    runner::Value pixels{weft::DataType::F32,
                         {1, size.height, size.width, 3},
                         {},
                         {input, reinterpret_cast<std::byte*>(input->buffer())}};
    pixels.lay_out({0, 1, 2, 3});
    const runner::Network network(model, {pixels.as_planes()});
    Outputs outputs;
    for (std::size_t k = 0; const onnx::ValueInfoProto& output : model.graph().output()) {
        outputs.emplace(output.name(), network.outputs()[k++]);
    }

    const Candidates all = is_yunet ? decode_yunet(outputs, size) : decode_ultraface(outputs, size);
    std::vector<weft::Detection> faces(all.scores.size());
    const auto found =
        weft::non_max_suppression(faces, weft::View<const float, 2>(all.boxes.data(), {4, all.scores.size()}),
                                  weft::View<const float, 1>(all.scores.data(), {all.scores.size()}),
                                  {.iou_threshold = 0.3F, .score_threshold = 0.7F});
    found.status.throw_if_error();
    std::printf("%zu %s\n", found.value, found.value == 1 ? "face" : "faces");
    const weft::Letterbox placement = front_end.placement({photo.width, photo.height}, size);
    for (const weft::Detection& face : std::span(faces).first(found.value)) {
        const weft::ImageBox box = placement.box_to_frame({face.box[0], face.box[1], face.box[2], face.box[3]});
        std::printf("score %.2f, from (%.0f, %.0f) to (%.0f, %.0f)\n", face.score, box.left, box.top, box.right,
                    box.bottom);
        draw(photo, box);
    }
    write_png(arguments[3], photo);
} catch (const std::exception& error) {
    std::fprintf(stderr, "faces: %s\n", error.what());
    return 1;
}
