"""node_tests.py COMMAND...: runs ONNX's own tests with the runner.

Each one whose operators the manual lists must pass, but for the exceptions below. Any other must get a line of refusal.
"""
import re
import subprocess
import sys
from pathlib import Path

import onnx

DATA = Path("/usr/share/libonnx-testdata/data")
MANUAL = Path(__file__).resolve().parents[2] / "docs/onnx.md"
# By name, with what the refusal must say.
EXCEPTIONS = {
    r"(max|min)_(float64|uint64)|reduce_log_sum_exp_.*": "[FU]64",
    r"cast(like)?_.*STRING.*": "STRING",
    r"identity_(opt|sequence)": "sequence",
    r"training_dropout(_default)?(_mask)?": "at random",
}

table = MANUAL.read_text().split("## Operators")[1].split("\n## ")[0]
listed = {name for row in re.findall(r"^\| .* \| (.*) \|$", table, re.M)[1:] for name in row.split(", ")}
nodes = sorted((DATA / "node").iterdir())
# These add groups, dilation, one and three axes to the layers' few node tests.
folders = nodes + sorted(path for path in (DATA / "pytorch-converted").iterdir() if re.search("Conv|Pool|Norm|PReLU|Pad", path.name))
result = subprocess.run([*sys.argv[1:], *folders], capture_output=True, text=True, check=False)
passed = {Path(line.split(": ")[0]).parent for line in result.stdout.splitlines()}
refusals = {re.match(r"(.*?): ", line)[1]: line for line in result.stderr.splitlines()}
assert result.returncode == 1 and len(passed) + len(refusals) == len(result.stdout.splitlines() + result.stderr.splitlines()) == len(folders)

failures = []
for folder in folders:
    missing = {node.op_type for node in onnx.load(str(folder / "model.onnx")).graph.node} - listed
    wanted = next((words for name, words in EXCEPTIONS.items() if re.fullmatch(f"test_({name})", folder.name)), None)
    wanted = rf"the operator (\S+\.)?({'|'.join(missing)}) is not supported" if missing else wanted
    found = refusals.get(str(folder), f"{folder}: passed")
    if not (re.search(wanted, found) if wanted else folder in passed):
        failures.append(f"{found}; wanted {wanted or 'a pass'}")
count = len(passed.intersection(nodes))
print(*failures, f"{count} of {len(nodes)} node tests pass, with {len(listed)} operators", sep="\n")
sys.exit(1 if failures or f"{count} of its {len(nodes)}" not in MANUAL.read_text() else 0)
