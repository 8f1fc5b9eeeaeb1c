#include "../support/tensors.hpp"
