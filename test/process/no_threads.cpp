#include "child.hpp"

#include <pthread.h>

TEST_CASE("where no thread can start, jobs run on the caller until one can") {
    pthread_attr_t usual{};
    pthread_attr_t impossible{};
    REQUIRE(pthread_getattr_default_np(&usual) == 0);
    REQUIRE(pthread_attr_init(&impossible) == 0);
    REQUIRE(pthread_attr_setstacksize(&impossible, std::size_t{1} << 60) == 0);
    REQUIRE(pthread_setattr_default_np(&impossible) == 0);
    weft::CPPScheduler pool(4);
    CHECK(pool.num_threads() == 1);
    pool.set_num_threads(3);
    int tasks = 0;
    pool.parallel_for(8, [&](std::size_t /*task*/) { ++tasks; });
    CHECK(tasks == 8);

    REQUIRE(pthread_setattr_default_np(&usual) == 0);
    pool.set_num_threads(3);
    CHECK(test::runs_at_once(pool, 3));
    pthread_attr_destroy(&usual);
    pthread_attr_destroy(&impossible);
}
