#include "filter_reference.hpp"

#include "../support/edges.hpp"

#include "../support/values.hpp"

namespace test::filters {

using namespace weft;
using std::uint8_t;

namespace {

Taps taps_at(const Array& image, const Filter& filter, const Border& border, const Indices& at, Index channel) {
    const auto size = static_cast<Index>(data_size_from_type(filter.input_type));
    const std::byte* const plane = image.address_of({0, 0, at[2]}) + channel * size;
    const bool has_rows = image.extents().size() > 1;
    const Index height = has_rows ? image.extents()[1] : 1;
    const Index pitch = has_rows ? image.strides()[1] : 0;
    Taps taps(static_cast<std::size_t>(filter.width * filter.height));
    for (Index k = 0; double& tap : taps) {
        const Index x =
            reference::bordered(at[0] + k % filter.width - filter.width / 2, image.extents()[0], border.mode);
        const Index y = reference::bordered(at[1] + k++ / filter.width - filter.height / 2, height, border.mode);
        tap = x < 0 || y < 0 ? border.constant : load(filter.input_type, plane + x * image.strides()[0] + y * pitch);
    }
    return taps;
}

template <class T>
std::vector<T> outer(const std::vector<T>& along_x, const std::vector<T>& along_y) {
    std::vector<T> mask(along_x.size() * along_y.size());
    for (std::size_t k = 0; k < mask.size(); ++k) {
        mask[k] = along_x[k % along_x.size()] * along_y[k / along_x.size()];
    }
    return mask;
}

Filter blur(const std::vector<int>& weights, double scale, bool rounds) {
    return {.width = std::ssize(weights),
            .height = std::ssize(weights),
            .outputs = {weighted(outer(weights, weights), scale)},
            .rounding = rounds ? Rounding::nearest_away : Rounding::toward_zero};
}

double stored(const Filter& filter, double value) {
    if (is_float(filter.output_type)) {
        return nearest(filter.output_type, value);
    }
    const std::array whole{std::trunc(value), std::floor(value), std::nearbyint(value), std::round(value)};
    return std::clamp(whole[static_cast<std::size_t>(filter.rounding)], lowest(filter.output_type),
                      highest(filter.output_type));
}

Index channels_of(const Array& image, const Filter& filter) {
    return image.element_size() / static_cast<Index>(data_size_from_type(filter.input_type));
}

Filter gradients(const std::vector<int>& difference, const std::vector<int>& smoothing, DataType type = DataType::S16) {
    return {std::ssize(difference),
            std::ssize(difference),
            {weighted(outer(difference, smoothing)), weighted(outer(smoothing, difference))},
            type};
}

} // namespace

Filter box(bool rounds) { return blur({1, 1, 1}, 9, rounds); }
Filter gaussian3(bool rounds) { return blur({1, 2, 1}, 16, rounds); }
Filter gaussian5(bool rounds) { return blur({1, 4, 6, 4, 1}, 256, rounds); }
Filter sobel3() { return gradients({-1, 0, 1}, {1, 2, 1}); }
Filter sobel5() { return gradients({-1, -2, 0, 2, 1}, {1, 4, 6, 4, 1}); }
Filter sobel7() { return gradients({-1, -4, -5, 0, 5, 4, 1}, {1, 6, 15, 20, 15, 6, 1}, DataType::S32); }
Filter scharr() { return gradients({-1, 0, 1}, {3, 10, 3}); }
Filter derivative() { return gradients({-1, 0, 1}, {0, 1, 0}); }

Filter laplacian(unsigned size) {
    using Weights = std::vector<int>;
    const std::array differences{Weights{1, -2, 1}, Weights{1, -2, 1}, Weights{1, 0, -2, 0, 1},
                                 Weights{1, 2, -1, -4, -1, 2, 1}};
    const std::array smoothings{Weights{0, 1, 0}, Weights{1, 2, 1}, Weights{1, 4, 6, 4, 1},
                                Weights{1, 6, 15, 20, 15, 6, 1}};
    Filter both = gradients(differences[size / 2], smoothings[size / 2], size < 7 ? DataType::S16 : DataType::S32);
    both.outputs = {[parts = both.outputs](Taps& taps) { return parts[0](taps) + parts[1](taps); }};
    return both;
}

void write_pixel(const Array& image, const Filter& filter, std::size_t k, const Border& border, const Indices& at,
                 std::byte* pixel) {
    for (Index channel = 0; channel < channels_of(image, filter); ++channel) {
        Taps taps = taps_at(image, filter, border, at, channel);
        store(filter.output_type, stored(filter, filter.outputs[k](taps)),
              pixel + channel * static_cast<Index>(data_size_from_type(filter.output_type)));
    }
}

bool is_near(const Array& image, const Filter& filter, const Border& border, const Indices& at,
             const std::byte* pixel) {
    for (Index channel = 0; channel < channels_of(image, filter); ++channel) {
        Taps taps = taps_at(image, filter, border, at, channel);
        const double error = filter.precision * std::max(std::ranges::max(taps), -std::ranges::min(taps));
        const double value = filter.outputs[0](taps);
        const double actual =
            load(filter.output_type, pixel + channel * static_cast<Index>(data_size_from_type(filter.output_type)));
        if (const bool is_near = actual >= stored(filter, value - error) && actual <= stored(filter, value + error);
            !is_near) {
            MESSAGE("at (", at[0], ",", at[1], ") is ", actual, "; wanted ", value);
            return false;
        }
    }
    return true;
}

Box defined_part(const Filter& filter, const Indices& extents) {
    Box box(extents);
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const Index side = axis == 0 ? filter.width : filter.height;
        box.start[axis] = std::min(side / 2, extents[axis]);
        box.end[axis] = std::max(box.start[axis], extents[axis] - (side - 1) / 2);
    }
    return box;
}

Indices image_shape(Random& random, Index most) {
    const auto width = std::min(
        random.pick<Index>({1, 2, 3, random.between(4, 70), random.between(60, 200), random.between(60, 200), 2200}),
        most);
    const auto height = std::clamp<Index>(most / width, 1, random.pick<Index>({1, 2, 3, 9, 19, 40}));
    return {width, height, random.one_in(5) ? 2 : 1};
}

Formula weighted(const std::vector<int>& mask, double scale) {
    return weighted_by_reals({mask.begin(), mask.end()}, scale);
}

Formula weighted_by_reals(const std::vector<double>& mask, double scale) {
    return [=](Taps& taps) { return std::inner_product(taps.begin(), taps.end(), mask.begin(), 0.0) / scale; };
}

std::vector<double> outer_product(const std::vector<double>& along_x, const std::vector<double>& along_y) {
    return outer(along_x, along_y);
}

std::vector<double> bell_curve(double sigma, Index radius) {
    std::vector<double> weights;
    for (Index x = -radius; x <= radius; ++x) {
        weights.push_back(std::exp(-static_cast<double>(x * x) / (2 * sigma * sigma)));
    }
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    std::ranges::for_each(weights, [&](double& weight) { weight /= total; });
    return weights;
}

std::vector<int> random_mask(Random& random, Index width, Index height, bool is_separable) {
    const auto weights = [&](Index count, Index most) {
        std::vector<int> list(static_cast<std::size_t>(count));
        std::ranges::generate(list, [&] { return static_cast<int>(random.between(-most / 2, most)); });
        return list;
    };
    const std::vector<int> row = weights(width, 150);
    return is_separable ? outer(row, weights(height, 14)) : weights(width * height, random.pick<Index>({2, 9, 32767}));
}

double divisor_of(const std::vector<int>& mask, std::uint32_t scale) {
    return scale == 0 ? std::max(std::abs(std::accumulate(mask.begin(), mask.end(), 0.0)), 1.0) : scale;
}

Formula ranked(double share, const std::vector<uint8_t>& mask) {
    return [=](Taps& taps) {
        std::erase_if(taps,
                      [&, k = std::size_t{0}](double /*tap*/) mutable { return !mask.empty() && mask[k++] != 255; });
        const auto wanted =
            taps.begin() + std::min(static_cast<Index>(share * static_cast<double>(taps.size())), std::ssize(taps) - 1);
        std::ranges::nth_element(taps, wanted);
        return *wanted;
    };
}

std::vector<uint8_t> pattern_mask(MatrixPattern pattern, int size, Random& random) {
    std::vector<uint8_t> mask(static_cast<std::size_t>(size) * static_cast<std::size_t>(size));
    for (int k = 0; uint8_t& entry : mask) {
        const int dx = std::abs(k % size - size / 2);
        const int dy = std::abs(k++ / size - size / 2);
        const std::array chosen{true, dx * dy == 0, dx + dy < 4, k == 2 || random.one_in(2)};
        entry = chosen[static_cast<std::size_t>(pattern)] ? 255 : 254;
    }
    return mask;
}

double survivor(Taps& t) {
    const auto at_most = [&](double tap) { return t[4] >= tap; };
    const auto below = [&](double tap) { return t[4] > tap; };
    return std::all_of(t.begin(), t.begin() + 4, at_most) && std::all_of(t.begin() + 5, t.end(), below) ? t[4] : 0;
}

} // namespace test::filters
