#include "../support/expressions.hpp"
