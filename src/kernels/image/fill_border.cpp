#include "image_job.hpp"

#include <weft/engine/stencil/plane.hpp>
#include <weft/kernels/image/fill_border.hpp>

namespace weft {

using namespace detail;

namespace {

struct Ring {
    BorderSize size;
    BorderMode mode;
    PixelValue value;
    PixelBox image;
    BlockCopy copy;

    /// `origin` is element (0, 0) of a plane.
    void fill(const Pixels<std::byte>& origin, Index element, const PaddingSize& padding) const {
        const PixelBox outer{
            image.left - std::min(size.left, padding.left), image.right + std::min(size.right, padding.right),
            image.top - std::min(size.top, padding.top), image.bottom + std::min(size.bottom, padding.bottom)};
        const Spacing spacing{origin.step, origin.pitch};
        const auto write = [&](const PixelBox& box, Index x, Index y) {
            const bool is_constant = mode == BorderMode::CONSTANT;
            copy({origin.moved(box.left, box.top).first,
                  is_constant ? reinterpret_cast<const std::byte*>(&value.value) : origin.moved(x, y).first, element,
                  box.width(), box.height(), spacing, is_constant ? Spacing{} : spacing});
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
    Window planes = valid_window("tensor", *tensor);
    const Ring ring{size,
                    mode,
                    value,
                    {planes.x().start(), planes.x().end(), planes.y().start(), planes.y().end()},
                    copy_engine.active().block_copy(element)};
    const bool writes = mode != BorderMode::UNDEFINED && planes.num_iterations_total() > 0;
    planes.set(Window::DimX, {});
    planes.set(Window::DimY, {});
    const auto body = [=](const ImageRun& run) {
        const ImageTarget all = run.target(0);
        auto tile = filled<facade_rank>(1);
        tile[channel_axis] = too_large;
        for_each_part(all.box, tile, [&](const Box& plane) {
            if (writes) {
                ring.fill({all.address_at(plane.corner()), 0, all.strides[0], all.strides[1]}, element,
                          run.tensor(0).info()->padding());
            }
        });
    };
    return make_image_job({{"tensor", ACL_DST, *tensor}}, {.window = planes}, body);
}

} // namespace weft
