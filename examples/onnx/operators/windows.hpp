#pragma once

#include "operators.hpp"

// The windows of convolutions and pooling, of which weft takes two axes at a time.
namespace runner {

/// Along one axis. The default changes nothing.
struct Window {
    Index reach() const { return (size - 1) * dilation + 1; }

    Index size = 1;
    Index stride = 1;
    Index dilation = 1;
    Index before = 0;
    Index after = 0;
    /// Of a transposed convolution.
    Index more = 0;
    /// Rounded down.
    Index outputs = 1;
};

/// Sets the padding from all that is needed. An odd element goes after for SAME_UPPER, and else before.
inline void share_padding(Window& window, Index total, const std::string& mode) {
    window.before = mode == "SAME_UPPER" ? total / 2 : total - total / 2;
    window.after = total - window.before;
}

/// One for each axis after the channels, with one that changes nothing before it if it is the only one.
inline std::vector<Window> windows_of(Node& node, const Value& input, const Dims& sizes, bool is_transposed = false) {
    if (sizes.empty() || sizes.size() > 3 || std::ssize(sizes) + 2 != input.rank()) {
        fail("a window of ", text_of(sizes), " on an input of ", text_of(input.shape), " is not supported");
    }
    const auto listed = [&](const char* name, Index otherwise, Index k) {
        const Dims numbers = node.integers(name, Dims(2 * sizes.size(), otherwise));
        return Index{as_unsigned(at(numbers, k))};
    };
    const std::string mode = node.text("auto_pad", "NOTSET");
    const bool keeps_size = node.choice<bool>(
        "auto_pad", mode, {{"NOTSET", false}, {"VALID", false}, {"SAME_UPPER", true}, {"SAME_LOWER", true}});
    std::vector<Window> windows(sizes.size() == 1 ? 1 : 0);
    for (Index k = 0; k < std::ssize(sizes); ++k) {
        Window& one =
            windows.emplace_back(Window{as_unsigned(at(sizes, k)), listed("strides", 1, k), listed("dilations", 1, k),
                                        listed("pads", 0, k), listed("pads", 0, k + std::ssize(sizes))});
        const Index side = as_unsigned(input.size(k + 2));
        if (std::min({one.size, one.stride, one.dilation}) == 0) {
            fail("a window's size, stride or dilation is 0");
        }
        if (is_transposed) {
            one.more = listed("output_padding", 0, k);
            const Dims stated = node.integers("output_shape");
            if (keeps_size || !stated.empty()) {
                const Index total =
                    (side - 1) * one.stride + one.reach() + one.more -
                    (stated.empty() ? side * one.stride : as_unsigned(at(stated, k - std::ssize(sizes))));
                share_padding(one, std::max<Index>(total, 0), mode);
                one.more -= std::min<Index>(total, 0);
            }
        } else if (keeps_size) {
            share_padding(one, std::max<Index>((side - 1) / one.stride * one.stride + one.reach() - side, 0), mode);
        }
        const Index margin = one.before + one.after - one.reach();
        one.outputs = is_transposed ? (side - 1) * one.stride + one.more - margin : (side + margin) / one.stride + 1;
    }
    return windows;
}

inline weft::PadStrideInfo pad_stride_of(const Window& y, const Window& x, bool rounds_up = false) {
    return {as_unsigned(x.stride),
            as_unsigned(y.stride),
            as_unsigned(x.before),
            as_unsigned(x.after),
            as_unsigned(y.before),
            as_unsigned(y.after),
            rounds_up ? weft::DimensionRoundingType::CEIL : weft::DimensionRoundingType::FLOOR};
}

inline weft::Size2D both(const Window& y, const Window& x, Index Window::* number) {
    return {as_unsigned(x.*number), as_unsigned(y.*number)};
}

/// A signal of three axes as an image of one row, and back.
inline Value with_rows(Program& p, const Value& value) {
    return value.rank() == 3 ? p.reshaped(value, {value.size(0), value.size(1), 1, value.size(2)}) : value;
}

inline Value at_rank_of(Program& p, const Value& image, const Value& given) {
    return given.rank() == 3 ? p.reshaped(image, {image.size(0), image.size(1), image.size(3)}) : image;
}

} // namespace runner
