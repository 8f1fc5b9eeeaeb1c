#pragma once

#include <weft/engine/expression.hpp>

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

/// Constants take their type from what they meet: a plain one sooner than an `along`.
template <class T>
inline constexpr int firmness = facts<T>.kind == NodeKind::along ? 1 : 2;
template <Constant T>
inline constexpr int firmness<T> = 0;

template <class To, class From>
concept HoldsEveryValueOf = std::same_as<To, From> || (Integer<To> && Integer<From> && sizeof(To) > sizeof(From) &&
                                                       (std::is_signed_v<To> || std::is_unsigned_v<From>));

template <class To, class Operand>
concept CanBecome =
    HoldsEveryValueOf<To, ElementOf<Operand>> ||
    (firmness<Operand> < 2 && ((std::integral<To> && std::integral<ElementOf<Operand>>) ||
                               ((std::floating_point<To> || Half<To>) && std::is_arithmetic_v<ElementOf<Operand>>)));

/// The first of the firmest operands' types that all can become, or void.
template <class... Operands>
struct CommonElementOf {
    template <class Candidate>
    static constexpr bool serves =
        firmness<Candidate> == std::max({firmness<Operands>...}) && (CanBecome<ElementOf<Candidate>, Operands> && ...);

    static constexpr std::array<bool, sizeof...(Operands)> serving{serves<Operands>...};
    using type = std::tuple_element_t<std::find(serving.begin(), serving.end(), true) - serving.begin(),
                                      std::tuple<ElementOf<Operands>..., void>>;
};
template <class... Operands>
using CommonElement = typename CommonElementOf<Operands...>::type;

template <class... Operands>
constexpr bool ranks_agree() {
    constexpr std::size_t rank = std::max({facts<Operands>.rank...});
    return rank == 0 ||
           ((facts<Operands>.least_rank <= rank && (facts<Operands>.rank == 0 || facts<Operands>.rank == rank)) && ...);
}

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// A view, an `along` or the result of an operation.
template <class T>
concept Expression = detail::facts<T>.is_node();

/// What a layout operation takes: a view, or an element-wise expression of views, with at least `LeastRank` axes. To
/// apply one to a lazy layout operation's result, assign that first.
template <class A, std::size_t LeastRank = 1>
concept Rearrangeable = Expression<A> && detail::facts<A>.rank >= LeastRank && !detail::facts<A>.has_produced;

/// What operations take: an expression or a plain value, or inside `elementwise` a batch.
template <class T>
concept Operand = Expression<T> || detail::Constant<T> || detail::is_batch<T>;

/// Views have one rank, and each `along` names an axis below it.
template <class... Operands>
concept SameRank = detail::ranks_agree<Operands...>();

/// Operands have one element type. An integer type also meets a wider one that holds all its values, and constants
/// adapt, except from floating point to integer. Anything else needs `cast`.
template <class... Operands>
concept SameElement = !std::is_void_v<detail::CommonElement<Operands...>>;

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

/// An integer out of range is clamped, and noted in `misfit`.
template <class To, class From>
constexpr To convert_constant(From value, Misfit& misfit) {
    if constexpr (std::integral<To> && std::integral<From> && !std::same_as<To, From>) {
        if (std::cmp_less(+value, +std::numeric_limits<To>::min()) ||
            std::cmp_greater(+value, +std::numeric_limits<To>::max())) {
            const bool negative = std::cmp_less(+value, 0);
            const auto bits = static_cast<std::uint64_t>(+value);
            misfit = misfit.happened ? misfit : Misfit{true, negative, negative ? 0 - bits : bits};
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
struct BatchComplaints {
    Misfit misfit;
    Requirement requirement{true, nullptr, 0, nullptr};
};
inline thread_local constinit BatchComplaints batch_complaints;

/// Runs an operation now if an operand is a batch, and otherwise puts it in a tree. So every operation is written
/// once and serves both expressions and users' functions.
template <class Operation, class... Operands>
[[gnu::always_inline]] constexpr auto apply_operation(const Operation& operation, const Operands&... operands) {
    if constexpr ((is_batch<Operands> || ...)) {
        constexpr std::size_t lanes = std::max({[] {
            if constexpr (is_batch<Operands>) {
                return Operands::size;
            } else {
                return std::size_t{0};
            }
        }()...});
        const auto in_registers = []<class T>(const T& operand) __attribute__((always_inline)) {
            if constexpr (is_batch<T>) {
                return operand;
            } else {
                static_assert(facts<T>.kind == NodeKind::scalar, "batches mix only with batches and plain values");
                if (operand.misfit.happened) [[unlikely]] {
                    batch_complaints.misfit = operand.misfit;
                }
                return Batch<ElementOf<T>, lanes>::broadcast(operand.value);
            }
        };
        if constexpr (requires { operation.requirement; }) {
            if (!operation.requirement.met) [[unlikely]] {
                batch_complaints.requirement = operation.requirement;
            }
        }
        return call_on_batches(operation, in_registers(operands)...);
    } else {
        return Lazy<Operation, Operands...>{operation, {operands...}};
    }
}

template <class To, std::size_t Axis, class From, std::size_t Count>
constexpr Along<Axis, To, Count> convert_along(const Along<Axis, From, Count>& constants) {
    Along<Axis, To, Count> converted{{}, constants.misfit};
    for (std::size_t i = 0; i < Count; ++i) {
        converted.values[i] = convert_constant<To>(constants.values[i], converted.misfit);
    }
    return converted;
}

/// The operand as a node or batch of element type To, which it can become.
template <class To, class T>
[[gnu::always_inline]] constexpr decltype(auto) adapt(const T& operand) {
    if constexpr (Constant<T>) {
        Misfit misfit;
        const To value = convert_constant<To>(operand, misfit);
        return Scalar<To>{value, misfit};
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
[[gnu::always_inline]] constexpr auto apply_to_common(const Operation& operation, const Operands&... operands) {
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
    [[gnu::always_inline]] auto operator()(const Batches&... batches) const {
        return per_register(function, batches...);
    }
};

/// Applies a function of registers of the operands' common element type.
template <class Function, class... Operands>
[[gnu::always_inline]] constexpr auto apply_per_register(Function function, const Operands&... operands) {
    return apply_to_common(PerRegister<Function>{function}, operands...);
}

} // namespace weft::detail::inline WEFT_ISA
