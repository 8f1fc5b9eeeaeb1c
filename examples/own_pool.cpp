// Runs weft's kernels and expressions on an application's own threads, through IScheduler.

#include <weft/interop/ranges.hpp>
#include <weft/runtime.hpp>
#include <weft/weft.hpp>

#include <condition_variable>
#include <deque>
#include <functional>
#include <iostream>
#include <latch>
#include <mutex>
#include <thread>

namespace {

/// The application's pool, which knows nothing of weft.
class Pool {
public:
    explicit Pool(unsigned threads) {
        std::generate_n(std::back_inserter(workers_), threads,
                        [this] { return std::jthread([this](const std::stop_token& stop) { work(stop); }); });
    }

    unsigned size() const { return static_cast<unsigned>(workers_.size()); }
    std::size_t jobs_posted() const { return posted_; }
    static bool is_worker() { return in_worker; }

    void post(std::function<void()> job) {
        const std::scoped_lock lock(mutex_);
        jobs_.push_back(std::move(job));
        ++posted_;
        wake_.notify_one();
    }

private:
    void work(const std::stop_token& stop) {
        in_worker = true;
        for (std::unique_lock lock(mutex_); wake_.wait(lock, stop, [this] { return !jobs_.empty(); }); lock.lock()) {
            const std::function<void()> job = std::move(jobs_.front());
            jobs_.pop_front();
            lock.unlock();
            job();
        }
    }

    static inline thread_local bool in_worker = false;
    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::deque<std::function<void()>> jobs_;
    std::size_t posted_ = 0;
    std::vector<std::jthread> workers_;
};

/// weft splits the work, and carries exceptions back to the caller. A scheduler only runs numbered tasks.
class PoolScheduler : public weft::IScheduler {
public:
    explicit PoolScheduler(Pool& pool) : pool_(pool) {}

    /// The application decides that.
    void set_num_threads(unsigned /*count*/) override {}
    unsigned num_threads() const override { return pool_.size(); }

    void parallel_for(std::size_t count, weft::TaskRef task) override {
        if (Pool::is_worker()) {
            // A worker that waited for the others could wait for ever.
            IScheduler::parallel_for(count, task);
            return;
        }
        // Shared, since the last task may still be inside count_down when the wait ends.
        const auto unfinished = std::make_shared<std::latch>(static_cast<std::ptrdiff_t>(count));
        for (std::size_t number = 0; number < count; ++number) {
            const auto job = [=] {
                task(number);
                unfinished->count_down();
            };
            try {
                pool_.post(job);
            } catch (const std::bad_alloc&) {
                // Leaving now would take `task` away from the jobs already posted.
                job();
            }
        }
        unfinished->wait();
    }

private:
    Pool& pool_;
};

} // namespace

int main() try {
    Pool pool(2);
    weft::Scheduler::set(std::make_shared<PoolScheduler>(pool));

    const weft::Extents size(1920, 1080);
    std::vector<std::uint8_t> frame(std::size_t{1920} * 1080);
    std::vector<std::uint8_t> grown(frame.size());
    frame[frame.size() / 2 + 100] = 200;

    const weft::Tensor input = weft::tensor_of(weft::view_of(frame, size));
    weft::Tensor output = weft::tensor_of(weft::view_of(grown, size));
    weft::Function<weft::DilateKernel> dilate;
    dilate.configure(&input, &output, weft::BorderMode::REPLICATE);
    dilate.run();

    weft::assign(weft::view_of(grown), weft::absdiff(weft::view_of(grown), weft::view_of(frame)),
                 weft::Scheduler::get())
        .throw_if_error();
    std::cout << weft::count_nonzero(weft::view_of(grown)).value << " pixels changed, in " << pool.jobs_posted()
              << " jobs\n";
    weft::Scheduler::set(weft::Scheduler::Type::ST);
} catch (const std::exception& error) {
    std::cerr << "own_pool: " << error.what() << '\n';
    return 1;
}
