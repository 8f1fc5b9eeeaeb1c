# A family's sources, and its tables. Those are compiled once for each instruction set, in one object for each kernel or
# small group, so that programs stay small.
parts = {
  'runtime': {
    'sources': [
      'allocator', 'cpu_info', 'cpu_quota', 'descriptions', 'image_planes', 'kernel', 'memory_manager', 'multi_image',
      'pixel_value', 'process', 'pyramid', 'scheduler', 'splitting', 'tensor', 'tensor_info', 'tensor_pack', 'tensor_print',
      'tensor_view', 'thread_pool', 'workloads',
    ],
    'tables': [],
  },
  'engine': {
    'sources': ['copy', 'graph', 'map', 'movement', 'one_stage', 'reduce', 'resize', 'runs', 'stencil', 'strip', 'wide_map'],
    'tables': ['copy'],
  },
  'facade': {
    'sources': [
      'checks', 'facade_kernel', 'graph_job', 'image_job', 'job', 'neighbours', 'parameter', 'planes', 'run_once', 'sequence', 'tensor_copy',
      'valid_regions',
    ],
    'tables': ['byte_lookup'],
  },
  'elementwise': {
    'sources': [
      'accumulate', 'activation', 'addition', 'cast', 'clamp', 'comparison', 'generators', 'gradient',
      'map_checks', 'map_job', 'map_step', 'multiplication', 'quantization', 'select', 'small_map', 'table_lookup',
    ],
    'tables': [
      'absolute_difference', 'accumulate', 'activation', 'addition', 'arithmetic', 'cast', 'comparison', 'complex',
      'dequantization', 'exponential', 'extremes', 'generators', 'gradient', 'logic', 'lookup', 'multiplication',
      'quantization', 'select', 'squares_and_slopes', 'trigonometry', 'widening',
    ],
  },
  'layout': {
    'sources': [
      'blocks', 'channels', 'gather', 'join', 'layout_checks', 'layout_job', 'pad', 'permute', 'reshape', 'slice',
    ],
    'tables': ['requantization'],
  },
  'image': {
    'sources': ['blur', 'convolution', 'derivatives', 'fill_border', 'filter_job', 'rank_filters'],
    'tables': ['blur', 'convolution', 'derivatives', 'rank_filters', 'weighted'],
  },
  'colour': {
    'sources': ['conversion', 'demosaic', 'frame'],
    'tables': ['conversion', 'demosaic', 'yuv_to_rgb'],
  },
  'resize': {
    'sources': ['crop', 'front_end', 'pyramids', 'resize', 'resize_job'],
    'tables': ['normalization', 'resize'],
  },
  'warp': {
    'sources': ['warp'],
    'tables': ['warp'],
  },
  'reduce': {
    'sources': ['components', 'extremes', 'histogram', 'non_zeros', 'reduction', 'statistics', 'total_job', 'whole_image'],
    'tables': ['reduction', 'statistics'],
  },
  'network': {
    'sources': [
      'batch_normalization', 'convolution', 'dense', 'layer_engine', 'layer_job', 'line_engine', 'line_layer', 'normalization',
      'output_stage', 'pooling', 'pooling_engine', 'products', 'weighted_layer',
    ],
    'tables': ['byte_depthwise', 'byte_products', 'float_depthwise', 'float_products', 'lines', 'pooling', 'steps'],
    # Those that are built once more: with dot products, and on x86 with AVX-512.
    'extended': ['byte_depthwise', 'byte_products'] + (is_x86 ? ['float_depthwise', 'float_products', 'lines', 'pooling'] : []),
  },
  'detection': {
    'sources': ['box_limit', 'boxes', 'post_process', 'real_tensors', 'regions', 'suppression', 'top_k'],
    'tables': ['boxes', 'selection'],
  },
  'signal': {
    'sources': ['fft', 'fft_convolution', 'fir', 'fir_engine', 'fourier_engine', 'oscillator', 'samples'],
    'tables': ['fir', 'fourier', 'steps'],
  },
  'features': {
    'sources': ['corners', 'edges', 'engine', 'feature_job', 'hog', 'tracking', 'windows'],
    'tables': ['loops'],
  },
}

sources = []
table_sources = []
extended_sources = []
foreach folder : ['runtime', 'engine', 'facade'] + families
  foreach name : parts[folder]['sources']
    sources += folder / name + '.cpp'
  endforeach
  foreach name : parts[folder]['tables']
    table_sources += folder / 'tables' / name + '.cpp'
  endforeach
  foreach name : parts[folder].get('extended', [])
    extended_sources += folder / 'tables' / name + '.cpp'
  endforeach
endforeach

# A parent project's language standard is also its subprojects'.
cpp20 = ['cpp_std=c++20']
library_args = []
# It takes what does not depend on an expression from the library.
linked_macros = ['WEFT_LINKED']
foreach family : ['network', 'signal', 'features']
  linked_macros += family in families ? [] : ['WEFT_WITHOUT_' + family.to_upper()]
endforeach
linked_args = []
foreach macro : linked_macros
  linked_args += '-D' + macro
endforeach
linked_headers = declare_dependency(compile_args: linked_args, dependencies: weft_headers_dep)
openmp = dependency('openmp', required: get_option('openmp'))
if openmp.found()
  library_args += '-DWEFT_WITH_OPENMP'
endif

table_settings = {'cpp_pch': 'precompiled/tables.hpp', 'dependencies': linked_headers, 'pic': true, 'build_by_default': false}
objcopy = find_program('objcopy', required: false)
has_avx2_tables = is_x86 and objcopy.found() and cpp.get_define('__ELF__') != ''
builds = {}
avx2_args = ['-mavx2', '-mfma', '-mf16c']
if has_avx2_tables
  # Each set stays what it is under -march=native, so that WEFT_ISA means what it says.
  library_args += ['-DWEFT_WITH_AVX2', '-mno-avx']
  builds += {'avx2': {'sources': table_sources, 'args': avx2_args + ['-mno-avx512f', '-DWEFT_BUILDING_AVX2']}}
  extension_args = avx2_args + ['-mavx512bw', '-mavx512cd', '-mavx512dq', '-mavx512vl', '-mavx512vnni']
  # GCC 12 takes the undefined operands of those intrinsics for faults.
  extension_args += cpp.get_id() == 'gcc' ? ['-Wno-uninitialized', '-Wno-maybe-uninitialized'] : []
elif not is_x86 and host_machine.system() in ['linux', 'android'] and cpp.get_define('__ARM_FEATURE_DOTPROD') == ''
  extension_args = ['-march=armv8.2-a+dotprod']
else
  extended_sources = []
endif
if extended_sources.length() > 0
  library_args += '-DWEFT_WITH_EXTENSION'
  builds += {'extended': {'sources': extended_sources, 'args': extension_args + ['-DWEFT_BUILDING_EXTENSION']}}
endif

objects = []
foreach name, build : builds
  tables = static_library(
    'weft-' + name,
    build['sources'],
    cpp_args: [build['args'], '-fno-lto', cpp.get_supported_arguments('-fno-gnu-unique')],
    override_options: cpp20 + ['b_lto=false', 'unity=off'],
    kwargs: table_settings,
  )
  # On AArch64 the extension is only in loops that name it, which have a namespace of their own.
  objects += is_x86 ? [] : [tables.extract_all_objects(recursive: false)]
  foreach table : is_x86 ? build['sources'] : []
    sources += custom_target(
      input: tables.extract_objects(table),
      output: table.underscorify() + '-' + name + '.o',
      command: [objcopy, '--remove-section=.group', '--wildcard', '--keep-global-symbol=weft_*', '@INPUT@', '@OUTPUT@'],
    )
  endforeach
endforeach

baseline_tables = static_library(
  'weft-baseline',
  table_sources,
  cpp_args: library_args,
  override_options: cpp20 + ['unity=off'],
  kwargs: table_settings,
)

# Checks and planning only grow at -O3. The tables' loops need it: at -O2 some take 1.1 to 1.8 times as long.
level = get_option('optimization') == '3' ? ['optimization=2'] : []
# GCC clears and copies plans with string instructions, which are slow to start.
planning_args = cpp.get_id() == 'gcc' and is_x86 ? ['-mstringop-strategy=libcall'] : []
threads = dependency('threads')
weft_library = library(
  'weft',
  sources,
  objects: [baseline_tables.extract_all_objects(recursive: false), objects],
  cpp_args: library_args + planning_args,
  cpp_pch: 'precompiled/facade.hpp',
  dependencies: [linked_headers, threads, openmp, openmp.found() ? dependency('dl') : []],
  version: meson.project_version(),
  install: true,
  override_options: cpp20 + level + ['unity=off'],
)
weft_dep = declare_dependency(link_with: weft_library, dependencies: [linked_headers, threads])
