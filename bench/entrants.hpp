#pragma once

#include "peers.hpp"

#include <weft/weft.hpp>

// Contests of a facade kernel, its typed form and their peers.
namespace bench {

template <class Kernel, class... Arguments>
Contest::Run kernel(const Arguments&... arguments) {
    const auto configured = std::make_shared<Kernel>();
    configured->configure(arguments...);
    return [configured] { configured->run(configured->window(), {}); };
}

template <class Outputs, class Value>
Peer typed(const Outputs& outputs, const Value& value) {
    return {"typed", [=] { weft::assign(outputs, value).throw_if_error(); }};
}

/// Runs contests under one name.
struct Group {
    const char* group;

    /// `result` is what all must write alike, and `traffic` the bytes that the job reads and writes. Returns whether it
    /// ran.
    bool operator()(const std::string& name, const Buffer& result, Index traffic, const Target& target,
                    const Contest::Run& facade, std::initializer_list<Peer> others,
                    const Tolerance& tolerance = {}) const {
        Contest contest(group, name);
        if (!contest.is_wanted()) {
            return false;
        }
        contest.expect(result.bytes(), facade, tolerance);
        contest.add("weft", facade);
        contest.add_copy(traffic);
        add_peers(contest, others);
        contest.run({target}, 12);
        return true;
    }
};

} // namespace bench
