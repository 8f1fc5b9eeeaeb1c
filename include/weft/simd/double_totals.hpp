#pragma once

#include <weft/simd/fixed_point.hpp>

#include <span>

// What whole-image reductions compute in doubles, sixteen elements at a time.
namespace weft::detail::inline WEFT_ISA::simd {

inline constexpr std::size_t double_group = 16;
using DoubleGroup = std::array<DoubleLanes, double_group * sizeof(double) / register_bytes>;

/// Exactly.
template <Number T>
    requires(sizeof(T) > 1)
WEFT_IN_LOOP inline DoubleGroup load_doubles(const T* first) {
    constexpr bool is_shifted = std::same_as<T, std::uint32_t>;
    using Loaded = std::conditional_t<is_shifted, std::int32_t, T>;
    const auto* const bytes = reinterpret_cast<const std::byte*>(first);
    auto words = convert<std::conditional_t<Integer<T>, std::int32_t, float>>(load_batch<Loaded, double_group>(bytes));
    return generate<DoubleGroup().size()>([&](std::size_t i) WEFT_IN_LOOP {
        if constexpr (OneOf<T, float, std::int32_t> && !WEFT_NEON) {
            // x86 converts as it loads.
            return to_doubles<0>(as<T>(load_low<register_bytes / 2>(bytes + i * register_bytes / 2)));
        }
        auto lanes = words.registers[i / 2];
        if constexpr (is_shifted) {
            lanes ^= Integers(INT32_MIN);
        }
        DoubleLanes values = i % 2 == 0 ? to_doubles<0>(lanes) : to_doubles<1>(lanes);
        return is_shifted ? values + 0x1p31 : values;
    });
}

/// Count sums, each in 16 parts. Element i goes to part i mod 16, whatever the width of a register or the lengths of
/// the runs.
template <std::size_t Count>
class DoubleSums {
public:
    /// terms(DoubleLanes of each run) gives an array of Count, which for `padding` are 0.
    template <class T, class Terms, class... Others>
    WEFT_IN_LOOP void add(Terms terms, T padding, std::span<const T> run, Others... others) {
        auto sums = generate<Count>(
            [&](std::size_t k) { return generate<DoubleGroup().size()>([&](std::size_t i) { return sums_[k][i]; }); });
        const auto add_group = [&](const auto&... groups) WEFT_IN_LOOP {
            repeat<DoubleGroup().size()>([&](std::size_t i) WEFT_IN_LOOP {
                auto own = terms(groups[i]...);
                repeat<Count>([&](std::size_t k) { sums[k][i] += own[k]; });
            });
        };
        for (std::size_t done = 0; done < run.size();) {
            for (; next_ == 0 && done + double_group <= run.size(); done += double_group) {
                add_group(load_doubles(run.data() + done), load_doubles(others.data() + done)...);
            }
            const std::size_t count = std::min(run.size() - done, double_group - next_);
            const auto padded = [&](std::span<const T> one) {
                std::array<T, double_group> group;
                group.fill(padding);
                std::ranges::copy(one.subspan(done, count), group.data() + next_);
                return load_doubles(group.data());
            };
            add_group(padded(run), padded(others)...);
            skip(count);
            done += count;
        }
        repeat<Count>(
            [&](std::size_t k) { repeat<DoubleGroup().size()>([&](std::size_t i) { sums_[k][i] = sums[k][i]; }); });
    }

    void skip(std::size_t count) { next_ = (next_ + count) % double_group; }

    double total(std::size_t k) const {
        double total = 0;
        for (const double part : std::bit_cast<std::array<double, double_group>>(sums_[k])) {
            total += part;
        }
        return total;
    }

private:
    std::array<DoubleGroup, Count> sums_{};
    std::size_t next_ = 0;
};

} // namespace weft::detail::inline WEFT_ISA::simd
