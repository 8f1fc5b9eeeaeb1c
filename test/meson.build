assert(families == all_families, 'the tests need every family; tools/test FAMILY runs one')

# Debian 12's doctest has no pkg-config file.
if cpp.has_header('doctest/doctest.h')
  doctest = declare_dependency()
else
  doctest = dependency('doctest', include_type: 'system')
endif

support = declare_dependency(
  link_whole: static_library(
    'test-support',
    files('support/allocations.cpp', 'support/array.cpp', 'support/comparison.cpp', 'support/main.cpp'),
    dependencies: [doctest, weft_headers_dep],
    override_options: cpp20,
  ),
  dependencies: [doctest, threads],
  compile_args: '-DDOCTEST_CONFIG_SUPER_FAST_ASSERTS',
)

# These tests hold no SIMD of their own, so optimising them further only takes time.
quick_build = get_option('optimization') == '3' ? ['-O1'] : []

# A suite's folder has the tests of kernels, and in typed/ those of operations.
suites = {
  'elementwise': {
    'kernels': [
      'accumulate', 'accuracy', 'acl_names', 'activation', 'arithmetic', 'axis_quantization', 'comparison', 'complex',
      'conversion', 'formulas', 'generators', 'gradient', 'logic', 'long_casts', 'math', 'pixel_value', 'select',
      'selection_trials', 'signature', 'sweep', 'table_lookup', 'trials', 'validation',
    ],
    'typed': [
      'absdiff', 'arithmetic', 'bitwise', 'cast', 'comparison', 'complex', 'halves', 'quantization', 'range', 'select',
    ],
  },
  'layout': {
    'kernels': ['acl_names', 'blocks', 'channels', 'invalid_trials', 'join', 'pad', 'permute', 'reorder', 'slice'],
    'typed': ['layout_lazy', 'layout_views', 'permute'],
  },
  'image': {
    'kernels': ['any_type', 'drawn_filters', 'fill_border', 'filter_reference', 'filters', 'trials'],
    'typed': ['any_type', 'filters'],
  },
  'resize': {
    'kernels': ['crop', 'front_end', 'pyramids', 'resize', 'trials'],
    'typed': ['camera', 'resize'],
  },
  'colour': {'kernels': ['kernels'], 'typed': ['colour']},
  'warp': {
    'kernels': ['kernels', 'matrices', 'trials'],
    'typed': ['warps'],
  },
  'reduce': {
    'kernels': ['any_number', 'non_zeros', 'reduction', 'statistics', 'trials'],
    'typed': ['reductions', 'statistics'],
  },
  'network': {
    'kernels': ['cases', 'convolution_trials', 'other_trials', 'product_trials', 'trials', 'weights'],
    'typed': ['pooling_and_lines', 'weighted'],
  },
  'detection': {'kernels': ['acl_forms', 'refusals', 'trials'], 'typed': ['detection']},
  'signal': {'kernels': ['accuracy', 'cases', 'trials'], 'typed': ['streams', 'transforms']},
  'features': {'kernels': ['acl_forms', 'cases', 'trials'], 'typed': ['features']},
  'engine': {'typed': ['assign', 'chains', 'constants', 'map', 'resources', 'streaming']},
  'facade': {'kernels': ['facade_kernel', 'run_once', 'shapes']},
  'runtime': {
    'kernels': [
      'acl', 'acl_functions', 'acl_helpers', 'acl_macros', 'acl_padding', 'acl_windows', 'allocation_failures',
      'containers', 'descriptions', 'float_control', 'memory_groups', 'printing', 'processors', 'ranges', 'schedulers',
      'shared_totals', 'tensor_view', 'tensors', 'workloads',
    ],
  },
}
# Native only: qemu can hang when a program with threads forks, and has threads of its own.
tests_processes = not meson.is_cross_build() and host_machine.system() == 'linux'
if tests_processes
  suites += {'process': {'kernels': ['fork', 'no_threads']}}
endif

harness = ['property/driver.cpp', 'property/facade.cpp', 'support/call.cpp', 'support/scenario.cpp', 'support/values.cpp']
sources_of = {}
all_sources = {'kernels': harness, 'typed': []}
foreach suite, kinds : suites
  foreach kind, names : kinds
    own = []
    foreach name : names
      own += kind == 'typed' ? suite / 'typed' / name + '.cpp' : suite / name + '.cpp'
    endforeach
    all_sources += {kind: all_sources[kind] + own}
    sources_of += {suite + kind: own + (kind == 'kernels' and suite in families ? harness : [])}
  endforeach
endforeach

# A program takes its own objects from a library that is never built whole, so that all share a precompiled header.
linked = {'dependencies': [support, weft_dep], 'override_options': cpp20}
kernel_objects = static_library(
  'kernels',
  all_sources['kernels'],
  cpp_args: quick_build,
  cpp_pch: 'precompiled/facade.hpp',
  build_by_default: false,
  kwargs: linked,
)
programs = {}
foreach suite, kinds : suites
  if 'kernels' in kinds
    programs += {suite: executable(suite + '-tests', objects: kernel_objects.extract_objects(sources_of[suite + 'kernels']), kwargs: linked)}
  endif
endforeach

foreach isa, flags : isas
  typed_flags = flags + ['-ffp-contract=fast'] + (get_option('optimization') == '3' ? ['-O2'] : [])
  typed_objects = static_library(
    'typed-' + isa,
    all_sources['typed'],
    cpp_args: typed_flags,
    cpp_pch: 'precompiled/typed.hpp',
    build_by_default: false,
    kwargs: linked,
  )
  library_isa = isa != 'avx2' or has_avx2_tables ? {'WEFT_ISA': isa, 'WEFT_TEST_EXPECTED_ISA': isa} : {}
  foreach suite, kinds : suites
    if 'typed' in kinds
      typed = executable(suite + '-typed-' + isa, objects: typed_objects.extract_objects(sources_of[suite + 'typed']), kwargs: linked)
      test('typed-' + isa, typed, suite: suite, env: library_isa, timeout: 1200)
    endif
    if suite in families + ['facade'] and library_isa != {}
      test('kernels-' + isa, programs[suite], suite: suite, env: library_isa, timeout: 1200)
    endif
  endforeach
  # Without the library, the copy engine is compiled for each size of element.
  alone = executable('copy-alone-' + isa, 'engine/copy.cpp', cpp_args: typed_flags, dependencies: [support, weft_headers_dep], override_options: cpp20)
  test('copy-alone-' + isa, alone, suite: 'engine', timeout: 1200)
endforeach

# Network layers use more of a processor than WEFT_ISA names, if that is not set.
if meson.is_cross_build()
  foreach processor, extension : {'cortex-a53': '', 'neoverse-n1': 'dotprod'}
    test('kernels-' + processor, programs['network'], suite: 'network', env: {'QEMU_CPU': processor, 'WEFT_TEST_EXPECTED_EXTENSION': extension}, timeout: 1200)
  endforeach
else
  test('kernels-extended', programs['network'], suite: 'network', timeout: 1200)
endif
foreach suite : ['network', 'signal', 'features']
  alone = executable(suite + '-alone', suite / 'alone.cpp', cpp_args: typed_flags, dependencies: [support, weft_headers_dep], override_options: cpp20)
  test('alone', alone, suite: suite, timeout: 600)
endforeach
test('threads', executable('digests', 'digests.cpp', cpp_args: quick_build, dependencies: weft_dep, override_options: cpp20), suite: ['network', 'signal', 'features'], timeout: 600)

core = executable(
  'core-tests',
  files('engine/constexpr_layer.cpp', 'engine/overlap.cpp'),
  cpp_args: quick_build,
  dependencies: [support, weft_headers_dep],
  override_options: cpp20,
)
test('core', core, suite: 'engine', timeout: 600)
test('runtime', programs['runtime'], suite: 'facade', env: {'ASAN_OPTIONS': 'allocator_may_return_null=1'}, timeout: 600)
test('exit', executable('exit-test', 'runtime/exit.cpp', dependencies: weft_dep, override_options: cpp20), timeout: 600)
if tests_processes
  plugin_exports = meson.current_source_dir() / 'process/plugin.map'
  plugin = shared_module(
    'plugin',
    'process/plugin.cpp',
    dependencies: weft_dep,
    link_args: '-Wl,--version-script=' + plugin_exports,
    link_depends: plugin_exports,
    override_options: cpp20,
  )
  test('process', programs['process'], timeout: 600)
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

if not meson.is_cross_build()
  pages = ['../README.md']
  names = ['architecture', 'colour', 'detection', 'facade', 'features', 'filters', 'getting-started', 'model', 'network', 'porting', 'recipes', 'resizing', 'signal', 'statistics', 'typed-layer', 'warps']
  foreach page : names + (has_dlpack and opencv.found() ? ['interop'] : [])
    pages += '../docs' / page + '.md'
  endforeach
  static_library(
    'manual',
    custom_target(input: ['docs/extract.py', pages], output: 'manual.cpp', command: [python, '@INPUT0@', 'fragments', files(pages)], capture: true),
    'docs/uses.cpp',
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

# Debian's packages are for its own Python, which need not be the first on the path.
foreach name : ['python3', '/usr/bin/python3']
  candidate = find_program(name, required: false)
  if not meson.is_cross_build() and 'run_onnx' in onnx_programs and candidate.found() and run_command(candidate, '-c', 'import numpy, onnx.helper', check: false).returncode() == 0
    test('networks', candidate, args: [files('onnx/networks.py'), onnx_programs['run_onnx'], onnx_programs.get('faces', [])], suite: 'onnx', timeout: 600)
    if import('fs').is_dir('/usr/share/libonnx-testdata')
      test('node-tests', candidate, args: [files('onnx/node_tests.py'), onnx_programs['run_onnx']], suite: 'onnx', timeout: 600)
    endif
    break
  endif
endforeach
