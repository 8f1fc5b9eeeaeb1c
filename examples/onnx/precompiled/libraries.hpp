#include <weft/runtime.hpp>

#include <onnx/onnx_pb.h>

#include <deque>
#include <filesystem>
#include <map>
#include <set>
#include <sstream>
