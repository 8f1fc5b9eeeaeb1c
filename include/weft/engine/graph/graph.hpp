#pragma once

#include <weft/engine/arguments.hpp>
#include <weft/engine/graph/stage.hpp>

#include <cstring>

namespace weft::detail {

/// What makes two stages with the same inputs equal.
struct StageKey {
    /// The address of a variable that stands for the parameters' type.
    const void* kind;
    const void* parameters;
    bool (*are_equal)(const void*, const void*);
};

template <std::size_t Rank>
std::uint64_t counted_axes_of(const Node<Rank>& node) {
    std::uint64_t counted = 0;
    for (const Node<Rank>* const input : node.inputs) {
        counted |= input->counted_axes;
    }
    // Any other stage may move them, and a reduction ends its own.
    if (counted != 0 && !node.stage->traits.is_elementwise) {
        counted = node.stage->traits.folded_axis == no_axis ? ~std::uint64_t{0}
                                                            : counted & ~node.stage->traits.undivided_axes;
    }
    const bool is_positions = node.stage == nullptr && node.array.first == nullptr;
    std::uint64_t unit_axes = 0;
    for (std::size_t axis = 0; axis < std::min<std::size_t>(Rank, 64); ++axis) {
        const bool counts =
            is_positions ? node.array.strides[axis] == 1 && !node.array.empty() : has_bit(counted, axis);
        unit_axes |= counts && node.array.extents[axis] == 1 ? std::uint64_t{1} << axis : 0;
    }
    return unit_axes;
}

/// Values and the stages between them, built in an arena. After a refusal, or when the arena is full, it takes no more
/// and gives out a value of no use.
template <std::size_t Rank>
class Graph {
public:
    using Value = Node<Rank>*;
    using Values = std::span<const Value>;

    /// A node that is the caller's memory.
    struct Memory {
        Value value;
        /// Among the views and constants, from the left.
        std::size_t place;
        const char* borrowed_as;
        Origin origin;
        const Memory* previous;
    };

    /// The stages' results are stored with `fastest_axis` innermost, then those after it, round to 0.
    explicit Graph(Arena& memory, std::size_t fastest = 0) : arena(memory), fastest_axis(fastest) {}
    Graph(const Graph&) = delete;
    Graph& operator=(const Graph&) = delete;
    ~Graph() = default;

    /// Equal views are one value, and so are equal constants.
    Value add(const Argument<Rank>& argument);

    /// Memory that has been checked.
    Value add_checked(const Array<Rank>& array) { return add_node({array}); }

    /// Copies the stage and the list of inputs.
    template <std::derived_from<Stage<Rank>> Kind>
    Value add(const Kind& stage, Values inputs, const Shape<Rank>& extents, Index element_size) {
        return add_node({{nullptr, element_size, 1, Rank, extents}, keep(stage), inputs});
    }

    /// An earlier result of equal parameters and inputs, or else that of make().
    Value merged(const StageKey& key, Values inputs, FunctionRef<Value()> make);

    /// A copy that lasts as long as the graph, or null.
    template <class T>
    T* keep(const T& object) {
        return arena.make(1, object).data();
    }

    /// These keep the first failure, and ignore success.
    Value refuse(Status failed) {
        status = status ? std::move(failed) : status;
        return &nothing_;
    }
    Value refuse(const Fault& fault) { return fault ? refuse(failure(fault)) : &nothing_; }

    /// Refuses a value that has neither `wanted`'s extents, which are `whose`, nor 1s that `may_broadcast`.
    void check_fit(const Node<Rank>& value, const Array<Rank>& wanted, bool may_broadcast, const char* whose);

    /// Gives each value its `joined` stage, where that is of use.
    void join_stages();

    bool is_sound() const { return status && !arena.is_full(); }
    std::size_t size() const { return last == nullptr ? 0 : last->number + 1; }

    Arena& arena;
    std::size_t fastest_axis;
    /// Whether the scratch that it takes must follow from shapes alone.
    bool has_fixed_scratch = false;
    Status status;
    Value last = nullptr;
    const Memory* last_memory = nullptr;

private:
    struct Known {
        StageKey key;
        Values inputs;
        Value value;
        const Known* previous;
    };

    Value add_node(Node<Rank> node);

    Node<Rank> nothing_;
    const Known* last_known_ = nullptr;
    std::size_t arguments_ = 0;
};

template <std::size_t Rank>
Node<Rank>* Graph<Rank>::add(const Argument<Rank>& argument) {
    const std::size_t place = argument.borrowed_as == nullptr && argument.is_numbered ? arguments_++ : arguments_;
    if (const Status found = check_input(argument); !found) {
        return refuse(about(argument, place, found));
    }
    const Array<Rank>& array = argument.array;
    for (const Memory* known = last_memory; known != nullptr && argument.borrowed_as == nullptr;
         known = known->previous) {
        const Array<Rank>& other = known->value->array;
        if (known->borrowed_as == nullptr && other.rank == array.rank && other.extents == array.extents &&
            other.strides == array.strides && other.element_size == array.element_size &&
            (other.first == array.first ||
             (argument.origin == Origin::constants && known->origin == Origin::constants &&
              std::memcmp(other.first, array.first, static_cast<std::size_t>(array.dense_size())) == 0))) {
            return known->value;
        }
    }
    Node<Rank>* const value = add_node({array});
    const Memory* const memory = keep(Memory{value, place, argument.borrowed_as, argument.origin, last_memory});
    last_memory = is_sound() ? memory : last_memory;
    return value;
}

template <std::size_t Rank>
Node<Rank>* Graph<Rank>::merged(const StageKey& key, Values inputs, FunctionRef<Value()> make) {
    for (const Known* known = last_known_; known != nullptr; known = known->previous) {
        if (known->key.kind == key.kind && std::equal(inputs.begin(), inputs.end(), known->inputs.begin()) &&
            key.are_equal(known->key.parameters, key.parameters)) {
            return known->value;
        }
    }
    Node<Rank>* const value = is_sound() ? make() : &nothing_;
    const Known* const known = keep(Known{key, arena.copy(inputs), value, last_known_});
    last_known_ = is_sound() ? known : last_known_;
    return value;
}

template <std::size_t Rank>
Node<Rank>* Graph<Rank>::add_node(Node<Rank> node) {
    for (const Node<Rank>* const input : node.inputs) {
        if (input->array.dense_size() > largest_array) {
            refuse(failure("an operand has shape ", input->array.stated_extents(),
                           ", whose size overflows; wanted at most 2^60 bytes"));
        }
    }
    node.counted_axes = counted_axes_of(node);
    node.inputs = arena.copy(node.inputs);
    node.number = size();
    node.previous = last;
    Node<Rank>* const added = keep(node);
    return is_sound() ? last = added : &nothing_;
}

template <std::size_t Rank>
void Graph<Rank>::join_stages() {
    for (Node<Rank>* node = last; node != nullptr; node = node->previous) {
        std::ptrdiff_t readers = 0;
        for (const Node<Rank>* other = last; node->joined != nullptr && other != nullptr; other = other->previous) {
            readers += std::count(other->inputs.begin(), other->inputs.end(), node->inputs[0]);
        }
        if (readers == 1) {
            node->stage = node->joined;
            node->inputs = node->inputs[0]->inputs;
        }
    }
}

template <std::size_t Rank>
void Graph<Rank>::check_fit(const Node<Rank>& value, const Array<Rank>& wanted, bool may_broadcast, const char* whose) {
    if (const Status found = check_shape(value.array, wanted, may_broadcast, whose); !found) {
        const Memory* memory = last_memory;
        while (memory != nullptr && memory->value != &value) {
            memory = memory->previous;
        }
        refuse(about(memory == nullptr ? "an operand" : input_name(nullptr, memory->place), {}, found));
    }
    for (std::size_t axis = 0; axis < std::min<std::size_t>(Rank, 64) && value.stage != nullptr; ++axis) {
        if (has_bit(value.counted_axes, axis) && wanted.extents[axis] > 1) {
            refuse(failure("a position or range under a filter, movement or reduction is 1 long on axis ", axis,
                           ", and would be repeated; wanted it beside an operand that is ", wanted.extents[axis],
                           " long there"));
        }
    }
}

#ifdef WEFT_LINKED
extern template class Graph<engine_rank>;
#endif

using TensorGraph = Graph<engine_rank>;

} // namespace weft::detail
