# Finds `opencv`, a peer of the tests and the benchmarks.
# Debian's OpenCV has a pkg-config file only in the package that pulls in every module.
opencv = dependency('opencv4', required: false, include_type: 'system')
if not opencv.found()
  opencv_core = cpp.find_library('opencv_core', required: false)
  opencv_imgproc = cpp.find_library('opencv_imgproc', required: false)
  if opencv_core.found() and opencv_imgproc.found() and cpp.has_header('opencv2/imgproc.hpp', args: '-isystem/usr/include/opencv4')
    opencv = declare_dependency(
      compile_args: '-isystem/usr/include/opencv4',
      dependencies: [opencv_core, opencv_imgproc],
      version: cpp.get_define('CV_VERSION', prefix: '#include <opencv4/opencv2/core/version.hpp>').replace('"', '').replace(' ', ''),
    )
  endif
endif
