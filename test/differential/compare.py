#!/usr/bin/env python3
"""compare.py ACL_DUMP WEFT_DUMP: checks each case of two outputs of dump.cpp against what the case expects."""
import math
import re
import struct
import sys
from collections import Counter, namedtuple
from itertools import cycle
from pathlib import Path

DIFFERENCES = Path(__file__).resolve().parents[2] / "docs/acl-differences.md"
REFUSING_STAGE = {"refused": "configure", "refused when run": "run"}

Tensor = namedtuple("Tensor", "description code data")
Tolerance = namedtuple("Tolerance", "absolute relative share period")
Expectation = namedtuple("Expectation", "relation difference tolerance weft_gives")
Result = namedtuple("Result", "expectation ending inputs outputs")


def read_dump(path):
    lines = Path(path).read_text().splitlines()
    if not lines or len(lines) % 4:
        sys.exit(f"{path} is cut short")
    results = {}
    for name, expected, ending, tensors in zip(*[iter(lines)] * 4):
        if name in results:
            sys.exit(f"two cases are called {name}")
        relation, difference, inputs, tolerance, weft_gives = expected.split("\t")
        expectation = Expectation(relation, difference, Tolerance(*map(float, tolerance.split())), weft_gives.split())
        tensors = [Tensor(*tensor.split(";")) for tensor in tensors.split("\t") if tensor]
        results[name] = Result(expectation, ending, tensors[:int(inputs)], tensors[int(inputs):])
    return results


def values(tensor):
    return [value for value, in struct.iter_unpack("<" + tensor.code, bytes.fromhex(tensor.data))]


def identical(a, b):
    """Any NaN is as good as another, but the sign of zero counts."""
    return (a == b and math.copysign(1, a) == math.copysign(1, b)) or (math.isnan(a) and math.isnan(b))


def close(other, weft, tolerance):
    distance = abs(other - weft)
    if tolerance.period:
        distance = min(distance, abs(tolerance.period - distance))
    limit = tolerance.absolute + tolerance.relative * abs(weft)
    return 0 < limit < math.inf and distance <= limit


def value_mismatch(other_name, others, weft, output, tolerance):
    """Says where one of weft's outputs is too far from `others`, or returns None."""
    pairs = list(zip(others, values(output)))
    unequal = [index for index, pair in enumerate(pairs) if not identical(*pair)]
    far = [index for index in unequal if not close(*pairs[index], tolerance)]
    if far:
        first = far[0]
        operands = [each[first] for each in map(values, weft.inputs) if len(each) == len(pairs)]
        return (f"{len(far)} of {len(pairs)} values are off, first [{first}]: "
                f"{other_name} {pairs[first][0]}, weft {pairs[first][1]}, inputs there {operands}")
    if len(unequal) > tolerance.share * len(pairs):
        return f"{len(unequal)} of {len(pairs)} values are unequal; at most {tolerance.share:.1%} may be"
    return None


def mismatch(acl, weft):
    """Says how the outputs differ beyond the tolerance, or returns None."""
    if acl.ending != "ran":
        return f"ACL's {acl.ending}"
    for theirs, ours in zip(acl.outputs, weft.outputs, strict=True):
        if theirs.description != ours.description:
            return f"ACL's output is {theirs.description}, weft's {ours.description}"
        if theirs != ours and (found := value_mismatch("ACL", values(theirs), weft, ours, weft.expectation.tolerance)):
            return found
    return None


def failure(acl, weft):
    """Says why a case fails, or returns None."""
    relation, _, tolerance, weft_gives = weft.expectation
    if acl.expectation != weft.expectation:
        return "the two programs expect different things"
    if stage := REFUSING_STAGE.get(relation):
        if acl.ending != "ran":
            return f"ACL's {acl.ending}"
        return None if weft.ending.startswith(f"{stage} threw") else f"weft's {stage} must refuse it"
    if weft.ending != "ran":
        return f"weft's {weft.ending}"
    if acl.ending == "ran" and acl.inputs != weft.inputs:
        return "the inputs differ after the run"
    if relation != "differs":
        return mismatch(acl, weft)
    if not mismatch(acl, weft):
        return "it must differ, but agrees"
    if not weft_gives:
        return "it does not say what weft gives"
    return value_mismatch("wanted", cycle(map(float, weft_gives)), weft, weft.outputs[-1], tolerance)


def main(acl_dump, weft_dump):
    acl, weft = read_dump(acl_dump), read_dump(weft_dump)
    failures = [f"{name}: only {'ACL' if name in acl else 'weft'} has this case" for name in sorted(acl.keys() ^ weft.keys())]
    named = {result.expectation.difference for result in weft.values() if result.expectation.relation != "exact"}
    documented = set(re.findall(r"^\| (.+?) \|", DIFFERENCES.read_text(), re.M))
    failures += [f"{DIFFERENCES.name} has no row called '{name}'" for name in sorted(named - documented)]
    passed = Counter()
    for name in filter(acl.__contains__, weft):
        if reason := failure(acl[name], weft[name]):
            failures.append(f"{name}: {reason}")
        else:
            passed[weft[name].expectation.relation] += 1
    for line in failures:
        print("FAILED", line)
    print(f"{passed['exact']} cases agree exactly, {passed['close']} within a tolerance, and "
          f"{passed['differs'] + sum(passed[relation] for relation in REFUSING_STAGE)} differ as they must; they name {len(named)} differences")
    print(f"comparison with ACL: {passed.total()} passed, {len(failures)} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
