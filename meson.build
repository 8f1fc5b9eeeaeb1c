project(
  'weft',
  'cpp',
  version: '0.1.0',
  meson_version: '>=1.0',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'warning_level=3', 'default_library=static'],
)

cpp = meson.get_compiler('cpp')
is_x86 = host_machine.cpu_family() == 'x86_64'

# xsimd is only headers, so a cross build can use the build machine's copy. The compiler is asked for its version, since
# it may see another copy than pkg-config does.
xsimd = dependency('', required: false)
if 'xsimd' not in get_option('force_fallback_for') and get_option('wrap_mode') != 'forcefallback'
  xsimd = dependency('xsimd', version: '>=8.1', required: false, allow_fallback: false, include_type: 'system')
  if xsimd.type_name() != 'internal'
    xsimd_probe = '''#include <xsimd/config/xsimd_config.hpp>
      static_assert(XSIMD_VERSION_MAJOR * 100 + XSIMD_VERSION_MINOR >= 801, "");'''
    if not cpp.compiles(xsimd_probe, dependencies: xsimd, name: 'xsimd 8.1 or later')
      xsimd = dependency('', required: false)
    elif not xsimd.found()
      xsimd = declare_dependency()
    endif
  endif
endif
if not xsimd.found()
  xsimd = subproject('xsimd', version: '>=8.1').get_variable('xsimd_dep').as_system()
endif

all_families = ['elementwise', 'layout', 'image', 'colour', 'resize', 'warp', 'reduce', 'network', 'detection', 'signal', 'features']
# Its pyramids and its front end are made with the kernels of these.
chosen = get_option('families') + ('resize' in get_option('families') ? ['elementwise', 'image', 'colour'] : [])
# Its jobs are those of network layers, whose activations and flattening are those of the last two.
chosen += 'detection' in chosen ? ['network'] : []
chosen += 'network' in chosen ? ['elementwise', 'layout'] : []
# Its windows, mixers and activations are element-wise steps.
chosen += 'signal' in chosen ? ['elementwise'] : []
# NEHOGGradient is made of their kernels.
chosen += 'features' in chosen ? ['elementwise', 'image'] : []
families = []
foreach family : all_families
  families += family in chosen ? [family] : []
endforeach

weft_include = include_directories('include')
weft_headers_dep = declare_dependency(include_directories: weft_include, dependencies: xsimd)
meson.override_dependency('weft-headers', weft_headers_dep)

# For weft's own code only; nothing here reaches its users.
add_project_arguments(cpp.get_supported_arguments('-Wshadow', '-Wconversion', '-Wno-psabi'), language: 'cpp')

# GCC spends a tenth of its time collecting garbage, to save a few hundred megabytes.
if cpp.get_id() == 'gcc'
  add_project_arguments('--param=ggc-min-heapsize=600000', language: 'cpp')
endif

subdir('src')
meson.override_dependency('weft', weft_dep)
subdir('packaging')
meson.override_dependency('weft-acl', weft_acl_dep)

# The instruction sets that this machine can run, with the flags that give the typed layer each one.
isas = {is_x86 ? 'sse2' : 'neon': []}
if is_x86 and meson.can_run_host_binaries() and not meson.is_subproject()
  probe = 'int main() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? 0 : 1; }'
  if cpp.run(probe, name: 'AVX2 runs here').returncode() == 0
    isas += {'avx2': ['-march=x86-64-v3']}
  endif
endif

examples = {}
onnx_programs = {}
# The examples, tests and benchmarks use every family.
is_partial = meson.is_subproject() or families.length() < all_families.length()
if get_option('examples').disable_auto_if(is_partial).allowed()
  subdir('examples')
endif
if not meson.is_subproject()
  subdir('test/differential')
  subdir('bench/arm')
endif

opencv = dependency('', required: false)
if not meson.is_subproject() and not meson.is_cross_build()
  subdir('tools/opencv')
endif
if get_option('tests').disable_auto_if(is_partial).allowed()
  subdir('test')
endif
if get_option('benchmarks').disable_auto_if(is_partial).allowed()
  subdir('bench')
endif
