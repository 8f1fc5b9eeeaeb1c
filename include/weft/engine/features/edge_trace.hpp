#pragma once

#include <weft/core/unroll.hpp>
#include <weft/engine/features/gradients.hpp>

namespace weft::detail {

/// Makes weak pixels strong where they touch strong ones, 64 at a time. A word waits again only when one of its pixels
/// is about to change, so the time is linear.
class EdgeTracer {
public:
    static constexpr Index bytes_for(ImageSize words) {
        return count_for(words) * Index{sizeof(EdgeWord) + sizeof(Index) + 1};
    }

    /// Of a copy of the marks, with empty words around it.
    EdgeTracer(std::byte* scratch, const TensorArray& marks)
        : pitch_(marks.extents[0] + 1), count_(count_for(size_of(marks))), words_(reinterpret_cast<EdgeWord*>(scratch)),
          stack_(reinterpret_cast<Index*>(words_ + count_)), waits_(reinterpret_cast<bool*>(stack_ + count_)) {
        std::fill_n(words_, count_, EdgeWord{});
        std::fill_n(waits_, count_, false);
        for (Index y = 0; y < marks.extents[1]; ++y) {
            std::copy_n(reinterpret_cast<const EdgeWord*>(marks.at({0, y})), marks.extents[0], row(y));
        }
    }

    EdgeWord* row(Index y) const { return words_ + (y + 1) * pitch_ + 1; }

    void trace() {
        for (Index next = 0; next < count_; ++next) {
            if (words_[next].weak != 0) {
                grow(next, next);
            }
            while (waiting_ > 0) {
                const Index place = stack_[--waiting_];
                waits_[place] = false;
                grow(place, next);
            }
        }
    }

private:
    using Bits = std::uint64_t;

    static constexpr Index count_for(ImageSize words) { return (words.width + 1) * (words.height + 2) + 1; }
    static constexpr Bits widened(Bits bits) { return bits | bits << 1U | bits >> 1U; }

    /// The runs of `path` that hold a seed.
    static constexpr Bits runs_with(Bits seeds, Bits path) {
        seeds |= ((path + seeds) ^ path) & path;
        repeat<6>([&](std::size_t round) {
            seeds |= path & seeds >> (1U << round);
            path &= path >> (1U << round);
        });
        return seeds;
    }

    Bits strong_around(Index place) const {
        return words_[place - pitch_].strong | words_[place].strong | words_[place + pitch_].strong;
    }

    /// Words after `reached` have their turn still to come.
    void grow(Index place, Index reached) {
        EdgeWord& word = words_[place];
        const Bits touched =
            widened(strong_around(place)) | strong_around(place - 1) >> 63U | strong_around(place + 1) << 63U;
        if ((touched & word.weak) == 0) {
            return;
        }
        const Bits grown = runs_with(touched & word.weak, word.weak);
        word = {word.weak ^ grown, word.strong | grown};
        const std::array reaches{grown << 63U, widened(grown), grown >> 63U};
        for (Index middle = place - pitch_; middle <= place + pitch_ && middle - 1 <= reached; middle += pitch_) {
            for (Index other = middle - 1; const Bits reach : reaches) {
                if ((words_[other].weak & reach) != 0 && other <= reached && !std::exchange(waits_[other], true)) {
                    stack_[waiting_++] = other;
                }
                ++other;
            }
        }
    }

    Index pitch_;
    Index count_;
    EdgeWord* words_;
    Index* stack_;
    bool* waits_;
    Index waiting_ = 0;
};

/// From all the EdgeWords of an image to its bytes.
class EdgeTraceStage final : public TensorStage {
public:
    EdgeTraceStage() : TensorStage({.whole_input = 0, .whole_axes = 2, .row_axes = 1}) {}

    void run(const TensorRun& run) const override {
        EdgeTracer tracer(run.scratch, run.inputs[0]);
        tracer.trace();
        for (Index y = 0; y < run.box.end[1]; ++y) {
            write_row(run.outputs[0].at({0, y}), tracer.row(y), run.box.end[0]);
        }
    }

    TensorBox needs(std::size_t k, TensorBox /*box*/, Inputs inputs) const override { return inputs[k]->array.box(); }
    Index prepare(Arena& /*arena*/, const TensorBox& total) const override {
        return EdgeTracer::bytes_for({divide_rounding_up(total.end[0], 64), total.end[1]});
    }

private:
    static void write_row(std::byte* to, const EdgeWord* words, Index width) {
        static constexpr auto bytes_of = generate<256>([](std::size_t bits) {
            return generate<8>(
                [&](std::size_t place) { return (bits >> place & 1U) != 0 ? std::byte{255} : std::byte{0}; });
        });
        const auto write = [](std::byte* first, std::uint64_t bits) {
            repeat<8>([&](std::size_t k) { std::memcpy(first + 8 * k, bytes_of[bits >> (8 * k) & 255U].data(), 8); });
        };
        for (; width >= 64; width -= 64, to += 64) {
            write(to, words++->strong);
        }
        std::array<std::byte, 64> last;
        write(last.data(), words->strong);
        std::copy_n(last.begin(), width, to);
    }
};

} // namespace weft::detail
