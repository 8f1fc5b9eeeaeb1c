// Unloads a plugin just after each of its jobs. Nothing may crash, and no thread may be left but OpenMP's own.

#include <dlfcn.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <thread>

namespace {

auto thread_count() { return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}); }

} // namespace

int main(int count, char** arguments) {
    // A sanitizer starts a thread of its own with the first of ours.
    std::thread([] {}).join();
    const auto before = thread_count();
    alarm(300);
    for (int round = 0; round < 30; ++round) {
        const int way = round / 10;
        void* const plugin = count == 2 ? dlopen(arguments[1], RTLD_NOW) : nullptr;
        if (plugin == nullptr || reinterpret_cast<int (*)(int)>(dlsym(plugin, "run_job"))(way) != 6 ||
            thread_count() <= before || dlclose(plugin) != 0) {
            std::puts("The plugin did not load, or did not run its job on threads.");
            return 1;
        }
        // A thread stays listed for a moment after it is joined. One that is left sets off the alarm.
        while (thread_count() > before + (way == 2 ? 2 : 0)) {
            std::this_thread::yield();
        }
    }
}
