#include "filter_job.hpp"

#include <weft/engine/copy/engine.hpp>
#include <weft/engine/stencil/plane.hpp>
#include <weft/kernels/image/fill_border.hpp>

namespace weft {

using namespace detail;

namespace {

struct Ring {
    BorderSize size;
    BorderMode mode;
    PixelValue value;
    BlockCopy copy;

    /// As much of the ring around `image` as the tensor and its padding hold, on axes `x` and x + 1.
    PixelBox outer_box(const PixelBox& image, const ITensorInfo& info, std::size_t x) const {
        const PaddingSize padding = info.padding();
        const std::array<Index, 3> before{padding.left, padding.top};
        const std::array<Index, 3> after{padding.right, padding.bottom};
        const auto end = [&](std::size_t axis) { return static_cast<Index>(info.dimension(axis)) + after[axis]; };
        return {std::max(image.left - size.left, -before[x]), std::min(image.right + size.right, end(x)),
                std::max(image.top - size.top, -before[x + 1]), std::min(image.bottom + size.bottom, end(x + 1))};
    }

    /// `origin` is element (0, 0) of a plane.
    void fill(const BlockSide<std::byte>& origin, Index element, const PixelBox& image, const PixelBox& outer) const {
        const BlockSide<const std::byte> constant{reinterpret_cast<const std::byte*>(&value.value), 0};
        const auto write = [&](const PixelBox& box, Index x, Index y) {
            copy({origin.from(box.left, box.top), mode == BorderMode::CONSTANT ? constant : origin.from(x, y), element,
                  box.width(), box.height()});
        };
        for (Index x = outer.left; x < outer.right; ++x) {
            if (x = x == image.left ? image.right : x; x < outer.right) {
                write({x, x + 1, image.top, image.bottom}, index_inside(x, image.left, image.right, mode), image.top);
            }
        }
        for (Index y = outer.top; y < outer.bottom; ++y) {
            if (y = y == image.top ? image.bottom : y; y < outer.bottom) {
                write({outer.left, outer.right, y, y + 1}, outer.left, index_inside(y, image.top, image.bottom, mode));
            }
        }
    }
};

} // namespace

Prepared FillBorderKernel::prepare(const ITensorInfo* tensor, unsigned width, BorderMode mode,
                                   const PixelValue& value) {
    return prepare(tensor, BorderSize(width), mode, value);
}

Prepared FillBorderKernel::prepare(const ITensorInfo* tensor, const BorderSize& size, BorderMode mode,
                                   const PixelValue& value) {
    check_writable("tensor", check_input("tensor", tensor));
    check_mode(mode);
    const auto element = static_cast<Index>(tensor->element_size());
    if (mode == BorderMode::CONSTANT && tensor->element_size() > sizeof(value.value)) {
        refuse("tensor has type ", element_name(*tensor), "; wanted elements of at most 8 bytes for a constant");
    }
    const std::size_t x = image_x_axis("tensor", *tensor);
    const Ring ring{size, mode, mode == BorderMode::CONSTANT ? element_for(*tensor, value) : value,
                    library_block_copy(element)};
    Window planes = valid_window("tensor", *tensor);
    if (!has_no_elements(*tensor)) {
        planes.set(x, {});
        planes.set(x + 1, {});
    }
    const auto body = [=](const JobRun& run) {
        const ITensorInfo& info = run.info(0);
        const Window valid = valid_window("tensor", info);
        if (mode == BorderMode::UNDEFINED || size.empty() || valid.num_iterations_total() == 0) {
            return;
        }
        const PixelBox image{valid[x].start(), valid[x].end(), valid[x + 1].start(), valid[x + 1].end()};
        const PixelBox outer = ring.outer_box(image, info, x);
        const TensorArray& all = run.outputs[0];
        for_each_part(run.box, filled<engine_rank>(1), [&](const TensorBox& plane) {
            ring.fill({all.at(plane.start), all.strides[x], all.strides[x + 1]}, element, image, outer);
        });
    };
    return make_job({{"tensor", ACL_DST, *tensor}}, {.window = planes, .validity = Validity::untouched}, body);
}

} // namespace weft
