#include "../../src/runtime/cpu_quota.hpp"
#include "../support/doctest.hpp"

#include <weft/runtime/scheduler.hpp>

#include <sched.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <map>

namespace {

/// The quota on a machine that has these files.
unsigned quota_with(const std::map<std::string, std::string>& files) {
    const auto root = std::filesystem::temp_directory_path() / ("weft-quota-" + std::to_string(getpid()));
    for (const auto& [name, text] : files) {
        std::filesystem::create_directories((root / name).parent_path());
        std::ofstream(root / name) << text << '\n';
    }
    const unsigned quota = weft::detail::read_cpu_quota(root.string());
    std::filesystem::remove_all(root);
    return quota;
}

} // namespace

#ifdef __linux__
TEST_CASE("a pool has by default a thread for each processor that it may use") {
    cpu_set_t all{};
    REQUIRE(sched_getaffinity(0, sizeof(all), &all) == 0);
    CHECK(weft::CPUInfo::get_cpu_num() ==
          std::min(static_cast<unsigned>(CPU_COUNT(&all)), weft::detail::read_cpu_quota()));
    cpu_set_t one{};
    CPU_SET(static_cast<std::size_t>(sched_getcpu()), &one);
    REQUIRE(sched_setaffinity(0, sizeof(one), &one) == 0);
    CHECK(weft::CPPScheduler().num_threads() == 1);
    CHECK(weft::CPPScheduler(3).num_threads() == 3);
    REQUIRE(sched_setaffinity(0, sizeof(all), &all) == 0);
}
#endif

TEST_CASE("the CPU quota of version 2 is the least of a group's and its parents', rounded up") {
    const auto quota = [](const char* top, const char* parent, const char* own) {
        return quota_with({{"proc/self/cgroup", "0::/pods/app"},
                           {"proc/self/mountinfo", "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
                                                   "30 22 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw"},
                           {"sys/fs/cgroup/cpu.max", top},
                           {"sys/fs/cgroup/pods/cpu.max", parent},
                           {"sys/fs/cgroup/pods/app/cpu.max", own}});
    };
    CHECK(quota("", "max 100000", "max 100000") == weft::detail::no_quota);
    CHECK(quota("", "max 100000", "250000 100000") == 3);
    CHECK(quota("", "100000 50000", "800000 100000") == 2);
    CHECK(quota("10000 100000", "", "") == 1);
    CHECK(quota("5 0", "nonsense", "7") == weft::detail::no_quota);
    CHECK(quota_with({}) == weft::detail::no_quota);
}

TEST_CASE("the CPU quota of version 1 is found on a host and in a container") {
    const auto quota = [](const std::string& top, const std::string& folder, const char* time) {
        return quota_with(
            {{"proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/abc\n0::/"},
             {"proc/self/mountinfo", "31 22 0:27 " + top + " /groups/cpu ro - cgroup cgroup rw,cpu,cpuacct"},
             {folder + "/cpu.cfs_quota_us", time},
             {folder + "/cpu.cfs_period_us", "100000"}});
    };
    CHECK(quota("/", "groups/cpu/docker/abc", "400000") == 4);
    CHECK(quota("/docker/abc", "groups/cpu", "150000") == 2);
    CHECK(quota("/docker/abc", "groups/cpu", "-1") == weft::detail::no_quota);
    CHECK(quota("/", "groups/cpu/other", "100000") == weft::detail::no_quota);
}
