#pragma once

#include <concepts>
#include <type_traits>

namespace weft::detail {

template <class Signature>
class FunctionRef;

/// A borrowed callable. It allocates nothing and must not outlive what it borrows.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
public:
    template <class Function>
        requires(!std::same_as<Function, FunctionRef> && std::is_object_v<Function> &&
                 std::is_invocable_v<const Function&, Arguments...>)
    FunctionRef(const Function& function)
        : function_(&function), call_([](const void* borrowed, Arguments... arguments) -> Result {
              return static_cast<Result>((*static_cast<const Function*>(borrowed))(arguments...));
          }) {}

    Result operator()(Arguments... arguments) const { return call_(function_, arguments...); }

private:
    const void* function_;
    Result (*call_)(const void*, Arguments...);
};

} // namespace weft::detail
