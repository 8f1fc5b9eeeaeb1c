// Warps and remap.

#include "../catalogue.hpp"

#include <array>

namespace differential {
namespace {

using Columns = std::array<float, 9>;

constexpr auto floor_policy = InterpolationPolicy::NEAREST_NEIGHBOR;
constexpr auto linear_policy = InterpolationPolicy::BILINEAR;
constexpr std::uint8_t outside_value = 77;

Configure remapping(InterpolationPolicy policy, BorderMode mode) {
    return [=](const Tensors& t) { return configured<NERemap>(t[0], t[1], t[2], t[3], policy, mode, outside_value); };
}

void add_warps_with(Catalogue& all, InterpolationPolicy policy, BorderMode mode) {
    // ACL's sums of these are exact.
    const Columns affine{0.875F, 0.125F, -0.25F, 1.125F, -2.5F, -3.25F};
    const Columns perspective{1, 0.0625F, 0x1p-9F, -0.125F, 1, 0x1p-8F, -3.0078125F, -2.0078125F, 1};
    const std::string setting = std::string(policy == floor_policy ? " nearest" : " bilinear") +
                                (mode == BorderMode::CONSTANT ? " constant" : " replicate");
    const Operand image = u8.shaped(TensorShape(70U, 21U));
    const Operand result = u8.shaped(TensorShape(96U, 24U));
    const Operand map = f32.shaped(TensorShape(96U, 24U));
    for (Case* added : {&all.add("warp affine" + setting, unary<NEWarpAffine>(affine, policy, mode, outside_value),
                                 {image}, {result}),
                        &all.add("warp perspective" + setting,
                                 unary<NEWarpPerspective>(perspective, policy, mode, outside_value), {image}, {result}),
                        &all.add("remap" + setting, remapping(policy, mode),
                                 {image, map.between(0, 74), map.between(0, 23)}, {result})}) {
        if (policy == linear_policy) {
            added->within("Bilinear warps", one_code(0.6));
        }
    }
}

void add_modelled_warps(Catalogue& all, InterpolationPolicy policy) {
    const Columns affine{0.96F, 0.03F, -0.29F, 0.96F, 4, -1};
    const Columns perspective{1, 0.02F, 1e-4F, -0.05F, 1, 2e-4F, 6, -1, 1};
    const std::string name = policy == floor_policy ? " nearest" : " bilinear";
    const Operand image = u8.shaped(TensorShape(160U, 16U)).repeating({outside_value});
    const Operand result = u8.shaped(TensorShape(160U, 12U));
    const Operand map = f32.shaped(TensorShape(160U, 12U));
    const BorderMode mode = BorderMode::CONSTANT;
    for (Case* added :
         {&all.add_modelled("warp affine" + name, unary<NEWarpAffine>(affine, policy, mode, outside_value), {image},
                            {result}),
          &all.add_modelled("warp perspective" + name,
                            unary<NEWarpPerspective>(perspective, policy, mode, outside_value), {image}, {result}),
          &all.add_modelled("warp remap" + name, remapping(policy, mode),
                            {image, map.between(0, 159), map.between(0, 15)}, {result})}) {
        if (policy == linear_policy) {
            added->within("Bilinear warps", one_code(0.6));
        }
    }
}

} // namespace

void add_warps(Catalogue& all) {
    for (const InterpolationPolicy policy : {floor_policy, linear_policy}) {
        add_warps_with(all, policy, BorderMode::CONSTANT);
        add_warps_with(all, policy, BorderMode::REPLICATE);
        add_modelled_warps(all, policy);
    }
    const Operand image = u8.shaped(TensorShape(32U, 4U));
    const Operand map = f32.shaped(TensorShape(32U, 4U));
    const Operand flat = image.repeating({200});
    all.add("warp by a divisor of 0",
            unary<NEWarpPerspective>(Columns{1, 0, 0, 0, 1}, linear_policy, BorderMode::CONSTANT, outside_value),
            {flat}, {image})
        .differs("Divisor of 0", {outside_value});
    all.add("remap just before the image", remapping(floor_policy, BorderMode::CONSTANT),
            {flat, map.repeating({-0.5}), map.repeating({1})}, {image})
        .differs("Nearest remap", {outside_value});
    all.add("warp outside an undefined border",
            unary<NEWarpAffine>(Columns{1, 0, 0, 1, 100, 0}, floor_policy, BorderMode::UNDEFINED, outside_value),
            {flat}, {image})
        .differs("Undefined border of a warp", {outside_value});
    // Steps of 0.7 over stripes repeat after 20 pixels.
    all.add("warp along a long row",
            unary<NEWarpAffine>(Columns{0.7F, 0, 0, 1, 0, 0}, linear_policy, BorderMode::REPLICATE),
            {u8.shaped(TensorShape(2816U, 2U)).repeating({0, 200})}, {u8.shaped(TensorShape(4000U, 1U))})
        .differs("Coordinates of a warp",
                 {0, 140, 120, 20, 160, 100, 40, 180, 80, 60, 200, 60, 80, 180, 40, 100, 160, 20, 120, 140});
}

} // namespace differential
