#pragma once

namespace weft {

/// An activation function and its two parameters. A default one is disabled.
class ActivationLayerInfo {
public:
    enum class ActivationFunction {
        LOGISTIC,
        TANH,
        RELU,
        BOUNDED_RELU,
        LU_BOUNDED_RELU,
        LEAKY_RELU,
        SOFT_RELU,
        ELU,
        ABS,
        SQUARE,
        SQRT,
        LINEAR,
        IDENTITY,
        HARD_SWISH,
        GELU,
        GELU_TANH,
        SILU,
        HARD_SIGMOID, ///< clamp(a * x + b, 0, 1)
    };

    constexpr ActivationLayerInfo() = default;
    constexpr ActivationLayerInfo(ActivationFunction function, float a = 0, float b = 0)
        : function_(function), a_(a), b_(b), enabled_(true) {}

    constexpr ActivationFunction activation() const { return function_; }
    constexpr float a() const { return a_; }
    constexpr float b() const { return b_; }
    constexpr bool enabled() const { return enabled_; }

private:
    ActivationFunction function_ = ActivationFunction::IDENTITY;
    float a_ = 0;
    float b_ = 0;
    bool enabled_ = false;
};

} // namespace weft
