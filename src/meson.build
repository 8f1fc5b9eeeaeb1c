sources = files(
  'kernels/absolute_difference.cpp',
  'kernels/checks.cpp',
  'kernels/complex_multiplication.cpp',
  'kernels/facade_kernel.cpp',
  'kernels/job.cpp',
  'kernels/map_job.cpp',
  'kernels/permute.cpp',
  'kernels/select.cpp',
  'runtime/cpu_info.cpp',
  'runtime/kernel.cpp',
  'runtime/scheduler.cpp',
  'runtime/splitting.cpp',
  'runtime/tensor.cpp',
  'runtime/tensor_copy.cpp',
  'runtime/tensor_info.cpp',
  'runtime/tensor_print.cpp',
  'runtime/thread_pool.cpp',
)

# Compiled once for each instruction set, one object each so that a program links only the kernels it uses.
tables = ['absolute_difference', 'complex_multiplication', 'copy', 'select']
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

objcopy = find_program('objcopy', required: false)
has_avx2_tables = is_x86 and objcopy.found() and cpp.get_define('__ELF__') != ''
if has_avx2_tables
  library_args += '-DWEFT_WITH_AVX2'
  avx2_tables = static_library(
    'weft-avx2',
    table_sources,
    cpp_args: ['-mavx2', '-DWEFT_BUILDING_AVX2', '-fno-lto', cpp.get_supported_arguments('-fno-gnu-unique')],
    dependencies: weft_headers_dep,
    override_options: cpp20 + ['b_lto=false', 'unity=off'],
    pic: true,
    build_by_default: false,
  )
  foreach table : tables
    sources += custom_target(
      input: avx2_tables.extract_objects('tables' / table + '.cpp'),
      output: table + '-avx2.o',
      command: [objcopy, '--remove-section=.group', '--wildcard', '--keep-global-symbol=weft_*', '@INPUT@', '@OUTPUT@'],
    )
  endforeach
endif

threads = dependency('threads')
weft_library = library(
  'weft',
  sources,
  table_sources,
  # The baseline stays SSE2 under -march=native, so that WEFT_ISA=sse2 means what it says.
  cpp_args: library_args + (has_avx2_tables ? ['-mno-avx'] : []),
  dependencies: [weft_headers_dep, threads, openmp],
  override_options: cpp20 + ['unity=off'],
)
weft_dep = declare_dependency(link_with: weft_library, dependencies: [weft_headers_dep, threads])
