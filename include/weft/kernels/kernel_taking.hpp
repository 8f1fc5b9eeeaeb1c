#pragma once

#include <weft/kernels/facade_kernel.hpp>
#include <weft/kernels/map_choice.hpp>
#include <weft/kernels/roles.hpp>

// Writes a kernel's `name`, `validate`, both forms of `configure` and `run_once` from the list of its arguments.
namespace weft::detail {

/// The builds of a kernel's table of instantiations.
template <class Table>
struct PerIsa;

/// A string literal as a template argument.
template <std::size_t Size>
struct KernelName {
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): a literal is one.
    constexpr KernelName(const char (&literal)[Size]) : letters(std::to_array(literal)) {}
    std::array<char, Size> letters;
};

// NOLINTBEGIN(bugprone-crtp-constructor-accessibility): a kernel is several steps down, and nothing is cast to it.

/// What the overloads share.
template <class Kernel>
class NoForms : public FacadeKernel {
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
    void configure_infos(const ITensorPack* tensors, const Described&... arguments) {
        Prepared job;
        try_prepare(job, arguments...).throw_if_error();
        std::vector<ITensorInfo*> outputs;
        const auto collect = [&]<class Argument>(const Argument& argument) {
            if constexpr (std::same_as<Argument, ITensorInfo*>) {
                outputs.push_back(argument);
            }
        };
        (collect(arguments), ...);
        adopt(std::move(job), std::move(outputs), tensors);
    }

    template <class... Given>
    void configure_tensors(const Given&... arguments) {
        PackBuilder builder;
        (Role<Given>::collect(builder, arguments), ...);
        configure_infos(&builder.pack, Role<Given>::describe(arguments)...);
    }

    template <class... Given>
    static Status run_tensors(const Given&... arguments) {
        if constexpr (std::same_as<decltype(Kernel::prepare(Role<Given>::describe(arguments)...)), MapChoice>) {
            if (has_run_small(arguments...)) {
                return {};
            }
        }
        PackBuilder builder;
        (Role<Given>::collect(builder, arguments), ...);
        Kernel kernel;
        NoForms& own = kernel;
        const auto configure = [&] { own.configure_infos(&builder.pack, Role<Given>::describe(arguments)...); };
        return own.configure_and_run(builder.pack, configure);
    }

    // The ends of the chains of using-declarations.
    static void validate(NoForms* /*unused*/) {}
    void configure(NoForms* /*unused*/) {}
    static void run_once(NoForms* /*unused*/) {}

private:
    template <class... Given>
    static bool has_run_small(const Given&... arguments) try {
        std::array<const ITensor*, sizeof...(Given)> tensors{};
        std::size_t count = 0;
        const auto collect = [&]<class Argument>(const Argument& argument) {
            if constexpr (OneOf<Argument, Input, Output>) {
                tensors[count++] = argument;
            }
        };
        (collect(arguments), ...);
        return Kernel::prepare(Role<Given>::describe(arguments)...).run_if_small({tensors.data(), count});
    } catch (const Error&) {
        // The long way says why.
        return false;
    }
};

template <class... Arguments>
struct ArgumentList {};

/// Whether the arguments after these have defaults.
template <class Kernel, class... Arguments>
concept CanPrepare = requires(typename Role<Arguments>::Checked... arguments) { Kernel::prepare(arguments...); };

/// Adds to Base the overloads for Taken followed by each start of Rest.
template <class Kernel, class Base, class Taken, class... Rest>
class Forms : public Base {};

template <class Kernel, class Base, class... Before, class Last, class... Rest>
class Forms<Kernel, Base, ArgumentList<Before...>, Last, Rest...>
    : public Forms<Kernel, Base, ArgumentList<Before..., Last>, Rest...> {
    using Longer = Forms<Kernel, Base, ArgumentList<Before..., Last>, Rest...>;

public:
    using Longer::configure;
    using Longer::run_once;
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
        this->configure_infos(nullptr, before..., last);
    }

    void configure(const Before&... before, const Last& last)
        requires CanPrepare<Kernel, Before..., Last>
    {
        this->configure_tensors(before..., last);
    }

    [[nodiscard]] static Status run_once(const Before&... before, const Last& last)
        requires CanPrepare<Kernel, Before..., Last>
    {
        return Longer::run_tensors(before..., last);
    }
};

// NOLINTEND(bugprone-crtp-constructor-accessibility)

/// The base of a kernel. Kernel supplies `kernel_name`, and a static `prepare` that takes infos for the tensors, gives
/// the last arguments their defaults, and throws Error to refuse. It returns a Prepared or a MapChoice.
template <class Kernel, class... Arguments>
using KernelTaking = Forms<Kernel, NoForms<Kernel>, ArgumentList<>, Arguments...>;

/// Adds another list of arguments, for another `prepare`, to such a base.
template <class Kernel, class Base, class... Arguments>
using AlsoTaking = Forms<Kernel, Base, ArgumentList<>, Arguments...>;

} // namespace weft::detail
