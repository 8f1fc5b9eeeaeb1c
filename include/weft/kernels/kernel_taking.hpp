#pragma once

#include <weft/kernels/facade_kernel.hpp>

// Writes a kernel's `name`, `validate` and both forms of `configure` from the list of its arguments.
namespace weft::detail {

using Input = const ITensor*;
using Output = ITensor*;

/// The type that stands for an argument in `validate` (Checked) and in the `configure` that takes infos (Described).
template <class Option>
struct Role {
    using Checked = const Option&;
    using Described = const Option&;

    static Option describe(const Option& option) { return option; }
};

template <OneOf<Input, Output> Pointer>
struct Role<Pointer> {
    using Checked = const ITensorInfo*;
    using Described = std::conditional_t<std::same_as<Pointer, Input>, const ITensorInfo*, ITensorInfo*>;

    /// Lets validation report a null tensor.
    static Described describe(Pointer tensor) { return tensor == nullptr ? nullptr : tensor->info(); }
};

template <class... Arguments>
struct ArgumentList {};

/// Whether the arguments after these have defaults.
template <class Kernel, class... Arguments>
concept CanPrepare = requires(typename Role<Arguments>::Checked... arguments) { Kernel::prepare(arguments...); };

template <class Kernel, class Taken, class... Rest>
class Forms;

/// What the overloads share.
template <class Kernel, class... Arguments>
class Forms<Kernel, ArgumentList<Arguments...>> : public FacadeKernel {
public:
    const char* name() const override { return Kernel::kernel_name; }

protected:
    template <class... Checked>
    static Status try_prepare(Prepared& job, const Checked&... arguments) {
        try {
            job = Kernel::prepare(arguments...);
            return {};
        } catch (const Error& refusal) {
            return failure(Kernel::kernel_name, ": ", refusal.what());
        }
    }

    template <class... Described>
    void configure_infos(const Described&... arguments) {
        Prepared job;
        try_prepare(job, arguments...).throw_if_error();
        adopt(std::move(job), std::get<ITensorInfo* const&>(std::tie(arguments...)));
    }

    template <class... Given>
    void configure_tensors(const Given&... arguments) {
        ITensorPack pack;
        int next_input = ACL_SRC_0;
        const auto add = [&]<class Argument>(const Argument& argument) {
            if constexpr (OneOf<Argument, Input, Output>) {
                pack.add_tensor(std::same_as<Argument, Output> ? ACL_DST : next_input++, argument);
            }
        };
        (add(arguments), ...);
        configure_infos(Role<Given>::describe(arguments)...);
        bind(pack);
    }

    // The ends of the chains of using-declarations.
    static void validate(Forms* /*unused*/) {}
    void configure(Forms* /*unused*/) {}
};

/// The overloads that stop after Last, on top of those for longer lists.
template <class Kernel, class... Before, class Last, class... Rest>
class Forms<Kernel, ArgumentList<Before...>, Last, Rest...>
    : public Forms<Kernel, ArgumentList<Before..., Last>, Rest...> {
    using Longer = Forms<Kernel, ArgumentList<Before..., Last>, Rest...>;

public:
    using Longer::configure;
    using Longer::validate;

    [[nodiscard]] static Status validate(typename Role<Before>::Checked... before, typename Role<Last>::Checked last)
        requires CanPrepare<Kernel, Before..., Last>
    {
        Prepared job;
        return Longer::try_prepare(job, before..., last);
    }

    void configure(typename Role<Before>::Described... before, typename Role<Last>::Described last)
        requires CanPrepare<Kernel, Before..., Last>
    {
        this->configure_infos(before..., last);
    }

    void configure(const Before&... before, const Last& last)
        requires CanPrepare<Kernel, Before..., Last>
    {
        this->configure_tensors(before..., last);
    }
};

/// The base of a kernel. Kernel supplies `kernel_name`, and a static `prepare` that takes infos for the tensors, gives
/// the last arguments their defaults, and throws Error to refuse.
template <class Kernel, class... Arguments>
using KernelTaking = Forms<Kernel, ArgumentList<>, Arguments...>;

} // namespace weft::detail
