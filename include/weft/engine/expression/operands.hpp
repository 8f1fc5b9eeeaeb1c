#pragma once

#include <weft/engine/expression/nodes.hpp>

// What may be an operand, and how operands of different kinds meet.
namespace weft::detail::inline WEFT_ISA {

template <class T>
struct ElementOfOperand {
    using type = typename T::value_type;
};
template <Constant T>
struct ElementOfOperand<T> {
    using type = T;
};
template <class T>
using ElementOf = typename ElementOfOperand<T>::type;

/// How firmly an operand keeps its element type. Constants take theirs from what they meet.
enum class Typing { plain_value, along, fixed };

template <class T>
inline constexpr Typing typing = facts<T>.kind == NodeKind::along ? Typing::along : Typing::fixed;
template <Constant T>
inline constexpr Typing typing<T> = Typing::plain_value;

template <class To, class From>
concept HoldsEveryValueOf = std::same_as<To, From> || (Integer<To> && Integer<From> && sizeof(To) > sizeof(From) &&
                                                       (std::is_signed_v<To> || std::is_unsigned_v<From>));

/// A constant that can take the type To.
template <class Operand, class To>
concept CanAdapt = typing<Operand> != Typing::fixed &&
                   ((std::integral<To> && std::integral<ElementOf<Operand>>) ||
                    ((std::floating_point<To> || Half<To>) && std::is_arithmetic_v<ElementOf<Operand>>));

template <class To, class Operand>
concept CanBecome = HoldsEveryValueOf<To, ElementOf<Operand>> || CanAdapt<Operand, To>;

/// The first of the most firmly typed operands' types that all can become, or void.
template <class... Operands>
struct CommonElementOf {
    template <class Candidate = void, class... Others>
    static auto first_of() {
        if constexpr (std::is_void_v<Candidate>) {
            return std::type_identity<void>{};
        } else if constexpr (((typing<Candidate> >= typing<Operands> && CanBecome<ElementOf<Candidate>, Operands>) &&
                              ...)) {
            return std::type_identity<ElementOf<Candidate>>{};
        } else {
            return first_of<Others...>();
        }
    }
};

template <class... Operands>
using CommonOrVoid = typename decltype(CommonElementOf<Operands...>::template first_of<Operands...>())::type;

/// Where there is none, any will do, so that no other error follows the assertion below.
template <class... Operands>
using CommonElement = std::conditional_t<std::is_void_v<CommonOrVoid<Operands...>>, float, CommonOrVoid<Operands...>>;

// These checks assert, since a constraint that fails cannot say what to write instead.

template <class... Operands>
inline constexpr bool elements_agree = [] {
    static_assert(!std::is_void_v<CommonOrVoid<Operands...>>,
                  "the operands have different element types: convert one with weft::cast, such as "
                  "weft::cast<float>(bytes) * 0.5f");
    return true;
}();

template <class... Operands>
inline constexpr bool ranks_agree = [] {
    constexpr std::size_t rank = joined_facts({facts<Operands>...}).rank;
    static_assert(
        rank == 0 ||
            ((facts<Operands>.least_rank <= rank && (facts<Operands>.rank == 0 || facts<Operands>.rank == rank)) &&
             ...),
        "the ranks differ: give the lower one an axis of 1, which broadcasts, such as "
        "weft::reshape(plane, weft::Extents{1, width, height}), or take one index of the higher with weft::at<Axis>");
    return true;
}();

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// A view, an `along` or the result of an operation.
template <class T>
concept Expression = detail::facts<T>.is_node();

/// An expression with a shape of its own, of at least `Least` axes.
template <class A, std::size_t Least = 1>
concept OfRank = Expression<A> && detail::facts<A>.rank >= Least;

/// What operations take: an expression or a plain value, or inside `elementwise` a batch.
template <class T>
concept Operand = Expression<T> || detail::Constant<T> || detail::is_batch<T>;

/// Views have one rank, and each `along` names an axis below it.
template <class... Operands>
concept SameRank = detail::ranks_agree<Operands...>;

/// Operands have one element type. An integer type also meets a wider one that holds all its values, and constants
/// adapt, except from floating point to integer. Anything else needs `cast`.
template <class... Operands>
concept SameElement = detail::elements_agree<Operands...>;

/// Operands that one operation can take together. Plain values alone are not weft's business.
template <class... Operands>
concept Compatible = (Operand<Operands> && ...) && !(detail::Constant<Operands> && ...) && SameRank<Operands...> &&
                     SameElement<Operands...>;

/// Of 8, 16 or 32 bits.
template <class... Operands>
concept Integers = Compatible<Operands...> && Integer<detail::CommonElement<Operands...>>;

/// `float`, Float16 or BFloat16.
template <class... Operands>
concept Reals = Compatible<Operands...> && detail::OneOf<detail::CommonElement<Operands...>, float, Float16, BFloat16>;

template <class... Operands>
concept Numbers =
    Compatible<Operands...> && (Number<detail::CommonElement<Operands...>> || Half<detail::CommonElement<Operands...>>);

/// An operand whose element type is one of Types.
template <class Operand, class... Types>
concept ElementsAre = Compatible<Operand> && detail::OneOf<detail::ElementOf<Operand>, Types...>;

} // namespace weft::inline WEFT_ISA

namespace weft::detail::inline WEFT_ISA {

template <class T>
concept HoldsComplex = Operand<T> && OneOf<ElementOf<T>, std::complex<float>, ComplexInt16>;

/// An integer out of range is clamped, and noted in `fault`.
template <class To, class From>
constexpr To convert_constant(From value, Fault& fault) {
    if constexpr (std::integral<To> && std::integral<From> && !std::same_as<To, From>) {
        if (std::cmp_less(+value, +std::numeric_limits<To>::min()) ||
            std::cmp_greater(+value, +std::numeric_limits<To>::max())) {
            const bool negative = std::cmp_less(+value, 0);
            const Index given =
                negative ? static_cast<Index>(value) : saturating_index(static_cast<std::size_t>(value));
            const Fault misfit{
                "a constant is {}; wanted one that fits its operands' type, from {} to {}",
                {given, std::numeric_limits<To>::min(), saturating_index(std::numeric_limits<To>::max())}};
            fault = fault ? fault : misfit;
            return negative ? std::numeric_limits<To>::min() : std::numeric_limits<To>::max();
        }
    }
    if constexpr (Half<From> && !Half<To>) {
        return to_float(value);
    } else if constexpr (std::same_as<To, Float16> && !Half<From>) {
        return to_float16(static_cast<float>(value));
    } else if constexpr (std::same_as<To, BFloat16> && !Half<From>) {
        return to_bfloat16(static_cast<float>(value));
    } else {
        return static_cast<To>(value);
    }
}

template <class To, Rounding Mode = Rounding::toward_zero>
struct Convert {
    template <class From, std::size_t N>
    Batch<To, N> operator()(const Batch<From, N>& values) const {
        return convert<To, Mode>(values);
    }
};

/// Operations on batches return no status, so they leave here what was wrong with their plain arguments.
inline thread_local constinit Fault batch_fault;

template <class Operation>
WEFT_IN_LOOP inline void note_fault(const Operation& operation) {
    if constexpr (requires { operation.fault.message; }) {
        if (operation.fault) [[unlikely]] {
            batch_fault = operation.fault;
        }
    }
}

template <class T>
inline constexpr std::size_t lanes_in_batch = 0;
template <class T>
    requires is_batch<T>
inline constexpr std::size_t lanes_in_batch<T> = T::size;

template <std::size_t N, class T>
WEFT_IN_LOOP inline auto in_registers(const T& operand) {
    if constexpr (is_batch<T>) {
        return operand;
    } else {
        static_assert(facts<T>.kind == NodeKind::scalar, "batches mix only with batches and plain values");
        note_fault(operand);
        return Batch<ElementOf<T>, N>::broadcast(operand.value);
    }
}

/// Runs an operation now if an operand is a batch, and otherwise puts it in a tree. So every operation is written
/// once and serves both expressions and users' functions.
template <class Operation, class... Operands>
WEFT_IN_LOOP constexpr auto apply_operation(const Operation& operation, const Operands&... operands) {
    if constexpr ((is_batch<Operands> || ...)) {
        note_fault(operation);
        return call_on_batches(operation, in_registers<std::max({lanes_in_batch<Operands>...})>(operands)...);
    } else {
        return Lazy<Operation, Operands...>{operation, {{operands}...}};
    }
}

template <class To, std::size_t Axis, class From, std::size_t Count>
constexpr Along<Axis, To, Count> convert_along(const Along<Axis, From, Count>& constants) {
    Along<Axis, To, Count> converted{{}, constants.fault};
    for (std::size_t i = 0; i < Count; ++i) {
        converted.values[i] = convert_constant<To>(constants.values[i], converted.fault);
    }
    return converted;
}

/// The operand as a node or batch of element type To, which it can become.
template <class To, class T>
WEFT_IN_LOOP constexpr decltype(auto) adapt(const T& operand) {
    if constexpr (Constant<T>) {
        Fault fault;
        const To value = convert_constant<To>(operand, fault);
        return Scalar<To>{value, fault};
    } else if constexpr (std::same_as<To, ElementOf<T>>) {
        return operand; // A reference, which spares copying whole trees.
    } else if constexpr (facts<T>.kind == NodeKind::along) {
        return convert_along<To>(operand);
    } else {
        return apply_operation(Convert<To>{}, operand);
    }
}

/// Applies an operation after bringing its operands to their common element type. 16-bit floats go through `float`.
template <class Operation, class... Operands>
WEFT_IN_LOOP constexpr auto apply_to_common(const Operation& operation, const Operands&... operands) {
    using T = CommonElement<Operands...>;
    if constexpr (Half<T>) {
        auto result = apply_operation(operation, adapt<float>(operands)...);
        if constexpr (std::same_as<ElementOf<decltype(result)>, float>) {
            return adapt<T>(result);
        } else {
            return result;
        }
    } else {
        return apply_operation(operation, adapt<T>(operands)...);
    }
}

/// An operation that is one function of registers.
template <class Function>
struct PerRegister {
    [[no_unique_address]] Function function;

    template <class... Batches>
    WEFT_IN_LOOP auto operator()(const Batches&... batches) const {
        return per_register(function, batches...);
    }
};

/// Applies a function of registers of the operands' common element type.
template <class Function, class... Operands>
WEFT_IN_LOOP constexpr auto apply_per_register(Function function, const Operands&... operands) {
    return apply_to_common(PerRegister<Function>{function}, operands...);
}

} // namespace weft::detail::inline WEFT_ISA
