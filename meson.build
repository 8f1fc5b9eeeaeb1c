project(
  'weft',
  'cpp',
  version: '0.1.0',
  meson_version: '>=1.0',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'warning_level=3', 'default_library=static'],
)

cpp = meson.get_compiler('cpp')
is_x86 = host_machine.cpu_family() == 'x86_64'

# xsimd is only headers, so a cross build can use the build machine's copy.
xsimd = dependency('xsimd', version: '>=8.1', required: false, allow_fallback: false, include_type: 'system')
if not xsimd.found() and cpp.has_header('xsimd/xsimd.hpp')
  xsimd = declare_dependency()
elif not xsimd.found()
  xsimd = dependency('xsimd', version: '>=8.1', include_type: 'system')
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
