#include "cpu_quota.hpp"

#include <weft/core/index.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <charconv>
#include <string_view>

namespace weft::detail {
namespace {

/// Empty if it cannot be read.
std::string read_file(const std::string& path) {
    std::string text;
    if (const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC); file >= 0) {
        std::array<char, 1024> block{};
        for (ssize_t size = 0; (size = read(file, block.data(), block.size())) > 0;) {
            text.append(block.data(), static_cast<std::size_t>(size));
        }
        close(file);
    }
    return text;
}

/// Removes the first field and its separator, and returns the field.
std::string_view take(std::string_view& text, std::string_view separator) {
    const std::string_view field = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), field.size() + separator.size()));
    return field;
}

bool lists_cpu(std::string_view names) {
    while (!names.empty()) {
        if (take(names, ",") == "cpu") {
            return true;
        }
    }
    return false;
}

/// 0 if there is none, as in "max".
Index number_in(std::string_view text) {
    Index number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

unsigned quota_in(const std::string& folder, bool is_v2) {
    const std::string text = read_file(folder + (is_v2 ? "/cpu.max" : "/cpu.cfs_quota_us"));
    std::string_view rest = text;
    const Index time = number_in(take(rest, " "));
    const Index period = is_v2 ? number_in(rest) : number_in(read_file(folder + "/cpu.cfs_period_us"));
    return time > 0 && period > 0 ? static_cast<unsigned>(std::min<Index>(divide_rounding_up(time, period), no_quota))
                                  : no_quota;
}

/// From lines of "number:controllers:path". Version 2 names no controllers.
std::string_view own_group(std::string_view groups, bool is_v2) {
    while (!groups.empty()) {
        std::string_view line = take(groups, "\n");
        take(line, ":");
        const std::string_view controllers = take(line, ":");
        if (is_v2 ? controllers.empty() : lists_cpu(controllers)) {
            return line;
        }
    }
    return {};
}

/// `mount` is "number parent device top place ... - type source options", where `top` is the group seen at `place`.
unsigned quota_under(std::string_view mount, std::string_view groups, const std::string& root) {
    std::string_view paths = take(mount, " - ");
    const std::string_view type = take(mount, " ");
    take(mount, " ");
    const bool is_v2 = type == "cgroup2";
    if (!is_v2 && (type != "cgroup" || !lists_cpu(mount))) {
        return no_quota;
    }
    for (int field = 0; field < 3; ++field) {
        take(paths, " ");
    }
    const std::string_view top = take(paths, " ");
    std::string folder = root;
    folder += take(paths, " ");
    const std::string_view group = own_group(groups, is_v2);
    // Each group on the way down limits those below it.
    unsigned quota = quota_in(folder, is_v2);
    for (std::string_view below = group.starts_with(top) ? group.substr(top.size()) : ""; !below.empty();) {
        folder += '/';
        folder += take(below, "/");
        quota = std::min(quota, quota_in(folder, is_v2));
    }
    return quota;
}

} // namespace

unsigned read_cpu_quota(const std::string& root) {
    const std::string groups = read_file(root + "/proc/self/cgroup");
    const std::string mounts = read_file(root + "/proc/self/mountinfo");
    unsigned quota = no_quota;
    for (std::string_view rest = mounts; !rest.empty();) {
        quota = std::min(quota, quota_under(take(rest, "\n"), groups, root));
    }
    return quota;
}

} // namespace weft::detail
