#pragma once

#include "tolerance.hpp"

#include <weft/runtime.hpp>

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace bench {

using weft::Index;

/// Seeded memory on a 64-byte boundary: small floats, or else random bytes with about half of a mask's 0.
class Buffer {
public:
    enum class Content { bytes, floats, mask };
    explicit Buffer(Index size, Content content = Content::bytes);

    template <class T = std::uint8_t>
    T* data() const {
        return reinterpret_cast<T*>(storage_.buffer());
    }
    std::span<std::uint8_t> bytes() const { return {data(), storage_.info()->total_size()}; }

private:
    weft::Tensor storage_;
};

template <class T>
inline constexpr Buffer::Content content_for =
    weft::data_type_of<T> == weft::DataType::F32 ? Buffer::Content::floats : Buffer::Content::bytes;

/// A dense tensor over someone else's memory.
template <class T>
weft::Tensor borrow(T* first, const weft::TensorShape& shape) {
    weft::Tensor tensor;
    tensor.allocator()->init(weft::TensorInfo(shape, weft::detail::channels_of<T>, weft::data_type_of<T>));
    tensor.allocator()->import_memory(first).throw_if_error();
    return tensor;
}

/// A bound on time: at most `ratio` times that of `baseline`, which is a contender or "best peer".
struct Target {
    std::string baseline;
    double ratio;
};

inline const Target ties_with_peers{"best peer", 1.05};

/// Contenders on one job. They take turns, round after round, and each one's best round counts.
class Contest {
public:
    using Run = std::function<void()>;

    Contest(std::string group, std::string name) : group_(std::move(group)), name_(std::move(name)) {}

    /// Whether the command line asks for this contest.
    bool is_wanted() const;

    /// From here on, each contender added must first write what `reference` does.
    void expect(std::span<std::uint8_t> output, const Run& reference, const Tolerance& tolerance = {});
    /// For a job that reads its output: the reference and each check start from these bytes. Call it before `expect`.
    void start_from(std::span<const std::uint8_t> bytes) { start_.assign(bytes.begin(), bytes.end()); }

    /// A name added twice keeps its better time, so a peer may enter several calls. Times are divided by `work`.
    void add(const std::string& name, Run run, double work = 1);
    /// For a peer whose definition of the job is another.
    void add_unchecked(const std::string& name, Run run) { contenders_.push_back({name, std::move(run), 1}); }
    /// Adds memcpy of half of the bytes that the job reads and writes.
    void add_copy(Index traffic, const std::string& name = "copy", double work = 1);
    void add_copy(const Buffer& to, const Buffer& from);

    /// Has each contender that is checked from here on report the largest error of its floats, in ULP of these.
    void compare_with(std::vector<double> exact) { exact_ = std::move(exact); }

    /// Times single calls, each after a pause long enough for a pool's threads to fall asleep.
    void pause_before_calls() { pauses_ = true; }

    /// Prints one line of JSON.
    void run(const std::vector<Target>& targets, int rounds = 25);

private:
    struct Contender {
        std::string name;
        Run run;
        double work;
        std::optional<double> error = std::nullopt;
    };

    void print(const std::vector<Target>& targets, const std::map<std::string, double>& times) const;
    void reset_output() const;
    void check(const std::string& name, const Run& run) const;

    std::string group_;
    std::string name_;
    std::span<std::uint8_t> output_;
    std::vector<std::uint8_t> expected_;
    std::vector<std::uint8_t> start_;
    std::vector<double> exact_;
    Tolerance tolerance_;
    bool pauses_ = false;
    std::vector<Contender> contenders_;
};

/// The first line of JSON, which describes the build.
void print_header();

/// Only contests whose "group/name" holds this text run.
void set_filter(std::string text);

/// A configured kernel on the caller's thread.
inline Contest::Run run_of(weft::ICPPKernel& kernel) {
    return [&kernel] { kernel.run(kernel.window(), {}); };
}

void permute_contests();
void elementwise_contests();
void fused_contests();
void operation_contests();
void movement_contests();
void image_contests();
void filter_contests();
void statistics_contests();
void shape_contests();
void colour_contests();
void resize_contests();
void chain_contests();
void stage_contests();
void layout_contests();
void thread_contests();
void sweep_contests();
void warp_contests();
void product_contests();
void layer_contests();
void detection_contests();
void signal_contests();
void feature_contests();

} // namespace bench
