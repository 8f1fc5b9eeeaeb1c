#pragma once

// The typed layer with matrix products, the layers of networks and the steps of detectors. Their kernels are in
// <weft/runtime.hpp>.

#include <weft/ops/detection/boxes.hpp>
#include <weft/ops/detection/regions.hpp>
#include <weft/ops/detection/suppression.hpp>
#include <weft/ops/detection/top_k.hpp>
#include <weft/ops/network/convolution.hpp>
#include <weft/ops/network/normalization.hpp>
#include <weft/ops/network/pooling.hpp>
#include <weft/ops/network/products.hpp>
#include <weft/ops/network/requantize.hpp>
#include <weft/ops/network/softmax.hpp>
#include <weft/weft.hpp>
