#pragma once

// Arm Compute Library's names for the facade.

#include <weft/acl/access_window.hpp>
#include <weft/acl/detection.hpp>
#include <weft/acl/features.hpp>
#include <weft/acl/helpers.hpp>
#include <weft/acl/io_format.hpp>
#include <weft/acl/kernels.hpp>
#include <weft/acl/macros.hpp>
#include <weft/acl/network.hpp>
#include <weft/acl/quantization.hpp>
#include <weft/acl/scalars.hpp>
#include <weft/acl/shapes.hpp>
#include <weft/acl/signal.hpp>
#include <weft/acl/simple_kernel.hpp>
#include <weft/acl/split.hpp>
#include <weft/acl/type_facts.hpp>
#include <weft/acl/types.hpp>
#include <weft/acl/validate.hpp>
#include <weft/acl/windows.hpp>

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
