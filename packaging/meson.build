# What users get: ACL's include paths, the installed headers, and the files that pkg-config and CMake read.

python = find_program('python3')
run_command(python, files('forward_acl.py', 'acl_headers.txt'), meson.current_build_dir() / 'arm_compute', check: true)
weft_acl_dep = declare_dependency(include_directories: include_directories('.'), dependencies: weft_dep)

# In a folder of their own, so that they do not hide an installed ACL from programs that want it.
install_subdir(meson.current_build_dir() / 'arm_compute', install_dir: get_option('includedir') / 'weft-acl')
install_subdir('../include/weft', install_dir: get_option('includedir'))

# An installed weft uses an installed xsimd.
xsimd_is_installed = xsimd.type_name() == 'pkgconfig'
# Linking `pkg-config --libs` alone must work for a static library too.
link_flags = ['-pthread'] + (openmp.found() ? ['-fopenmp', '-ldl'] : [])

pkgconfig = import('pkgconfig')
pkgconfig.generate(name: 'weft-headers', description: 'The typed layer of weft', requires: xsimd_is_installed ? ['xsimd'] : [])
pkgconfig.generate(
  name: 'weft',
  description: 'SIMD tensor and image kernels',
  requires: 'weft-headers',
  extra_cflags: linked_args,
  libraries: ['-L${libdir}', '-lweft', link_flags],
)
pkgconfig.generate(name: 'weft-acl', description: 'weft at the include paths of Arm Compute Library', requires: 'weft', subdirs: 'weft-acl')

fs = import('fs')
cmake_folder = get_option('libdir') / 'cmake/weft'
# Relative, so that an installation can be moved.
to_headers = run_command(
  python,
  '-c',
  'import os, sys; print(os.path.relpath(*sys.argv[1:]))',
  get_option('prefix') / get_option('includedir'),
  get_option('prefix') / cmake_folder,
  check: true,
).stdout().strip()
foreach name : ['weftConfig.cmake', 'weftConfigVersion.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: {
      'VERSION': meson.project_version(),
      'HEADERS': to_headers,
      'LIBRARY': fs.name(weft_library.full_path()),
      'MACROS': ';'.join(linked_macros),
      'LINK_FLAGS': ';'.join(link_flags),
      'XSIMD': xsimd_is_installed ? xsimd.get_variable('includedir') : '',
    },
    install_dir: cmake_folder,
  )
endforeach
