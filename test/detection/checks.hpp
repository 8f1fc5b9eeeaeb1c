#pragma once

#include "operands.hpp"
#include "reference.hpp"

// Each of these draws a case, has `run` compute it in one of the layers, and compares that with the reference.
namespace test::detection {

/// Wide, crowded with ties, sorted either way, or with every special value.
inline std::function<double(const Indices&)> any_scores(Random& random) {
    const Index kind = random.between(0, 5);
    return [&random, kind, count = 0.0](const Indices& /*at*/) mutable -> double {
        switch (kind) {
        case 0: return static_cast<double>(random.between(-1, 2));
        case 1: return count += 1;
        case 2: return count -= 0.25;
        case 3: return random.value<float>();
        default: return static_cast<double>(random.between(-(1 << 20), 1 << 20)) / (kind == 4 ? 1 : 8192);
        }
    };
}

template <class Storage>
std::vector<double> line_of(const Numbers<Storage>& numbers, Indices at, std::size_t axis) {
    std::vector<double> line;
    for (at[axis] = 0; at[axis] < numbers.extents()[axis]; ++at[axis]) {
        line.push_back(numbers[at]);
    }
    return line;
}

/// run(values, indices, scores, order).
template <class Storage>
void check_top_k(Random& random, Coding coding, DataType index_type, std::size_t axis, const auto& run) {
    Indices extents = random.shape(3, random.one_in(4) ? 9000 : 600);
    if (random.one_in(2)) {
        std::swap(extents[axis], *std::ranges::max_element(extents));
    }
    const Numbers<Storage> scores(random, extents, coding, any_scores(random));
    const Index k = extents[axis] =
        std::min(extents[axis], random.pick<Index>({1, random.between(1, 9), random.between(1, 300), 9000}));
    Numbers<Storage> values(random, extents, coding);
    Numbers<Storage> indices(random, extents, {index_type});
    const auto order = random.pick<weft::TopOrder>({weft::TopOrder::largest, weft::TopOrder::smallest});
    std::map<Indices, Indices> rankings;
    const auto source_of = [&](Indices at) {
        const Index place = std::exchange(at[axis], 0);
        Indices& ranked = rankings[at];
        ranked = ranked.empty() ? ranking(line_of(scores, at, axis), order) : std::move(ranked);
        at[axis] = ranked[static_cast<std::size_t>(place)];
        return at;
    };
    const Expectation wanted(values, Box(extents), [&](const Indices& at, std::byte* element) {
        std::copy_n(scores.address_of(source_of(at)), scores.element_size(), element);
    });
    const std::vector<std::byte> before = indices.snapshot();
    CAPTURE(k);
    run(values, indices, scores, order);
    indices.require(
        Box(extents), before, [&](const Indices& at) { return static_cast<double>(source_of(at)[axis]); }, 0);
    REQUIRE(wanted.is_met());
}

/// run(output, its box, scores, targets, k).
template <class Storage>
void check_in_top_k(Random& random, Coding coding, const auto& run) {
    const Indices extents = random.shape(2, 3000);
    const Numbers<Storage> scores(random, extents, coding, any_scores(random));
    const Numbers<Storage> targets(random, {extents[1]}, {DataType::S32},
                                   [&](const Indices& /*at*/) { return random.between(0, extents[0] - 1); });
    Numbers<Storage> output(random, {extents[1]}, {DataType::U8});
    const Index k = random.between(0, extents[0]);
    const Box box = Box::random_part(random, output.extents());
    const std::vector<std::byte> before = output.snapshot();
    run(output, box, scores, targets, k);
    const auto wanted = [&](const Indices& at) {
        const double own = scores[{static_cast<Index>(targets[at]), at[0]}];
        const auto above =
            std::ranges::count_if(line_of(scores, {0, at[0]}, 0), [&](double score) { return score > own; });
        return above < k && !std::isnan(own) ? 1 : 0;
    };
    output.require(box, before, wanted, 0);
}

inline SuppressionOptions any_suppression(Random& random, bool has_labels) {
    const auto limit = [&] {
        return random.pick<Index>({0, 1, random.between(2, 9), 40, INT64_MAX, INT64_MAX, INT64_MAX, INT64_MAX});
    };
    SuppressionOptions options{random.pick<float>({0, 0.25F, 0.3F, 0.5F, 0.5F, 0.75F, 1})};
    options.score_threshold =
        random.one_in(2) ? std::nullopt : std::optional(static_cast<float>(eighths(random, 0, 1)) / 2);
    options.most_per_class = limit();
    options.most_per_image = limit();
    options.format = static_cast<BoxFormat>(random.between(0, 3));
    options.order = static_cast<weft::DetectionOrder>(random.between(0, 1));
    // A Gaussian's last bits would decide the order of near ties.
    options.softening = random.pick<Softening>({Softening::none, Softening::none, Softening::linear, Softening::step});
    options.least_soft_score = random.pick<float>({0, 0.001F, 0.25F});
    options.classes_per_box =
        has_labels || random.one_in(2) ? 0 : random.between(1, options.softening == Softening::none ? 4 : 1);
    return options;
}

/// Number k of a box in a field of that side. Some are empty, turned over or not finite.
inline double any_box_number(Random& random, BoxFormat format, Index field, std::size_t k, double near) {
    if (random.one_in(300)) {
        return random.pick<double>({NAN, HUGE_VAL, -HUGE_VAL});
    }
    const auto side = static_cast<double>(random.between(random.one_in(20) ? -4 : 2, 12));
    const double far = format == BoxFormat::centre_and_size ? side : near + side;
    return k < 2 ? static_cast<double>(random.between(0, field)) : far;
}

template <class Storage>
BoxNumbers box_at(const Numbers<Storage>& boxes, Indices at) {
    BoxNumbers box{};
    for (const Index first = at[0]; float& number : box) {
        number = boxes.real(at);
        at[0] = std::min(at[0] + 1, first + 3);
    }
    return box;
}

/// Bit for bit, since boxes may hold NaN.
inline void require_equal(std::span<const Detection> found, std::span<const Detection> wanted) {
    REQUIRE(found.size() == wanted.size());
    for (std::size_t k = 0; k < found.size(); ++k) {
        const auto facts = [](const Detection& one) {
            return std::tuple(one.image, one.label, one.index, one.score, std::bit_cast<std::array<int, 4>>(one.box));
        };
        if (facts(found[k]) != facts(wanted[k])) {
            FAIL("detection ", k, " is box ", found[k].index, " of class ", found[k].label, " at ", found[k].score,
                 "; wanted ", wanted[k].index, " of ", wanted[k].label, " at ", wanted[k].score);
        }
    }
}

/// run(kept, boxes, scores, labels or null, options) gives the count. With many boxes, thousands survive.
template <class Storage>
void check_suppression(Random& random, Coding box_coding, Coding score_coding, bool has_many, const auto& run) {
    const bool has_labels = random.one_in(4);
    SuppressionOptions options = any_suppression(random, has_labels);
    options.most_per_image = has_many ? INT64_MAX : options.most_per_image;
    options.most_per_class = has_many ? random.pick<Index>({1500, INT64_MAX}) : options.most_per_class;
    const Index count = has_many ? random.between(2500, 4500)
                                 : random.pick<Index>({random.between(1, 20), random.between(1, 300), 700});
    const Indices extents{count, has_labels || has_many ? 1 : random.between(1, 5),
                          has_many ? 1 : random.between(1, 2)};
    const Index field = has_many ? 500 : random.pick<Index>({4, 30, 100});
    std::array<double, 4> last{};
    const Numbers<Storage> boxes(random, {4, count, random.one_in(2) ? 1 : extents[2]}, box_coding,
                                 [&](const Indices& at) {
                                     const auto k = static_cast<std::size_t>(at[0]);
                                     return last[k] = any_box_number(random, options.format, field, k, last[k % 2]);
                                 });
    const auto levels = random.pick<Index>({3, 100, 100000});
    const Numbers<Storage> scores(random, extents, score_coding, [&](const Indices& /*at*/) {
        return random.one_in(100)
                   ? NAN
                   : static_cast<double>(random.between(-levels / 8, levels)) / static_cast<double>(levels);
    });
    const Numbers<Storage> labels(random, extents, {DataType::S32}, [&](const Indices& /*at*/) {
        return random.pick<double>({0, 1, 1, 1, 1, -5, INT32_MAX, INT32_MIN});
    });

    std::vector<Detection> wanted;
    for (Index image = 0; image < extents[2]; ++image) {
        std::vector<Detection> all;
        Box({count, extents[1]}).for_each([&](const Indices& at) {
            const Indices place{at[0], at[1], image};
            all.push_back({static_cast<int>(image),
                           static_cast<int>(has_labels ? labels[place] : static_cast<double>(at[1])),
                           static_cast<int>(at[0]), scores.real(place), box_at(boxes, {0, at[0], image})});
        });
        std::ranges::copy(suppressed(all, options), std::back_inserter(wanted));
    }
    const std::size_t room = random.one_in(4) ? wanted.size() / 2 : wanted.size() + 1;
    std::vector<Detection> kept(room + 1, {.index = -7});
    REQUIRE(run(std::span(kept).first(room), boxes, scores, has_labels ? &labels : nullptr, options) == wanted.size());
    wanted.resize(std::min(room, wanted.size()));
    wanted.resize(kept.size(), {.index = -7});
    require_equal(kept, wanted);
}

/// run(output, its box, boxes, deltas, coding), for `deltas` {4, classes, count}, or if they are joined {4 classes,
/// count}.
template <class Storage>
void check_decoding(Random& random, Coding box_coding, Coding delta_coding, bool joins_classes, const auto& run) {
    const Indices shape = random.shape(2, 1200);
    const Indices extents = joins_classes ? Indices{4 * shape[0], shape[1]} : Indices{4, shape[0], shape[1]};
    const Numbers<Storage> boxes(random, joins_classes ? Indices{4, shape[1]} : Indices{4, 1, shape[1]}, box_coding,
                                 [&](const Indices& at) { return eighths(random, 0, 20) + (at[0] < 2 ? 200 : 210); });
    const Numbers<Storage> deltas(random, extents, delta_coding,
                                  [&](const Indices& /*at*/) { return eighths(random, -4, 4) / 8; });
    Numbers<Storage> output(random, extents, box_coding);
    weft::BoxCoding coding{static_cast<BoxFormat>(random.between(0, 3))};
    coding.weights = random.one_in(2) ? coding.weights : BoxNumbers{10, 7, 5, -3};
    coding.largest_growth = random.one_in(2) ? coding.largest_growth : 0.0625F;
    coding.far_corner = weft::is_data_type_quantized(box_coding.type) || random.one_in(2)
                            ? std::optional(weft::ImagePoint{230, 215})
                            : std::nullopt;
    Box box = Box::random_part(random, extents);
    box.start[0] = joins_classes ? 0 : box.start[0];
    box.end[0] = joins_classes ? extents[0] : box.end[0];
    const std::vector<std::byte> before = output.snapshot();
    run(output, box, boxes, deltas, coding);
    const auto wanted = [&](Indices at) {
        const Index k = at[0] % 4;
        at[0] -= k;
        const BoxNumbers moves = box_at(deltas, at);
        at[0] = 0;
        return decoded(box_at(boxes, at), moves, coding, static_cast<std::size_t>(k));
    };
    output.require(box, before, wanted, 2e-4);
}

/// run(output, cell, grid), for an output {4, count, width, height}, or with its last three joined.
template <class Storage>
void check_anchors(Random& random, Coding coding, bool joins_cells, const auto& run) {
    const Indices shape{random.between(1, 9), random.between(1, 20), random.between(1, 20)};
    const Numbers<Storage> cell(random, {4, shape[0]}, coding,
                                [&](const Indices& /*at*/) { return eighths(random, -30, 30); });
    const weft::AnchorGrid grid{{shape[1], shape[2]},
                                {eighths(random, 1, 16), eighths(random, 1, 16)},
                                random.pick<float>({0, 0.5F}),
                                random.pick<weft::ImagePoint>({{1, 1}, {300, 170}}),
                                random.one_in(3)};
    Numbers<Storage> output(
        random, joins_cells ? Indices{4, shape[0] * shape[1] * shape[2]} : Indices{4, shape[0], shape[1], shape[2]},
        coding);
    const std::vector<std::byte> before = output.snapshot();
    run(output, cell, grid);
    const auto wanted = [&](const Indices& given) {
        const Indices at = joins_cells ? Indices{given[0], given[1] % shape[0], given[1] / shape[0] % shape[1],
                                                 given[1] / shape[0] / shape[1]}
                                       : given;
        const bool is_x = at[0] % 2 == 0;
        const double shift = (static_cast<double>(at[is_x ? 2 : 3]) + grid.offset) * (is_x ? grid.step.x : grid.step.y);
        const double corner = (cell[{at[0], at[1]}] + shift) / (is_x ? grid.unit.x : grid.unit.y);
        return grid.clips ? std::clamp(corner, 0.0, 1.0) : corner;
    };
    output.require(Box(output.extents()), before, wanted, 1e-6);
}

inline void draw_options(Random& random, weft::RoiAlignOptions& options) {
    options.samples = random.between(0, 3);
    options.half_pixel = random.one_in(2);
    options.takes_maximum = random.one_in(3);
}

inline void draw_options(Random& random, weft::RoiPoolOptions& options) { options.bins_overlap = random.one_in(2); }

/// run(output, its box, image, regions, options). Regions reach past the image, and some are turned over.
template <class Storage, class Options>
void check_regions(Random& random, Coding coding, Coding region_coding, bool is_planar, const auto& run) {
    const auto laid_out = [&](const Indices& at) { return is_planar ? Indices{at[1], at[2], at[0], at[3]} : at; };
    const Indices shape{random.pick<Index>({1, 3, random.between(4, 40), random.between(60, 140)}),
                        random.between(1, 9), random.between(1, 9), random.between(1, 3)};
    const Numbers<Storage> image(random, laid_out(shape), coding,
                                 [&](const Indices& /*at*/) { return eighths(random, -8, 8); });
    const Index first = random.between(0, 1);
    const Index count = random.between(1, 3);
    const Numbers<Storage> regions(random, {first + 4, count}, region_coding, [&](const Indices& at) {
        const Index side = shape[1 + static_cast<std::size_t>((at[0] + first) % 2)];
        const double corner =
            at[0] - first < 2 ? eighths(random, -4, side) : eighths(random, 0, random.one_in(8) ? 40 : 2 * side);
        return at[0] < first ? static_cast<double>(random.between(0, shape[3] - 1)) * region_coding.scale : corner;
    });
    Options options{{random.between(1, 4), random.between(1, 4)}, random.pick<float>({1, 0.5F, 0.75F})};
    draw_options(random, options);
    Numbers<Storage> output(random, laid_out({shape[0], options.size.width, options.size.height, count}), coding);
    const Box box = Box::random_part(random, output.extents());
    const std::vector<std::byte> before = output.snapshot();
    run(output, box, image, regions, options);
    const auto wanted = [&](const Indices& given) {
        const Indices at = is_planar ? Indices{given[2], given[0], given[1], given[3]} : given;
        const auto number = static_cast<Index>(first == 0 ? 0 : regions[{0, at[3]}] / region_coding.scale);
        const Plane plane{shape[1], shape[2], [&](Index x, Index y) { return image[laid_out({at[0], x, y, number})]; }};
        return pooled(plane, box_at(regions, {first, at[3]}), options, at[1], at[2]);
    };
    output.require(box, before, wanted, 1e-5);
}

} // namespace test::detection
