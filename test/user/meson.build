# A project that uses weft. It needs weft in its subprojects folder and the frequency_shift example beside it.
project('user', 'cpp', default_options: ['cpp_std=c++20', 'warning_level=3', 'werror=true'])

test('both layers', executable('both', 'both_layers.cpp', dependencies: dependency('weft', fallback: 'weft')))
test(
  'headers alone',
  executable(
    'headers',
    'frequency_shift.cpp',
    dependencies: dependency('weft-headers', fallback: 'weft'),
    cpp_args: ['-fno-exceptions', '-fno-rtti'],
  ),
)
