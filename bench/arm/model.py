#!/usr/bin/env python3
"""model.py WEFT_CASES [ACL_CASES]: modelled Arm cycles of two static AArch64 builds of cases.cpp.

qemu lists the instructions that each case really executes, and llvm-mca replays them on a model of each core.
The model has no caches and predicts every branch.
"""
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent))
from tables import print_table, verdict

CORES = ["cortex-a55", "neoverse-n1"]


def output_of(*command, text_in=None):
    return subprocess.run(command, input=text_in, capture_output=True, text=True, check=True).stdout


def disassemble(program):
    """Returns each address's instruction, and each symbol's address."""
    listing = output_of("llvm-objdump-19", "-d", "--no-show-raw-insn", program)
    symbols = {name: int(address, 16) for address, name in re.findall(r"^([0-9a-f]+) <(.*)>:$", listing, re.M)}
    # llvm-mca reads no absolute targets, and follows no branch anyway.
    instructions = {int(address, 16): re.sub(r"0x[0-9a-f]+ <.*>", ".", text.split("//")[0])
                    for address, text in re.findall(r"^ +([0-9a-f]+): *\t(.*)$", listing, re.M)}
    return instructions, symbols


def trace_cases(program):
    """Yields each case's name, target and executed instructions."""
    instructions, symbols = disassemble(program)
    one_at_a_time = "-one-insn-per-tb" if "one-insn-per-tb" in output_of("qemu-aarch64", "-h") else "-singlestep"
    with tempfile.NamedTemporaryFile() as log:
        lines = output_of("qemu-aarch64", "-cpu", "neoverse-n1", one_at_a_time, "-d", "exec,nochain", "-D", log.name, program)
        addresses = (int(line.split(b"/", 2)[1], 16) for line in log)
        for line in lines.splitlines():
            target, name = line.split(" ", 1)
            if symbols["cost_begin"] not in addresses:
                sys.exit(f"{name} is not in qemu's trace")
            yield name, int(target), [instructions[address] for address in iter(addresses.__next__, symbols["cost_end"])]


def cycles(instructions, core):
    summary = output_of("llvm-mca-19", "-mtriple=aarch64", f"-mcpu={core}", "-iterations=1", "--call-latency=1",
                        "--skip-unsupported-instructions=any", "--all-views=0", "--summary-view", text_in="\n".join(instructions))
    return int(re.search(r"Total Cycles: +(\d+)", summary)[1])


def model(program):
    """Returns, by case, the target and the cycles on each core."""
    results = {}
    with ThreadPoolExecutor(len(CORES)) as pool:
        for name, target, instructions in trace_cases(program):
            print(f"{Path(program).name}: {name}", file=sys.stderr)
            results[name] = (target, *pool.map(cycles, [instructions] * len(CORES), CORES))
    return results


def main(weft_program, acl_program=None):
    acl = model(acl_program) if acl_program else {}
    rows = []
    for name, (target, a55, n1) in model(weft_program).items():
        _, acl_a55, acl_n1 = acl.get(name, ("", "", ""))
        rows.append([name, n1, acl_n1, f"{target}: {verdict(n1 <= target)}", a55, acl_a55, acl_a55 and verdict(a55 <= acl_a55)])
    print_table("Modelled cycles", ["Case (axis 0 first)", "N1: weft", "ACL", "Target", "A55: weft", "ACL", "No slower"], rows)
    if not acl:
        print("\nSkipped, because it could not be fetched: Arm Compute Library.")


if __name__ == "__main__":
    main(*sys.argv[1:])
