#!/usr/bin/env python3
"""check.py CASES.cpp COMPILER...: each case in the file must fail to compile, briefly and for the stated reason."""
import re
import subprocess
import sys

source, compiler = sys.argv[1], sys.argv[2:]


def compile_case(number):
    flags = ["-std=c++20", "-fsyntax-only", "-DWEFT_LINKED", "-Werror=unused-result", f"-DMISUSE={number}"]
    return subprocess.run([*compiler, *flags, source], capture_output=True, text=True, check=False)


if (control := compile_case(0)).returncode != 0:
    sys.exit(f"the file does not compile without a misuse:\n{control.stderr}")

with open(source, encoding="utf-8") as file:
    cases = re.findall(r"MISUSE == (\d+) +// (says|advises) (.+)", file.read())
failures = 0
for number, verb, words in cases:
    result = compile_case(number)
    # Lines that quote the source could hold the words by chance.
    message = [line for line in result.stderr.splitlines() if not re.match(r" *\d* \|", line)]
    searched = message if verb == "says" else [line for line in message if "error" in line][:1]
    if result.returncode == 0 or words not in "\n".join(searched) or len(message) > 30:
        print(f"case {number} should fail in at most 30 lines that say {words}:\n{result.stderr}")
        failures += 1
print(f"{len(cases) - failures} of {len(cases)} misuses are refused")
sys.exit(failures > 0 or not cases)
