# Static, so that qemu's trace has the addresses of the disassembly.
executable(
  'weft-cases',
  files(
    'cases.cpp',
    '../../test/differential/catalogue.cpp',
    '../../test/differential/catalogue/activations.cpp',
    '../../test/differential/catalogue/arithmetic.cpp',
    '../../test/differential/catalogue/comparisons.cpp',
    '../../test/differential/catalogue/conversions.cpp',
    '../../test/differential/catalogue/generators.cpp',
    '../../test/differential/catalogue/image_operations.cpp',
    '../../test/differential/catalogue/movement.cpp',
    '../../test/differential/catalogue/multiplications.cpp',
    '../../test/differential/catalogue/unary.cpp',
    '../../test/differential/instance.cpp',
    '../../test/differential/operand.cpp',
  ),
  dependencies: weft_dep,
  link_args: '-static',
  override_options: cpp20,
  build_by_default: false,
)
