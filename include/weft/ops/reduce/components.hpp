#pragma once

#include <weft/engine/reduce/components.hpp>
#include <weft/ops/reduce/whole_image.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class A, std::size_t Rank = rank_for<A>>
Reduced<std::size_t> find_components(const char* name, const A& image, std::span<const Argument<Rank>> labels,
                                     std::span<ConnectedComponent> components,
                                     const ChoiceAndPlacement<Connectivity>& options) {
    const Connectivity connectivity = options.choice;
    const Placement& placement = options.placement;
    ComponentFinder finder;
    ComponentFinder::Labels target;
    const auto start = [&](Graph<Rank>& graph, const Array<Rank>& operand) {
        graph.refuse(ComponentFinder::check(operand.extents[0], operand.extents[1], connectivity));
        if (Box<Rank> all; !labels.empty()) {
            const Array<Rank>& array = labels[0].array;
            graph.refuse(check_outputs(labels, {}, all));
            const Status fits = check_shape(array, operand, false, "the image's ");
            graph.refuse(fits ? fits : about("the output", {}, fits));
            target = {array.first, array.strides[0], array.strides[1]};
        }
        finder = graph.status ? ComponentFinder(graph.arena, operand.extents[0], operand.extents[1]) : finder;
        return std::clamp<std::size_t>(placement.threads, 1, parts_for(operand));
    };
    const auto consume = [&](const Runs& runs, const Box<Rank>& box, std::size_t /*part*/) {
        finder.add(pack_non_zeros<NumberOf<A>>, runs[0], box.start[0], box.start[1], box.extent(1));
    };
    Reduced<std::size_t> found;
    const auto finish = [&] { found.value = finder.finish(connectivity, components, target); };
    found.status = consume_runs<Rank>(name, placement, {start, consume, finish, 1}, adapt<NumberOf<A>>(image));
    return found;
}

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// Counts the groups of touching pixels that are not 0, in an image of under 2^31. It lists as many as `components`
/// holds, in the order of their first pixels, row by row. It runs at once, and takes the options of `sum`, and a
/// Connectivity, by default eight.
template <detail::Reducible A, detail::ChoiceOrResource<Connectivity>... Options>
    requires(detail::facts<A>.rank == 2)
Reduced<std::size_t> connected_components(const A& image, std::span<ConnectedComponent> components = {},
                                          Options&&... options) {
    return detail::find_components("connected_components", image, {}, components,
                                   detail::ChoiceAndPlacement(Connectivity::eight, options...));
}

/// The same, and it labels each pixel with its component's place in that order, from 1, or with 0. The image is read
/// first, so the labels may overlap it.
template <detail::OneOf<std::int32_t, std::uint32_t> Label, detail::Reducible A,
          detail::ChoiceOrResource<Connectivity>... Options>
    requires(detail::facts<A>.rank == 2)
Reduced<std::size_t> label_components(const View<Label, 2>& labels, const A& image,
                                      std::span<ConnectedComponent> components = {}, Options&&... options) {
    const auto output = detail::argument_of<detail::rank_for<A>>(labels);
    return detail::find_components("label_components", image, {&output, 1}, components,
                                   detail::ChoiceAndPlacement(Connectivity::eight, options...));
}

} // namespace weft::inline WEFT_ISA
