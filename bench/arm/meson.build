executable('weft-cases', 'cases.cpp', kwargs: catalogue_program)
