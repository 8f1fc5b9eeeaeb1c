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

weft_include = include_directories('include')
weft_headers_dep = declare_dependency(include_directories: weft_include, dependencies: xsimd)
meson.override_dependency('weft-headers', weft_headers_dep)

# For weft's own code only; nothing here reaches its users.
add_project_arguments(cpp.get_supported_arguments('-Wshadow', '-Wconversion', '-Wno-psabi'), language: 'cpp')

subdir('src')
meson.override_dependency('weft', weft_dep)
subdir('packaging')
meson.override_dependency('weft-acl', weft_acl_dep)

examples = {}
if get_option('examples').disable_auto_if(meson.is_subproject()).allowed()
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
if get_option('tests').disable_auto_if(meson.is_subproject()).allowed()
  subdir('test')
endif
if get_option('benchmarks').disable_auto_if(meson.is_subproject()).allowed()
  subdir('bench')
endif
