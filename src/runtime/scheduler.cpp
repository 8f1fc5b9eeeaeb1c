#include "thread_pool.hpp"

#include <weft/runtime/scheduler.hpp>

#ifdef WEFT_WITH_OPENMP
#include "openmp_scheduler.hpp"
#endif

#include <atomic>
#include <mutex>

// The process-wide choice of scheduler.
namespace weft {
namespace {

/// Never destroyed, so that other threads and static destructors can still schedule while the program exits, and not on
/// the heap, so that unloading leaks nothing. It needs the choice's lock.
template <class T, class... Arguments>
T& immortal(Arguments&... arguments) {
    alignas(T) static constinit std::array<std::byte, sizeof(T)> storage{};
    static constinit T* instance = nullptr;
    if (instance == nullptr) {
        instance = new (storage.data()) T(arguments...);
    }
    return *instance;
}

struct Choice {
    Scheduler::Type type = Scheduler::Type::CPP;
    std::shared_ptr<IScheduler> custom;
};

/// Null until first needed, so that a program which picks another scheduler starts no pool.
constinit std::atomic<IScheduler*> current = nullptr;

/// Null if the type is not available.
IScheduler* instance_of(Scheduler::Type type, const Choice& choice) {
    switch (type) {
    case Scheduler::Type::ST: return &immortal<SingleThreadScheduler>();
    case Scheduler::Type::CPP: return &immortal<CPPScheduler>(immortal<detail::ThreadPool>());
    case Scheduler::Type::CUSTOM: return choice.custom.get();
#ifdef WEFT_WITH_OPENMP
    case Scheduler::Type::OMP: return &immortal<detail::OpenMPScheduler>();
#endif
    default: return nullptr;
    }
}

[[gnu::noinline]] IScheduler& start_default() {
    const std::scoped_lock lock(detail::choice_lock());
    auto& choice = immortal<Choice>();
    current = instance_of(choice.type, choice);
    return *current;
}

} // namespace

CPPScheduler& CPPScheduler::get() {
    const std::scoped_lock lock(detail::choice_lock());
    return immortal<CPPScheduler>(immortal<detail::ThreadPool>());
}

IScheduler& Scheduler::get() {
    IScheduler* const scheduler = current.load(std::memory_order_acquire);
    return scheduler != nullptr ? *scheduler : start_default();
}

Scheduler::Type Scheduler::get_type() {
    const std::scoped_lock lock(detail::choice_lock());
    auto& choice = immortal<Choice>();
    return choice.type;
}

bool Scheduler::is_available(Type type) {
    const std::scoped_lock lock(detail::choice_lock());
    auto& choice = immortal<Choice>();
    return type == Type::CPP || instance_of(type, choice) != nullptr;
}

void Scheduler::set(Type type) {
    const std::scoped_lock lock(detail::choice_lock());
    auto& choice = immortal<Choice>();
    IScheduler* const scheduler = instance_of(type, choice);
    if (scheduler == nullptr) {
        throw Error(type == Type::OMP ? "Scheduler::set: OMP is not built in; wanted the build option openmp=enabled"
                                      : "Scheduler::set: there is no custom scheduler; wanted set(scheduler) first");
    }
    choice.type = type;
    current = scheduler;
}

void Scheduler::set(std::shared_ptr<IScheduler> scheduler) {
    if (scheduler == nullptr) {
        throw Error("Scheduler::set: the scheduler is null; wanted an IScheduler");
    }
    const std::scoped_lock lock(detail::choice_lock());
    auto& choice = immortal<Choice>();
    choice.type = Type::CUSTOM;
    current = scheduler.get();
    choice.custom.swap(scheduler);
}

} // namespace weft
