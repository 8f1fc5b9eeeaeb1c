#pragma once

#include <weft/runtime/multi_image.hpp>
#include <weft/runtime/tensor_pack.hpp>

// What each kind of argument is to a kernel.
namespace weft::detail {

using Input = const ITensor*;
using Output = ITensor*;

/// Tensors or infos, from braces or a vector.
template <class T>
struct ListOf : std::vector<const T*> {
    ListOf() = default;
    ListOf(std::initializer_list<const T*> items) : std::vector<const T*>(items) {}
    template <std::convertible_to<const T*> Pointer>
    ListOf(const std::vector<Pointer>& items) : std::vector<const T*>(items.begin(), items.end()) {}
};

using Inputs = ListOf<ITensor>;

/// An axis, from an integer of either sign.
struct AnyAxis {
    template <std::convertible_to<Index> Number>
    constexpr AnyAxis(Number axis) : number(static_cast<Index>(axis)) {}

    Index number;
};

/// Collects the tensors among a call's arguments.
struct PackBuilder {
    ITensorPack pack;
    int next_input = ACL_SRC_0;
    int next_output = ACL_DST_0;
    int next_listed = ACL_SRC_VEC;
};

/// Checked is the type that stands for an argument in `validate`, and Described in the `configure` that takes infos.
/// This one is for a plain option.
template <class Option>
struct Role {
    using Checked = const Option&;
    using Described = const Option&;

    static Option describe(const Option& option) { return option; }
    static void collect(PackBuilder& /*builder*/, const Option& /*option*/) {}
};

template <OneOf<Input, Output> Pointer>
struct Role<Pointer> {
    static constexpr bool is_input = std::same_as<Pointer, Input>;
    using Checked = const ITensorInfo*;
    using Described = std::conditional_t<is_input, const ITensorInfo*, ITensorInfo*>;

    /// Lets validation report a null tensor.
    static Described describe(Pointer tensor) { return tensor == nullptr ? nullptr : tensor->info(); }
    static void collect(PackBuilder& builder, Pointer tensor) {
        builder.pack.add_tensor(is_input ? builder.next_input++ : builder.next_output++, tensor);
    }
};

template <>
struct Role<Inputs> {
    using Checked = const ListOf<ITensorInfo>&;
    using Described = Checked;

    static ListOf<ITensorInfo> describe(const Inputs& tensors) {
        ListOf<ITensorInfo> infos;
        std::ranges::transform(tensors, std::back_inserter(infos), Role<Input>::describe);
        return infos;
    }

    static void collect(PackBuilder& builder, const Inputs& tensors) {
        for (const Input tensor : tensors) {
            builder.pack.add_tensor(builder.next_listed++, tensor);
        }
    }
};

/// Its planes are in ACL_SRC_0 upwards, or if it is written in ACL_DST_0 upwards.
template <OneOf<const IMultiImage*, IMultiImage*> Pointer>
struct Role<Pointer> {
    using Checked = const IMultiImage*;
    using Described = Checked;

    static Described describe(Pointer image) { return image; }

    static void collect(PackBuilder& builder, Pointer image) {
        for (unsigned index = 0; image != nullptr && index < plane_count(image->info()->format()); ++index) {
            const int first = std::same_as<Pointer, IMultiImage*> ? ACL_DST_0 : ACL_SRC_0;
            builder.pack.add_tensor(first + static_cast<int>(index), image->plane(index));
        }
    }
};

} // namespace weft::detail
