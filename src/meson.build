# A family's sources, and its tables. Those are compiled once for each instruction set, in one object for each kernel or
# small group, so that programs stay small.
parts = {
  'runtime': {
    'sources': [
      'cpu_info', 'cpu_quota', 'descriptions', 'image_planes', 'kernel', 'multi_image', 'pixel_value', 'process', 'pyramid',
      'scheduler', 'splitting', 'tensor', 'tensor_info', 'tensor_pack', 'tensor_print', 'tensor_view', 'thread_pool',
    ],
    'tables': [],
  },
  'engine': {
    'sources': ['copy', 'graph', 'map', 'movement', 'one_stage', 'reduce', 'resize', 'runs', 'stencil', 'strip', 'wide_map'],
    'tables': ['copy'],
  },
  'facade': {
    'sources': ['checks', 'facade_kernel', 'image_job', 'job', 'parameter', 'planes', 'run_once', 'tensor_copy', 'valid_regions'],
    'tables': ['byte_lookup'],
  },
  'elementwise': {
    'sources': [
      'accumulate', 'activation', 'addition', 'cast', 'clamp', 'comparison', 'generators', 'gradient',
      'map_checks', 'map_job', 'multiplication', 'quantization', 'select', 'small_map', 'table_lookup',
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
    'sources': ['components', 'extremes', 'histogram', 'reduction', 'statistics', 'total_job', 'whole_image'],
    'tables': ['reduction', 'statistics'],
  },
}

sources = []
table_sources = []
foreach folder : ['runtime', 'engine', 'facade'] + families
  foreach name : parts[folder]['sources']
    sources += folder / name + '.cpp'
  endforeach
  foreach name : parts[folder]['tables']
    table_sources += folder / 'tables' / name + '.cpp'
  endforeach
endforeach

# A parent project's language standard is also its subprojects'.
cpp20 = ['cpp_std=c++20']
library_args = []
# It takes what does not depend on an expression from the library.
linked_headers = declare_dependency(compile_args: '-DWEFT_LINKED', dependencies: weft_headers_dep)
openmp = dependency('openmp', required: get_option('openmp'))
if openmp.found()
  library_args += '-DWEFT_WITH_OPENMP'
endif

table_settings = {'cpp_pch': 'precompiled/tables.hpp', 'dependencies': linked_headers, 'pic': true, 'build_by_default': false}
objcopy = find_program('objcopy', required: false)
has_avx2_tables = is_x86 and objcopy.found() and cpp.get_define('__ELF__') != ''
if has_avx2_tables
  # The baseline stays SSE2 under -march=native, so that WEFT_ISA=sse2 means what it says.
  library_args += ['-DWEFT_WITH_AVX2', '-mno-avx']
  avx2_tables = static_library(
    'weft-avx2',
    table_sources,
    cpp_args: ['-mavx2', '-mfma', '-mf16c', '-DWEFT_BUILDING_AVX2', '-fno-lto', cpp.get_supported_arguments('-fno-gnu-unique')],
    override_options: cpp20 + ['b_lto=false', 'unity=off'],
    kwargs: table_settings,
  )
  foreach table : table_sources
    sources += custom_target(
      input: avx2_tables.extract_objects(table),
      output: table.underscorify() + '-avx2.o',
      command: [objcopy, '--remove-section=.group', '--wildcard', '--keep-global-symbol=weft_*', '@INPUT@', '@OUTPUT@'],
    )
  endforeach
endif

baseline_tables = static_library(
  'weft-baseline',
  table_sources,
  cpp_args: library_args,
  override_options: cpp20 + ['unity=off'],
  kwargs: table_settings,
)

# Checks and planning only grow at -O3. The tables' loops need it: at -O2 some take 1.1 to 1.8 times as long.
level = get_option('optimization') == '3' ? ['optimization=2'] : []
threads = dependency('threads')
weft_library = library(
  'weft',
  sources,
  objects: baseline_tables.extract_all_objects(recursive: false),
  cpp_args: library_args,
  cpp_pch: 'precompiled/facade.hpp',
  dependencies: [linked_headers, threads, openmp, openmp.found() ? dependency('dl') : []],
  version: meson.project_version(),
  install: true,
  override_options: cpp20 + level + ['unity=off'],
)
weft_dep = declare_dependency(link_with: weft_library, dependencies: [linked_headers, threads])
