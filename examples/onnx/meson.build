# The ONNX runner. A cross build finds the libraries in the folder that the option `onnx_libraries` names.
onnx_args = ['-DONNX_NAMESPACE=onnx', '-DONNX_ML=1']
onnx_folders = get_option('onnx_libraries') == '' ? [] : [get_option('onnx_libraries')]
onnx = [
  cpp.find_library('onnx_proto', dirs: onnx_folders, has_headers: 'onnx/onnx_pb.h', required: false),
  cpp.find_library('protobuf', dirs: onnx_folders, required: false),
]
if not onnx[0].found() or not onnx[1].found()
  subdir_done()
endif

# All the time is spent in the library.
runner_settings = {
  'cpp_args': onnx_args + (get_option('optimization') == '3' ? ['-O1'] : []),
  'dependencies': [weft_dep, onnx],
  'override_options': cpp20,
}
runner = static_library(
  'runner',
  files(
    'files.cpp',
    'network.cpp',
    'node.cpp',
    'operators/activations.cpp',
    'operators/arithmetic.cpp',
    'operators/detection.cpp',
    'operators/movement.cpp',
    'operators/normalizations.cpp',
    'operators/pooling.cpp',
    'operators/quantization.cpp',
    'operators/reductions.cpp',
    'operators/resize.cpp',
    'operators/weighted.cpp',
    'program.cpp',
    'value.cpp',
  ),
  cpp_pch: 'precompiled/libraries.hpp',
  kwargs: runner_settings,
)
link_args = []
foreach folder : onnx_folders
  link_args += ['-Wl,--disable-new-dtags,-rpath,' + folder, '-Wl,--allow-shlib-undefined']
endforeach
onnx_programs += {'run_onnx': executable('run_onnx', 'run_onnx.cpp', link_with: runner, link_args: link_args, kwargs: runner_settings)}
if is_variable('stb') and not meson.is_cross_build()
  onnx_programs += {'faces': executable('faces', 'faces.cpp', link_with: [runner, stb], kwargs: runner_settings)}
endif
