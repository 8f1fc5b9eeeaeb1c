#include "planes.hpp"

#include <weft/kernels/roles.hpp>

namespace weft::detail {

std::vector<Parameter> planes_of(const char* name, const IMultiImage* image, int first_slot) {
    if (image == nullptr || plane_count(image->info()->format()) == 1) {
        refuse(name, image == nullptr ? " is null" : " has one plane",
               "; wanted an image in NV12, NV21, IYUV or YUV444");
    }
    std::vector<Parameter> planes;
    for (unsigned index = 0; index < plane_count(image->info()->format()); ++index) {
        const std::string plane_name = concatenate_text(name, "'s plane ", index);
        const ITensorInfo& info = check_input(plane_name.c_str(), Role<Input>::describe(image->plane(index)));
        check_alike(plane_name.c_str(), info, plane_info(*image->info(), index));
        planes.push_back({plane_name, first_slot + static_cast<int>(index), info});
        if (planes.back().is_output()) {
            // The parameter's copy does not know whether the plane is read-only.
            check_writable(plane_name.c_str(), info);
        }
    }
    return planes;
}

void check_even_width(const char* name, Index width) {
    if (width % 2 != 0) {
        refuse(name, " has width ", width, "; wanted an even one for packed YUV");
    }
}

} // namespace weft::detail
