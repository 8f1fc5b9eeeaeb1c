#!/usr/bin/env python3
"""acl_names.py ACL_INCLUDE WEFT_FLAG...: finds what Arm Compute Library declares and weft lacks.

Each public declaration of ACL's CPU headers becomes a line that uses it, and Clang says which lines weft refuses. It
fails unless those are exactly what test/acl_client/absent.txt lists. tools/acl-client --arm runs it.
"""
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import filter as filter_names
from pathlib import Path
from typing import Any

Node = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
ABSENT = ROOT / "test/acl_client/absent.txt"
CLANG = ["clang++-19", "--target=aarch64-linux-gnu", "-fsyntax-only", "-w", "-ferror-limit=0", "-fno-spell-checking", "-xc++"]
FOLDERS = ["core", "core/CPP", "core/CPP/kernels", "core/NEON", "core/NEON/kernels", "core/utils/misc", "core/utils/quantization",
           "runtime", "runtime/CPP", "runtime/CPP/functions", "runtime/NEON", "runtime/NEON/functions"]
MACRO_HEADERS = ["core/Error.h", "core/Validate.h", "core/CPP/Validate.h"]
NAMED = {"TypeAliasDecl", "TypedefDecl", "VarDecl", "FunctionTemplateDecl", "ClassTemplateDecl", "TypeAliasTemplateDecl"}


@dataclass(frozen=True)
class Check:
    """One line of C++ that compiles if `name` is there. An overload's name ends with its parameters."""

    name: str
    code: str


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child.get("kind") == kind]


def calls(function: Node, callee: str) -> str:
    """Statements that call it with all of its arguments, and with only those that have no default."""
    parameters = children(function, "ParmVarDecl")
    values = [f"std::declval<{parameter['type']['qualType']}>()" for parameter in parameters]
    counts = {len(values), sum("init" not in parameter for parameter in parameters)}
    return " ".join(f"using Call{count} = decltype({callee}({', '.join(values[:count])}));" for count in sorted(counts))


def public_members(scope: Node) -> Iterator[Node]:
    is_public = scope.get("tagUsed") != "class"
    for member in scope.get("inner", []):
        if member["kind"] == "AccessSpecDecl":
            is_public = member["access"] == "public"
        elif is_public and not member.get("isImplicit") and re.fullmatch(r"\w+", member.get("name", "")):
            # A member that is defined outside its class was met inside it.
            if "parentDeclContextId" not in member and not member.get("explicitlyDeleted") and not member.get("explicitlyDefaulted"):
                yield member


def call_check(function: Node, path: list[str], nested_types: dict[str, str]) -> Check:
    owner, name = "::".join(["arm_compute", *path]), function["name"]
    callee = owner if function["kind"] == "CXXConstructorDecl" else f"{owner}::{name}"
    if function["kind"] == "CXXMethodDecl" and function.get("storageClass") != "static":
        qualifier = "const " if re.search(r"\) const\b", function["type"]["qualType"]) else ""
        callee = f"std::declval<{qualifier}{owner}&>().{name}"
    types = ",".join(parameter["type"]["qualType"] for parameter in children(function, "ParmVarDecl"))
    # Parameters are spelled as their scope sees them.
    context = [f"using namespace {owner};"] if function["kind"] == "FunctionDecl" else []
    context += [f"using {word} = {nested_types[word]};" for word in re.findall(r"(?<![:\w])\w+", types) if word in nested_types]
    signature = re.sub(r"\bconst\b|arm_compute::|[ &*]", "", types)
    return Check("::".join([*path, f"{name}({signature})"]), " ".join([*context, calls(function, callee)]))


def checks_in(scope: Node, path: list[str], nested_types: dict[str, str]) -> Iterator[Check]:
    """`nested_types` gathers the full names of the types that classes declare."""
    owner = "::".join(["arm_compute", *path])
    in_namespace = scope["kind"] == "NamespaceDecl"
    for member in public_members(scope):
        kind, name = member["kind"], member["name"]
        label = "::".join([*path, name])
        if not in_namespace and kind in ("EnumDecl", "CXXRecordDecl", "TypeAliasDecl"):
            nested_types[name] = f"{owner}::{name}"
        if kind == "NamespaceDecl":
            yield Check(label, f"namespace alias = {owner}::{name};")
            yield from checks_in(member, [*path, name], nested_types)
        elif kind == "EnumDecl" or (kind == "CXXRecordDecl" and member.get("completeDefinition")):
            yield Check(label, f"static_assert(sizeof({owner}::{name}) > 0);")
            yield from checks_in(member, [*path, name], nested_types)
        elif kind in NAMED and in_namespace:
            yield Check(label, f"using {owner}::{name};")
        elif kind == "FunctionTemplateDecl" and name != path[-1]:
            yield Check(label, f"struct Heir : {owner} {{ using {owner}::{name}; }};")
        elif kind in ("TypeAliasDecl", "TypedefDecl"):
            yield Check(label, f"using Type = {owner}::{name};")
        elif kind in ("VarDecl", "FieldDecl", "EnumConstantDecl"):
            yield Check(label, f"using Type = decltype({owner}::{name});")
        elif kind in ("FunctionDecl", "CXXMethodDecl") and not children(member, "TemplateArgument"):
            yield call_check(member, path, nested_types)
        elif kind == "CXXConstructorDecl" and not scope["definitionData"].get("isAbstract"):
            yield call_check(member, path, nested_types)


def compile_source(source: str, flags: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run([*CLANG, *flags, "-"], input=source, capture_output=True, text=True, check=False)


def declared(includes: str, flags: list[str]) -> Iterator[Check]:
    dump = compile_source(includes, [*flags, "-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=arm_compute"])
    if dump.returncode != 0:
        sys.exit(dump.stderr)
    nested_types: dict[str, str] = {}
    for text in re.findall(r"^\{$.*?^\}$", dump.stdout, re.M | re.S):
        node = json.loads(text)
        if node["kind"] == "NamespaceDecl" and node["name"] == "arm_compute":
            yield from checks_in(node, [], nested_types)


def refused(checks: list[Check], includes: str, flags: list[str]) -> set[str]:
    lines = [f"namespace check_{number} {{ using namespace arm_compute; {check.code} }}" for number, check in enumerate(checks)]
    errors = compile_source(includes + '#line 1 "checks"\n' + "\n".join(lines) + "\n", flags).stderr
    if re.search(r"^(?!checks:)\S+ (fatal )?error:", errors, re.M):
        sys.exit(errors)
    return {checks[int(line) - 1].name for line in re.findall(r"^checks:(\d+):\d+: error:", errors, re.M)}


def macros(includes: str, flags: list[str]) -> set[str]:
    return set(re.findall(r"^#define (ARM_COMPUTE_\w+)\(", compile_source(includes, [*flags, "-E", "-dM"]).stdout, re.M))


def including(headers: list[str]) -> str:
    return "".join(f"#include <arm_compute/{header}>\n" for header in headers)


def main() -> int:
    acl = Path(sys.argv[1])
    acl_flags, weft_flags = ["-std=c++17", f"-I{acl}"], ["-std=c++20", *sys.argv[2:]]
    headers = [f"{folder}/{file.name}" for folder in FOLDERS for file in sorted((acl / "arm_compute" / folder).glob("*.h"))]
    folders = [Path(flag[2:]) / "arm_compute" for flag in weft_flags if flag.startswith("-I")]
    offered = [header for header in headers if any((folder / header).exists() for folder in folders)]
    includes = including(offered)

    checks = list(dict.fromkeys(declared(includes, acl_flags)))
    if not checks or (wrong := refused(checks, includes, acl_flags)):
        sys.exit(f"Checks that ACL itself refuses: {sorted(wrong)}" if checks else "No declarations were found")
    missing = refused(checks, includes, weft_flags)
    present = {check.name for check in checks} - missing | set(offered) | macros(includes, weft_flags)
    # What is absent takes its members with it.
    missing = {name for name in missing if not any(name[: colons.start()] in missing for colons in re.finditer("::", name))}
    missing |= macros(including(MACRO_HEADERS), acl_flags) - present
    missing |= set(headers) - set(offered)

    patterns = re.sub("#.*", "", ABSENT.read_text(encoding="utf-8")).split()
    unlisted = sorted(missing.difference(*(filter_names(missing, pattern) for pattern in patterns)))
    stale = [pattern for pattern in patterns if not filter_names(missing, pattern)]
    faults = [f"Missing, and not in {ABSENT.name}: {name}" for name in unlisted]
    faults += [f"In {ABSENT.name}, and not missing: {pattern}" for pattern in stale]
    faults += [f"In {ABSENT.name}, {pattern} would hide the loss of {name}" for pattern in patterns for name in filter_names(sorted(present), pattern)]
    for fault in faults:
        print(fault)
    print(f"{len(checks)} declarations in {len(offered)} of ACL's headers; {len(missing)} names and headers are absent")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
