#pragma once

// Arm Compute Library's names for the facade.

#include <weft/acl/detection.hpp>
#include <weft/acl/helpers.hpp>
#include <weft/acl/kernels.hpp>
#include <weft/acl/macros.hpp>
#include <weft/acl/network.hpp>
#include <weft/acl/scalars.hpp>
#include <weft/acl/signal.hpp>
#include <weft/acl/types.hpp>

// ACL's headers bring these in, and its users rely on that.
#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <map>
#include <memory>
#include <numeric>
#include <sstream>
#include <string>
#include <tuple>
#include <utility>
#include <vector>
