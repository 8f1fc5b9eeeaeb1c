#!/usr/bin/env python3
"""extract.py LANGUAGE PAGE...: prints the pages' blocks of code in that language.

For the language `fragments` it prints all their C++ as one source, which context.hpp completes.
"""
import re
import sys
from pathlib import Path


def blocks(language, pages):
    for page in pages:
        text = Path(page).read_text(encoding="utf-8")
        for block in re.finditer(rf"^```{language}\n(.*?)^```", text, re.M | re.S):
            yield block[1], f'#line {text.count(chr(10), 0, block.start()) + 2} "{page}"'


def print_fragments(pages):
    print('#include "context.hpp"')
    for number, (code, place) in enumerate(blocks("cpp", pages)):
        print(*re.findall(r"^#include.*", code, re.M), sep="\n")
        if code.startswith("namespace"):
            print('extern "C++" {')
        else:
            print(f"namespace block_{number} {{" if "int main" in code else f"void block_{number}() {{")
        print(place)
        print(re.sub(r"^#include.*", "", code, flags=re.M), "}")


language, *pages = sys.argv[1:]
if language == "fragments":
    print_fragments(pages)
else:
    print(*(code for code, _ in blocks(language, pages)), sep="\n", end="")
