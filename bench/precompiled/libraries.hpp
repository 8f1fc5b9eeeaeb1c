// Parsing these is a third of the time that each file of cases takes to compile.
#include <weft/runtime.hpp>

#ifdef WITH_OPENCV
#include <opencv2/imgproc.hpp>
#endif
#ifdef WITH_EIGEN
#include <Eigen/Core>
#endif
