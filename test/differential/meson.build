# tools/compare-acl builds this, and the same sources against Arm Compute Library.
executable(
  'differential',
  files(
    'catalogue.cpp',
    'catalogue/activations.cpp',
    'catalogue/arithmetic.cpp',
    'catalogue/comparisons.cpp',
    'catalogue/conversions.cpp',
    'catalogue/generators.cpp',
    'catalogue/image_operations.cpp',
    'catalogue/movement.cpp',
    'catalogue/multiplications.cpp',
    'catalogue/unary.cpp',
    'dump.cpp',
    'instance.cpp',
    'operand.cpp',
  ),
  dependencies: weft_dep,
  link_args: '-static',
  override_options: cpp20,
  build_by_default: false,
)
