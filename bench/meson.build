google_benchmark = dependency('benchmark', required: get_option('benchmarks'), include_type: 'system')
if not google_benchmark.found()
  subdir_done()
endif

opencv_dnn = opencv.found() ? cpp.find_library('opencv_dnn', required: false) : opencv
opencv_features = opencv
foreach module : ['features2d', 'objdetect', 'video']
  part = opencv_features.found() ? cpp.find_library('opencv_' + module, required: false) : opencv_features
  opencv_features = part.found() ? declare_dependency(dependencies: [opencv_features, part], version: opencv.version()) : part
endforeach
peers = []
peer_args = []
found = []
skipped = []
foreach name, peer : {
  'OpenCV': opencv,
  'OpenCV_dnn': opencv_dnn,
  'OpenCV_features': opencv_features,
  'libyuv': cpp.find_library('yuv', has_headers: 'libyuv.h', required: false),
  'VOLK': dependency('volk', required: false, include_type: 'system'),
  'FFTW': dependency('fftw3f', required: false, include_type: 'system'),
  'Eigen': dependency('eigen3', required: false, include_type: 'system'),
  'OpenBLAS': dependency('openblas', required: false, include_type: 'system'),
  'oneDNN': cpp.find_library('dnnl', has_headers: 'dnnl.hpp', required: false),
}
  if peer.found()
    peers += peer
    peer_args += '-DWITH_' + name.to_upper()
    found += peer.type_name() == 'library' ? name : name + ' ' + peer.version()
  else
    skipped += name
  endif
endforeach

bench_args = [
  is_x86 ? ['-march=x86-64-v3'] : [],
  peer_args,
  '-DCOMPILER="@0@ @1@"'.format(cpp.get_id(), cpp.version()),
  '-DPEERS="@0@"'.format(', '.join(found)),
  '-DSKIPPED="@0@"'.format(', '.join(skipped)),
]
executable(
  'bench',
  files(
    'chains.cpp',
    'colour.cpp',
    'detection.cpp',
    'elementwise.cpp',
    'features.cpp',
    'filters.cpp',
    'fused.cpp',
    'harness.cpp',
    'images.cpp',
    'layers.cpp',
    'layouts.cpp',
    'main.cpp',
    'movement.cpp',
    'movement_images.cpp',
    'movement_tensors.cpp',
    'operations/activation.cpp',
    'operations/arithmetic.cpp',
    'operations/complex.cpp',
    'operations/conversion.cpp',
    'operations/generators.cpp',
    'operations/logic.cpp',
    'operations/math.cpp',
    'operations/operation.cpp',
    'operations/vision.cpp',
    'permute.cpp',
    'products.cpp',
    'resize.cpp',
    'shapes.cpp',
    'signal.cpp',
    'stages.cpp',
    'statistics.cpp',
    'sweep.cpp',
    'threads.cpp',
    'tolerance.cpp',
    'warp.cpp',
  ),
  cpp_args: bench_args,
  cpp_pch: 'precompiled/libraries.hpp',
  dependencies: [weft_dep, google_benchmark, peers],
  override_options: cpp20,
)

if 'run_onnx' in onnx_programs and opencv_dnn.found()
  executable(
    'models',
    files('harness.cpp', 'models.cpp', 'tolerance.cpp'),
    cpp_args: [bench_args, onnx_args],
    link_with: runner,
    dependencies: [weft_dep, google_benchmark, opencv, opencv_dnn, onnx],
    override_options: cpp20,
  )
endif
