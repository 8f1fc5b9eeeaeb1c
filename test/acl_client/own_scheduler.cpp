// A scheduler with threads of its own, which overrides what is pure in ACL 20.08.

#include "arm_compute/core/CPP/ICPPKernel.h"
#include "arm_compute/runtime/IScheduler.h"
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "arm_compute/runtime/NEON/NEScheduler.h"
#include "report.hpp"
#include "utils/Utils.h"

#include <thread>

using namespace arm_compute;

namespace {

class SpawningScheduler : public IScheduler {
public:
    void set_num_threads(unsigned count) override { threads_ = count == 0 ? num_threads_hint() : count; }
    unsigned num_threads() const override { return threads_; }

    void schedule(ICPPKernel* kernel, const Hints& hints) override {
        ITensorPack none;
        schedule_op(kernel, hints, none);
    }

    void schedule_op(ICPPKernel* kernel, const Hints& hints, ITensorPack& tensors) override {
        const std::size_t axis =
            hints.split_dimension() == split_dimensions_all ? Window::DimX : hints.split_dimension();
        const std::size_t parts =
            std::min<std::size_t>(kernel->window().num_iterations(axis), kernel->is_parallelisable() ? threads_ : 1);
        std::vector<Workload> workloads;
        workloads.reserve(parts);
        for (std::size_t part = 0; part < parts; ++part) {
            workloads.emplace_back([&, part](const ThreadInfo& info) {
                const Window window = parts == 1 ? kernel->window() : kernel->window().split_window(axis, part, parts);
                window.validate();
                tensors.empty() ? kernel->run(window, info) : kernel->run_op(tensors, window, info);
            });
        }
        run_workloads(workloads);
    }

    /// The most threads that one call has had since this was last asked.
    std::size_t take_widest() { return std::exchange(widest_, 0); }

protected:
    void run_workloads(std::vector<Workload>& workloads) override {
        widest_ = std::max(widest_, workloads.size());
        std::vector<std::thread> threads;
        for (const Workload& workload : workloads) {
            ThreadInfo info;
            info.thread_id = static_cast<int>(threads.size());
            info.num_threads = static_cast<int>(workloads.size());
            info.cpu_info = &_cpu_info;
            threads.emplace_back(workload, info);
        }
        for (std::thread& thread : threads) {
            thread.join();
        }
    }

private:
    unsigned threads_ = 1;
    std::size_t widest_ = 0;
};

class OwnScheduler : public utils::Example {
public:
    bool do_setup(int /*argc*/, char** /*argv*/) override {
        Scheduler::set(scheduler_);
        NEScheduler::get().set_num_threads(3);
        return true;
    }

    void do_run() override {
        filter_an_image();
        multiply_matrices();
        std::array<int, 3> ids{};
        std::vector<IScheduler::Workload> workloads(
            3, [&](const ThreadInfo& info) { ids.at(info.thread_id) = info.thread_id + 1; });
        NEScheduler::get().run_tagged_workloads(workloads, "ids");
        report::line("ids", ids[0], ids[1], ids[2], scheduler_->take_widest());
    }

private:
    void run_on_all_threads(IFunction& function) const {
        function.run();
        ARM_COMPUTE_EXIT_ON_MSG(scheduler_->take_widest() != 3, "the work did not reach the scheduler's threads");
    }

    void filter_an_image() const {
        Image image;
        Image blurred;
        Image detail;
        for (Image* each : {&image, &blurred, &detail}) {
            each->allocator()->init(TensorInfo(75, 41, Format::U8));
        }
        NEGaussian3x3 blur;
        NEAbsoluteDifference difference;
        NEMeanStdDev statistics;
        float mean = 0;
        blur.configure(&image, &blurred, BorderMode::REPLICATE);
        difference.configure(&image, &blurred, &detail);
        statistics.configure(&detail, &mean);
        for (Image* each : {&image, &blurred, &detail}) {
            each->allocator()->allocate();
        }
        report::fill<std::uint8_t>(image, 0, 256);
        run_on_all_threads(blur);
        run_on_all_threads(difference);
        run_on_all_threads(statistics);
        report::digest<std::uint8_t>("detail", detail);
        report::line("mean", std::lround(mean * 100));
    }

    void multiply_matrices() const {
        Tensor a;
        Tensor b;
        Tensor product;
        a.allocator()->init(TensorInfo(TensorShape(40U, 96U), 1, DataType::F32));
        b.allocator()->init(TensorInfo(TensorShape(72U, 40U), 1, DataType::F32));
        product.allocator()->init(TensorInfo(TensorShape(72U, 96U), 1, DataType::F32));
        NEGEMM gemm;
        gemm.configure(&a, &b, nullptr, &product, 1, 0);
        for (Tensor* each : {&a, &b, &product}) {
            each->allocator()->allocate();
        }
        report::fill<float>(a, -8, 17);
        report::fill<float>(b, -8, 17);
        run_on_all_threads(gemm);
        report::digest<float>("product", product);
    }

    std::shared_ptr<SpawningScheduler> scheduler_ = std::make_shared<SpawningScheduler>();
};

} // namespace

int main(int argc, char** argv) { return utils::run_example<OwnScheduler>(argc, argv); }
