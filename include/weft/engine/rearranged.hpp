#pragma once

#include <weft/core/mapping/piece.hpp>
#include <weft/engine/copy/listed.hpp>
#include <weft/engine/typed_source.hpp>

// Runs a mapping in the typed layer. Pieces of a view go to the copy engine, and those of an expression to the map
// engine, with the piece's strides on every leaf.
namespace weft::detail::inline WEFT_ISA {

/// Two more than the output's axes serve a block. Any further loops are walked outside the engines.
template <std::size_t Rank>
inline constexpr std::size_t piece_rank = Rank + 2;

/// A source that the copy engine can read.
template <std::size_t Rank>
struct PlainSource {
    const std::byte* first = nullptr;
    std::array<Index, Rank> strides{};
};

template <std::size_t Rank, class Source>
PlainSource<Rank> plain_source(const Source& node) {
    if constexpr (is_view<Source>) {
        return {address_of(node), broadcast_strides<Rank>(Argument<Source::rank>(node))};
    } else if constexpr (facts<Source>.kind == NodeKind::scalar) {
        return {reinterpret_cast<const std::byte*>(&node.value)};
    } else {
        return {};
    }
}

/// Copies boxes of plain sources into a target.
template <std::size_t Rank>
class BoxCopier {
public:
    static constexpr std::size_t loop_rank = piece_rank<Rank>;

    BoxCopier(const CopyEntries<loop_rank>& engine, Index size, const Target<Rank>& target,
              std::span<const PlainSource<Rank>> sources)
        : engine_(engine), size_(size), target_(target), sources_(sources) {}

    void add(const Piece<Rank>& box) {
        auto loops = loops_of(box, std::array{target_.strides, sources_[box.source].strides});
        loops.origin[destination] -= target_.corner_offset();
        scheduler_.add({0, box.source}, loops);
    }

    void finish() { scheduler_.flush(); }

    void copy(Route route, const Loops<loop_rank, 2>& loops) const {
        CopyPlan<loop_rank> plan;
        engine_.plan(plan, loops, size_, target_.streaming);
        engine_.run(plan, target_.corner, sources_[route.source].first);
    }

    void interleave(const Interleaving<loop_rank>& plan) const {
        run_interleaving(
            plan, engine_.block_copy(size_), size_, target_.corner, [&](std::size_t k) { return sources_[k].first; },
            target_.streaming);
    }

private:
    const CopyEntries<loop_rank>& engine_;
    Index size_;
    const Target<Rank>& target_;
    std::span<const PlainSource<Rank>> sources_;
    TransferScheduler<loop_rank, const BoxCopier> scheduler_{size_, *this};
};

/// Evaluates one box of an element-wise expression into a target.
template <std::size_t Rank, class Tree>
void map_box(const Tree& tree, const Piece<Rank>& box, const Target<Rank>& target) {
    using T = typename Tree::value_type;
    const Program program(without_memory(tree));
    constexpr std::size_t count = decltype(program)::count;
    const auto shape = shape_of<facts<Tree>.rank>(tree);
    std::apply(
        [&]<class... Leaves>(const Leaves&... leaves) {
            auto loops =
                loops_of(box, std::array{target.strides, broadcast_strides<Rank>(argument_of(leaves, shape))...});
            loops.origin[0] -= target.corner_offset();
            const MapCall<count> call{program.row_loop(), &program, {copy_block<sizeof(T)>, stager_of<Leaves>...}};
            for_each_of_rank<piece_rank<Rank>>(simplify(loops), [&](const auto& inner) {
                run_map(plan_map(inner, decltype(program)::Types::sizes, call.loop, target.streaming), call,
                        {target.corner, argument_of(leaves, shape).first...});
            });
        },
        leaves_of(tree));
}

/// The producer of a mapping's values. Each source is a view, a constant or an element-wise expression.
template <class T, std::size_t Rank, class Mapping, class... Sources>
struct Rearranged {
    using value_type = T;
    static constexpr std::size_t rank = Rank;

    Mapping mapping;
    std::tuple<Sources...> sources;

    const std::array<Index, Rank>& extents() const { return mapping.extents; }

    template <class... Outputs>
    void check(Status& status, const Outputs&... outputs) const {
        std::apply([&](const auto&... each) { (check_source(status, each, outputs...), ...); }, sources);
        check_fault(status, mapping.fault);
    }

    void write(const Target<Rank>& target) const {
        const auto plain =
            std::apply([](const auto&... each) { return std::array{plain_source<Rank>(each)...}; }, sources);
        BoxCopier<Rank> copier(copy_entries<T, piece_rank<Rank>>, sizeof(T), target, plain);
        const auto write_box = [&](const Piece<Rank>& box) {
            repeat_static<sizeof...(Sources)>([&](auto k) {
                if constexpr (facts<std::tuple_element_t<k, std::tuple<Sources...>>>.kind == NodeKind::lazy) {
                    if (box.source == k) {
                        map_box(std::get<k>(sources), box, target);
                    }
                }
            });
            if (plain[box.source].first != nullptr) {
                copier.add(box);
            }
        };
        for_each_box_of(mapping, target.box, sizeof(T), write_box);
        copier.finish();
    }
};

template <class Mapping, class First, class... Others>
auto rearrange(const Mapping& mapping, const First& first, const Others&... others) {
    constexpr std::size_t rank = std::tuple_size_v<decltype(mapping.extents)>;
    return Produced<Rearranged<typename First::value_type, rank, Mapping, First, Others...>>{
        {mapping, {first, others...}}};
}

} // namespace weft::detail::inline WEFT_ISA
