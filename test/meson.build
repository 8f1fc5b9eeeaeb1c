# Debian 12's doctest has no pkg-config file.
if cpp.has_header('doctest/doctest.h')
  doctest = declare_dependency()
else
  doctest = dependency('doctest', include_type: 'system')
endif

support = declare_dependency(
  link_whole: static_library(
    'test-support',
    files('support/allocations.cpp', 'support/array.cpp', 'support/main.cpp'),
    dependencies: [doctest, weft_headers_dep],
    override_options: cpp20,
  ),
  dependencies: [doctest, threads],
  compile_args: '-DDOCTEST_CONFIG_SUPER_FAST_ASSERTS',
)

# The instruction sets that this machine can run, with the flags that give the typed layer each one.
isas = {is_x86 ? 'sse2' : 'neon': []}
if is_x86 and meson.can_run_host_binaries()
  probe = 'int main() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? 0 : 1; }'
  if cpp.run(probe, name: 'AVX2 runs here').returncode() == 0
    isas += {'avx2': ['-march=x86-64-v3']}
  endif
endif

typed_sources = files(
  'engine/assign.cpp',
  'engine/constants.cpp',
  'engine/copy.cpp',
  'engine/map.cpp',
  'engine/streaming.cpp',
  'ops/absdiff.cpp',
  'ops/arithmetic.cpp',
  'ops/bitwise.cpp',
  'ops/cast.cpp',
  'ops/comparison.cpp',
  'ops/complex.cpp',
  'ops/filters.cpp',
  'ops/halves.cpp',
  'ops/layout_lazy.cpp',
  'ops/layout_views.cpp',
  'ops/permute.cpp',
  'ops/quantization.cpp',
  'ops/range.cpp',
  'ops/reductions.cpp',
  'ops/select.cpp',
)

# These tests hold no SIMD of their own, so optimising them further only takes time.
quick_build = get_option('optimization') == '3' ? ['-O1'] : []
facade_test = {'cpp_args': quick_build, 'cpp_pch': 'precompiled/facade.hpp', 'dependencies': [support, weft_dep], 'override_options': cpp20}

core = executable(
  'core-tests',
  files('core/constexpr_layer.cpp', 'core/overlap.cpp'),
  dependencies: [support, weft_headers_dep],
  override_options: cpp20,
)
runtime = executable(
  'runtime-tests',
  files(
    'acl.cpp',
    'interop/ranges.cpp',
    'runtime/allocation_failures.cpp',
    'runtime/containers.cpp',
    'runtime/descriptions.cpp',
    'runtime/float_control.cpp',
    'runtime/printing.cpp',
    'runtime/processors.cpp',
    'runtime/schedulers.cpp',
    'runtime/shared_totals.cpp',
    'runtime/tensor_view.cpp',
    'runtime/tensors.cpp',
  ),
  kwargs: facade_test,
)
kernels = executable(
  'kernel-tests',
  files(
    'kernels/accuracy.cpp',
    'kernels/elementwise/accumulate.cpp',
    'kernels/elementwise/acl_names.cpp',
    'kernels/elementwise/activation.cpp',
    'kernels/elementwise/arithmetic.cpp',
    'kernels/elementwise/comparison.cpp',
    'kernels/elementwise/complex.cpp',
    'kernels/elementwise/conversion.cpp',
    'kernels/elementwise/generators.cpp',
    'kernels/elementwise/gradient.cpp',
    'kernels/elementwise/logic.cpp',
    'kernels/elementwise/math.cpp',
    'kernels/elementwise/pixel_value.cpp',
    'kernels/elementwise/select.cpp',
    'kernels/elementwise/table_lookup.cpp',
    'kernels/facade_kernel.cpp',
    'kernels/image/fill_border.cpp',
    'kernels/image/filter_reference.cpp',
    'kernels/image/filters.cpp',
    'kernels/image/reduction.cpp',
    'kernels/image/statistics.cpp',
    'kernels/layout/acl_names.cpp',
    'kernels/layout/blocks.cpp',
    'kernels/layout/channels.cpp',
    'kernels/layout/harness.cpp',
    'kernels/layout/join.cpp',
    'kernels/layout/pad.cpp',
    'kernels/layout/permute.cpp',
    'kernels/layout/reorder.cpp',
    'kernels/layout/slice.cpp',
    'kernels/shapes.cpp',
    'property/driver.cpp',
    'property/elementwise.cpp',
    'property/facade.cpp',
    'property/filters.cpp',
    'property/invalid_layouts.cpp',
    'property/selections.cpp',
    'property/whole_images.cpp',
    'support/formulas.cpp',
    'support/subject.cpp',
    'support/sweep.cpp',
    'support/validation.cpp',
    'support/values.cpp',
  ),
  kwargs: facade_test,
)
test('core', core, timeout: 600)
test('runtime', runtime, env: {'ASAN_OPTIONS': 'allocator_may_return_null=1'}, timeout: 600)
test('exit', executable('exit-test', 'runtime/exit.cpp', dependencies: weft_dep, override_options: cpp20), timeout: 600)
# Native only: qemu can hang when a program with threads forks, and has threads of its own.
if not meson.is_cross_build() and host_machine.system() == 'linux'
  plugin_exports = meson.current_source_dir() / 'process/plugin.map'
  plugin = shared_module(
    'plugin',
    'process/plugin.cpp',
    dependencies: weft_dep,
    link_args: '-Wl,--version-script=' + plugin_exports,
    link_depends: plugin_exports,
    override_options: cpp20,
  )
  process = executable('process-tests', files('process/fork.cpp', 'process/no_threads.cpp'), kwargs: facade_test)
  test('process', process, timeout: 600)
  host = executable('unload-test', 'process/unload.cpp', dependencies: [dependency('dl'), threads], override_options: cpp20)
  # A custom scheduler's memory outlives the plugin, since unloading looks like an exit, when it may be in use.
  test('unload', host, args: plugin, env: {'ASAN_OPTIONS': 'detect_leaks=0'}, timeout: 600)
endif
test('large', executable('large-tests', 'large.cpp', dependencies: [support, weft_dep], override_options: cpp20), timeout: 1200)

has_dlpack = cpp.has_header('dlpack/dlpack.h')
adapted = (has_dlpack ? ['interop/dlpack.cpp'] : []) + (opencv.found() ? ['interop/opencv.cpp'] : [])
if adapted.length() > 0
  interop = executable('interop-tests', adapted, cpp_args: quick_build, dependencies: [support, weft_dep, opencv], override_options: cpp20)
  test('interop', interop, timeout: 600)
endif

foreach isa, flags : isas
  typed = executable(
    'typed-' + isa,
    typed_sources,
    cpp_pch: 'precompiled/typed.hpp',
    cpp_args: flags + ['-ffp-contract=fast'],
    dependencies: [support, weft_headers_dep],
    override_options: cpp20,
  )
  test('typed-' + isa, typed, timeout: 1200)
  if isa != 'avx2' or has_avx2_tables
    test('kernels-' + isa, kernels, env: {'WEFT_ISA': isa, 'WEFT_TEST_EXPECTED_ISA': isa}, timeout: 1200)
  endif
endforeach

if not meson.is_cross_build()
  pages = ['../README.md']
  foreach page : ['architecture', 'facade', 'getting-started', 'model', 'porting', 'typed-layer'] + (has_dlpack and opencv.found() ? ['interop'] : [])
    pages += '../docs' / page + '.md'
  endforeach
  static_library(
    'manual',
    custom_target(input: ['docs/extract.py', pages], output: 'manual.cpp', command: [python, '@INPUT0@', 'fragments', files(pages)], capture: true),
    include_directories: 'docs',
    dependencies: [weft_acl_dep, opencv],
    cpp_args: ['-Wno-shadow', '-Wno-unused'],
    override_options: cpp20 + ['optimization=0'],
  )

  xsimd_prefix = xsimd.type_name() == 'pkgconfig' ? xsimd.get_variable('prefix') : meson.global_source_root() / 'subprojects/xsimd'
  includes = ['-I' + meson.project_source_root() / 'include', '-I' + xsimd_prefix / 'include']
  test(
    'misuse',
    python,
    args: [files('misuse/check.py', 'misuse/cases.cpp'), cpp.cmd_array(), includes],
    timeout: 600,
  )
  foreach name, example : examples
    test('example-' + name, python, args: [files('examples.py'), name, example], timeout: 600)
  endforeach
endif
