#pragma once

#include "../support/tensors.hpp"
#include "checks.hpp"

#include <deque>

// Tensors between guard pages that hold pictures.
namespace test::features {

inline Layouts any_layouts(Random& random) { return random.one_in(2) ? Layouts::dense : Layouts::forward; }

struct Picture : ArrayTensor {
    Picture(Random& random, Plane given)
        : ArrayTensor(random, {given.width, given.height}, weft::DataType::U8, 1, any_layouts(random)),
          plane(std::move(given)) {
        store(*this, plane);
    }
    Picture(Random& random, const Indices& size) : Picture(random, any_picture(random, size[0], size[1])) {}
    explicit Picture(Random& random) : Picture(random, any_size(random)) {}

    Plane plane;
};

class Levels : public weft::IPyramid {
public:
    Levels(Random& random, const std::vector<Plane>& planes)
        : info_(planes.size(), weft::SCALE_PYRAMID_HALF, shape_of({planes[0].width, planes[0].height}),
                weft::Format::U8) {
        for (const Plane& plane : planes) {
            levels_.emplace_back(random, plane);
        }
    }

    const weft::PyramidInfo* info() const override { return &info_; }
    weft::ITensor* get_pyramid_level(std::size_t index) const override { return &levels_.at(index); }

private:
    weft::PyramidInfo info_;
    mutable std::deque<Picture> levels_;
};

template <class Function, class... Arguments>
void run_twice(const Arguments&... arguments) {
    Function function;
    function.configure(arguments...);
    function.run();
    function.run();
}

} // namespace test::features
