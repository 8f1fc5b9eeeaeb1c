#include "../property/trial.hpp"
#include "../support/values.hpp"
#include "reference.hpp"

namespace test::warps {
namespace {

using namespace weft;
using enum DataType;

enum class Kind { affine, perspective, remap };

Call call_for(Kind kind, const Rows& m, bool is_acl, Fetch sampling, const WarpBorder& border) {
    const bool is_linear = sampling == Fetch::linear;
    const auto policy = is_linear ? InterpolationPolicy::BILINEAR : InterpolationPolicy::NEAREST_NEIGHBOR;
    const auto interpolation = is_linear ? Interpolation::linear : Interpolation::nearest;
    if (kind == Kind::remap) {
        return is_acl ? call<RemapKernel>(In{0}, In{1}, In{2}, Out{}, policy, border.mode, border.constants[0])
                      : call<RemapKernel>(In{0}, In{1}, In{2}, Out{}, interpolation, border);
    }
    const std::size_t rows = kind == Kind::affine ? 2 : 3;
    std::array<float, 9> columns{};
    for (std::size_t k = 0; k < 3 * rows; ++k) {
        columns[k % 3 * rows + k / 3] = static_cast<float>(m[k]);
    }
    if (kind == Kind::affine) {
        return is_acl ? call<WarpAffineKernel>(In{}, Out{}, columns, policy, border.mode, border.constants[0])
                      : call<WarpAffineKernel>(In{}, Out{}, output_to_input(affine_of(m)), interpolation, border);
    }
    return is_acl
               ? call<WarpPerspectiveKernel>(In{}, Out{}, columns, policy, border.mode, border.constants[0])
               : call<WarpPerspectiveKernel>(In{}, Out{}, output_to_input(PerspectiveMatrix(m)), interpolation, border);
}

void add_reference(property::Trial& trial, Kind kind, const Rows& rows, Fetch sampling, const WarpBorder& border) {
    const TensorInfo& input = trial.inputs[0].info;
    const DataType type = input.data_type();
    const std::size_t parts = input.num_channels();
    const std::size_t x = input.data_layout() == DataLayout::NHWC ? 1 : 0;
    const ImageSize from{input.dimension(x), input.dimension(x + 1)};
    const std::size_t size = data_size_from_type(type);
    const auto for_each_channel = [=](const scenario::Tensors& tensors, const Indices& at, const auto& visit) {
        const auto map = [&](std::size_t k) {
            return tensors[k]->array().get<float>({at[x], at[x + 1], at[x + 2], 0, 0, 0});
        };
        const ImagePoint point = kind == Kind::remap ? ImagePoint{map(1), map(2)} : moved(rows, at[x], at[x + 1]);
        for (std::size_t part = 0; part < parts; ++part) {
            const auto pixel = [&, place = at](Index column, Index row) mutable {
                place[x] = column;
                place[x + 1] = row;
                return load(type, tensors[0]->array().address_of(place) + part * size);
            };
            const std::size_t channel = x == 1 ? static_cast<std::size_t>(at[0]) : part;
            visit(part * size, Plane{pixel, from, border.mode, border.constants[border.count == 1 ? 0 : channel]},
                  point);
        }
    };
    trial.reference = [=](const scenario::Tensors& tensors, const Indices& at, std::byte* element) {
        for_each_channel(tensors, at, [&](std::size_t offset, const Plane& plane, ImagePoint point) {
            const double value = sample(plane, point, sampling);
            store(type, type == F32 ? value : std::round(value), element + offset);
        });
    };
    trial.tolerates = [=](const scenario::Tensors& tensors, const Indices& at, const std::byte* /*before*/,
                          const std::byte* after) {
        bool is_close = true;
        for_each_channel(tensors, at, [&](std::size_t offset, const Plane& plane, ImagePoint point) {
            is_close = is_close && is_sampled(load(type, after + offset), type == F32, plane, point, sampling,
                                              kind == Kind::perspective ? 1e-9 : 0);
        });
        return is_close;
    };
}

property::Trial draw_warp(Random& random, int number) {
    const auto kind = static_cast<Kind>(number % 3);
    const bool is_acl = number / 3 % 2 == 0;
    const DataType type = std::array{U8, U16, F32}[static_cast<std::size_t>(number / 6)];
    const Fetch closest = is_acl ? Fetch::floor : Fetch::nearest;
    const Fetch sampling = random.one_in(3) ? closest : Fetch::linear;
    const Index channels = random.between(1, 4);
    // The channels lie on axis 0, or in the elements.
    const std::size_t x = random.one_in(3) ? 1 : 0;
    const Index batch = random.one_in(4) ? 2 : 1;
    const ImageSize from = random_size(random);
    const ImageSize to = random_size(random);
    const Rows rows = random_rows(random, kind == Kind::perspective);
    WarpBorder border(property::any_of<BorderMode>(random, 4), {7, 200, 0, 255});
    border.count = is_acl ? 1 : channels;
    std::fill(border.constants.begin() + border.count, border.constants.end(), 0);

    const auto image = [&](ImageSize size) {
        TensorInfo info =
            x == 1 ? TensorInfo(shape_of({channels, size.width, size.height, batch}), 1, type)
                   : TensorInfo(shape_of({size.width, size.height, batch}), static_cast<std::size_t>(channels), type);
        info.set_data_layout(x == 1 ? DataLayout::NHWC : DataLayout::NCHW);
        return info;
    };
    scenario::Sources inputs{image(from)};
    const bool is_tame = random.one_in(2);
    for (std::size_t axis = 0; axis < 2 && kind == Kind::remap; ++axis) {
        const Indices extents{to.width, to.height, random.one_in(2) ? batch : 1};
        inputs.emplace_back(TensorInfo(shape_of(extents), 1, F32));
    }
    property::Trial trial(
        {call_for(kind, rows, is_acl, sampling, border), inputs, image(to), nullptr, scenario::OutputShape::given});
    trial.is_valid = true;
    trial.draw_value = [=](Random& values, DataType own) -> double {
        if (own != F32) {
            return static_cast<double>(values.between(0, static_cast<Index>(highest(own))));
        }
        // The same draw fills the maps, and so the pixels of floats.
        const float place = random_place(values, std::min(from.width, from.height + 4), is_tame);
        return type == F32 && !(std::abs(place) < float_range) ? float_range : place;
    };

    add_reference(trial, kind, rows, sampling, border);
    return trial;
}

const property::Entrant entrant("warp", 18, draw_warp);

} // namespace
} // namespace test::warps
