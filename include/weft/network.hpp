#pragma once

// The typed layer with matrix products and the layers of networks. Their kernels are in <weft/runtime.hpp>.

#include <weft/ops/network/convolution.hpp>
#include <weft/ops/network/normalization.hpp>
#include <weft/ops/network/pooling.hpp>
#include <weft/ops/network/products.hpp>
#include <weft/ops/network/requantize.hpp>
#include <weft/ops/network/softmax.hpp>
#include <weft/weft.hpp>
