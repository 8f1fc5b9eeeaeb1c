sources = files(
  'kernels/checks.cpp',
  'kernels/elementwise/accumulate.cpp',
  'kernels/elementwise/activation.cpp',
  'kernels/elementwise/addition.cpp',
  'kernels/elementwise/cast.cpp',
  'kernels/elementwise/clamp.cpp',
  'kernels/elementwise/comparison.cpp',
  'kernels/elementwise/dequantization.cpp',
  'kernels/elementwise/generators.cpp',
  'kernels/elementwise/gradient.cpp',
  'kernels/elementwise/map_checks.cpp',
  'kernels/elementwise/map_job.cpp',
  'kernels/elementwise/multiplication.cpp',
  'kernels/elementwise/quantization.cpp',
  'kernels/elementwise/select.cpp',
  'kernels/elementwise/table_lookup.cpp',
  'kernels/facade_kernel.cpp',
  'kernels/image/convolution.cpp',
  'kernels/image/extremes.cpp',
  'kernels/image/fill_border.cpp',
  'kernels/image/filter_job.cpp',
  'kernels/image/image_job.cpp',
  'kernels/image/rank_filters.cpp',
  'kernels/image/reduction.cpp',
  'kernels/image/statistics.cpp',
  'kernels/image/whole_image.cpp',
  'kernels/job.cpp',
  'kernels/layout/blocks.cpp',
  'kernels/layout/channels.cpp',
  'kernels/layout/gather.cpp',
  'kernels/layout/join.cpp',
  'kernels/layout/layout_checks.cpp',
  'kernels/layout/layout_job.cpp',
  'kernels/layout/pad.cpp',
  'kernels/layout/permute.cpp',
  'kernels/layout/reshape.cpp',
  'kernels/layout/slice.cpp',
  'kernels/layout/tensor_copy.cpp',
  'runtime/cpu_info.cpp',
  'runtime/cpu_quota.cpp',
  'runtime/descriptions.cpp',
  'runtime/kernel.cpp',
  'runtime/multi_image.cpp',
  'runtime/pixel_value.cpp',
  'runtime/process.cpp',
  'runtime/scheduler.cpp',
  'runtime/splitting.cpp',
  'runtime/tensor.cpp',
  'runtime/tensor_info.cpp',
  'runtime/tensor_print.cpp',
  'runtime/tensor_view.cpp',
  'runtime/thread_pool.cpp',
)

# Compiled once for each instruction set, one object for each kernel or small group, so that programs stay small.
tables = [
  'absolute_difference',
  'accumulate',
  'activation',
  'addition',
  'arithmetic',
  'blur',
  'cast',
  'comparison',
  'complex',
  'convolution',
  'copy',
  'dequantization',
  'derivatives',
  'exponential',
  'extremes',
  'generators',
  'gradient',
  'logic',
  'lookup',
  'multiplication',
  'products',
  'quantization',
  'rank_filters',
  'reduction',
  'requantization',
  'select',
  'statistics',
  'trigonometry',
]
table_sources = []
foreach table : tables
  table_sources += 'tables' / table + '.cpp'
endforeach

# A parent project's language standard is also its subprojects'.
cpp20 = ['cpp_std=c++20']
library_args = []
openmp = dependency('openmp', required: get_option('openmp'))
if openmp.found()
  library_args += '-DWEFT_WITH_OPENMP'
endif

table_settings = {'cpp_pch': 'precompiled/tables.hpp', 'dependencies': weft_headers_dep, 'pic': true, 'build_by_default': false}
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
  foreach table : tables
    sources += custom_target(
      input: avx2_tables.extract_objects('tables' / table + '.cpp'),
      output: table + '-avx2.o',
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

threads = dependency('threads')
weft_library = library(
  'weft',
  sources,
  objects: baseline_tables.extract_all_objects(recursive: false),
  # Checks and planning only grow at -O3.
  cpp_args: library_args + (get_option('optimization') == '3' ? ['-O2'] : []),
  cpp_pch: 'precompiled/facade.hpp',
  dependencies: [weft_headers_dep, threads, openmp, openmp.found() ? dependency('dl') : []],
  version: meson.project_version(),
  install: true,
  override_options: cpp20 + ['unity=off'],
)
weft_dep = declare_dependency(link_with: weft_library, dependencies: [weft_headers_dep, threads])
