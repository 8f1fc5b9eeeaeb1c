#include "operation.hpp"

namespace bench {
namespace operations {

Operation& Operation::accumulating() {
    contest_.start_from(output_);
    traffic_ += std::ssize(output_);
    return *this;
}

void Operation::beside(std::initializer_list<Peer> peers) {
    if (!contest_.is_wanted()) {
        return;
    }
    contest_.expect(output_, run_of(*kernel_), tolerance_);
    contest_.add("weft", run_of(*kernel_));
    contest_.add_copy(traffic_);
    add_peers(contest_, peers);
    contest_.run({}, 20);
}

} // namespace operations

void operation_contests() {
    operations::arithmetic_cases();
    operations::logic_cases();
    operations::math_cases();
    operations::activation_cases();
    operations::conversion_cases();
    operations::vision_cases();
    operations::complex_cases();
    operations::generator_cases();
}

} // namespace bench
