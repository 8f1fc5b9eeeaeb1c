#!/usr/bin/python3
"""reference.py [--check]: writes docs/reference/ from the headers' declarations and comments, as libclang reads them.

An operation's lines of use are those of test/docs/uses.cpp that name it first, or in a comment. The tests compile
them, and this fails if an operation has none. --check writes nothing, and fails if a page is out of date.
"""
import re
import subprocess
import sys
import textwrap
from collections import defaultdict
from itertools import groupby
from pathlib import Path

from declarations import ROOT, Entry, read_entries

# Each family's title, the header of its typed form, and its page in the manual.
FAMILIES = {
    "elementwise": ("Element-wise operations", "weft", "kernels.md#element-wise"),
    "layout": ("Data movement", "weft", "kernels.md#data-movement"),
    "image": ("Filters", "weft", "filters.md"),
    "colour": ("Colour", "weft", "colour.md"),
    "resize": ("Resizing", "weft", "resizing.md"),
    "warp": ("Warps", "weft", "warps.md"),
    "reduce": ("Statistics", "weft", "statistics.md"),
    "network": ("Products and layers", "network", "network.md"),
    "detection": ("Detection", "network", "detection.md"),
    "signal": ("Signals", "signal", "signal.md"),
    "features": ("Features", "features", "features.md"),
}
# Headers of a family that none of its declarations names.
HELPERS = {"window_functions": "signal"}
GENERATED = "<!-- tools/reference.py writes this page from the headers. -->\n"
INTRODUCTION = """\
The declarations of weft's own names, with their types and limits. `constexpr` and namespaces are left out.

{table}

- An operand of a typed operation is a view or an expression, or a constant where the operation is element-wise.
  [The typed layer](../typed-layer.md) has the rules. `facts<A>.rank` is the rank of `A`, and `ElementOf<A>` its element type.
  `multiplies<A, B>` holds if both are floats, or both bytes. `too_large` is the largest `Index`, and stands for no limit.
  `AllMargins` is a list with `{{before, after}}` for each axis.
- A kernel's *numbers* are the integers of 8, 16 and 32 bits and the *floats*, which are F32, F16 and BFLOAT16.
- A kernel is shown by the arguments of `configure`, which `run_once` takes too. Those without a type are tensors, or their
  infos for `validate`. See [The facade](../facade.md).
- The lines of use take the views and tensors of [given.hpp](../../test/docs/given.hpp), and `using namespace weft`.
"""


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def format_all(entries: list[Entry]) -> None:
    mark = "\n\n// ---\n\n"
    style = "{BasedOnStyle: InheritParentConfig, ColumnLimit: 116}"
    formatted = subprocess.run(["clang-format-19", f"--style={style}", f"--assume-filename={ROOT / 'all.cpp'}"], text=True, check=True,
                               input=mark.join(entry.code for entry in entries), capture_output=True).stdout
    for entry, code in zip(entries, formatted.split(mark), strict=True):
        entry.code = code.strip()


def types_of(entries: list[Entry], others: list[Entry]) -> list[Entry]:
    """Those of the others that the entries' code names, or that of those in turn."""
    found = list(entries)
    for entry in found:
        named = set(words_of(re.sub(r"//.*", "", entry.code))) if entry.is_public or "concept" in entry.code else set()
        found += [other for other in others if not other.is_operation and named & set(other.names) and other not in found]
    return found[len(entries):]


def attach_uses(family: str, entries: list[Entry]) -> list[str]:
    """Of several entries of one name, each takes the next line. Returns the names that are left without one."""
    waiting = [(name, entry) for entry in entries if entry.is_operation for name in entry.names]
    takers = {}
    body = re.search(rf"use_{family}\(\) {{\n(.*?)^}}", (ROOT / "test/docs/uses.cpp").read_text(encoding="utf-8"), re.M | re.S)[1]
    for line in re.sub(r"\n {5,}", " ", body).splitlines():
        code, _, subject = map(str.strip, line.partition("//"))
        known = {name for name, _ in waiting} | takers.keys()
        subject = subject or next(word for word in words_of(code) if word in known and word != "assign")
        if pair := next((pair for pair in waiting if pair[0] == subject), None):
            waiting.remove(pair)
            takers[subject] = pair[1]
        takers[subject].uses.append(code)
    # A kernel that needs nothing but tensors is called as its signature reads.
    return [name for name, entry in waiting if not re.search(rf"{name}::configure\((\w+,?\s*)*(\)|[^,]* = )", entry.code)]


def prose(comment: str) -> str:
    """Keeps the code in a comment from being read as HTML, and an indented table from being read as a paragraph."""
    if all(line.startswith("  ") for line in comment.splitlines()):
        return f"```text\n{textwrap.dedent(comment)}\n```"
    if "\n\n" in comment:
        return "\n\n".join(map(prose, comment.split("\n\n")))
    parts = comment.split("`")
    parts[::2] = [re.sub(r"<(?=\w)", "&lt;", part) for part in parts[::2]]
    return "`".join(parts)


def heading_of(header: Path) -> str:
    return re.sub(r"(?i)\b(fft|fir|hog|yuv|rgb|cpu|isa)\b", lambda word: word[0].upper(), header.stem.replace("_", " ").capitalize())


def section(title: str, entries: list[Entry], names_headers: bool = False) -> str:
    text = f"## {title}\n\n" if entries else ""
    for header, group in groupby(entries, lambda entry: entry.header):
        text += f"### {heading_of(header)}\n\n"
        text += f"In `<{header.relative_to(ROOT / 'include')}>`.\n\n" if names_headers else ""
        for entry in group:
            text += "".join(prose(paragraph) + "\n\n" for paragraph in entry.remarks)
            text += "#### " + ", ".join(f"`{name}`" for name in entry.names) + "\n\n"
            uses = "".join(f"\n{line}" for line in ["", *entry.uses]) if entry.uses else ""
            text += f"```c++\n{entry.code}{uses}\n```\n\n" + (prose(entry.comment) + "\n\n" if entry.comment else "")
    return text


def make_pages() -> dict[str, str]:
    entries = sorted(read_entries(), key=lambda entry: entry.header)
    format_all(entries)
    own = {family: [entry for entry in entries if entry.header.parent.name == family and entry.header.parts[-3] in ("ops", "kernels")
                    and entry.is_public] for family in FAMILIES}
    rest = [entry for entry in entries if not any(entry in listed for listed in own.values())]
    named = {family: types_of(own[family], rest) for family in FAMILIES}
    core = [entry for entry in rest if entry.is_public and entry.header.stem in ("assign", "facade_kernel", "function", "scheduler")]
    named["common"] = core + types_of(core, rest)
    # A header is a family's if no other names anything in it.
    users = defaultdict(set, {ROOT / f"include/weft/core/{stem}.hpp": {family} for stem, family in HELPERS.items()})
    for family, entry in ((family, entry) for family, listed in named.items() for entry in listed):
        users[entry.header].add(family)
    shown = [entry for entry in rest if entry.is_public or any(entry in listed for listed in named.values())]
    types = {family: [entry for entry in shown if users[entry.header] == {family}] for family in FAMILIES}
    common = [entry for entry in shown if not any(entry in listed for listed in types.values())]

    if lacking := [name for family in FAMILIES for name in attach_uses(family, own[family])]:
        sys.exit(f"test/docs/uses.cpp has no line for {', '.join(lacking)}")
    pages = {}
    for family, (title, header, manual) in FAMILIES.items():
        pages[f"{family}.md"] = (
            f"# {title}\n\n[The manual](../{manual}) explains these, and [the index](README.md) how to read them. Types that are not "
            "here are [common](common.md).\n\n"
            + section(f"Typed, in `<weft/{header}.hpp>`", [entry for entry in own[family] if "ops" in entry.header.parts[-3]])
            + section("Kernels, in `<weft/runtime.hpp>`", [entry for entry in own[family] if "kernels" in entry.header.parts[-3]])
            + section("Types and helpers", types[family]))
    pages["common.md"] = ("# Views, tensors and common types\n\n`<weft/weft.hpp>` and `<weft/runtime.hpp>` include these between them, but for those of "
                          "`interop/`.\n\n") + section("By header", common, True)
    rows = [f"| [{title}]({family}.md) | " + ", ".join(dict.fromkeys(
        f"`{name}`" for entry in own[family] for name in entry.names if entry.is_operation and name.islower() and not name.startswith(("operator", "assign")))) + " |"
        for family, (title, _, _) in FAMILIES.items()]
    table = ["| Page | Typed operations |", "|---|---|", "| [Common](common.md) | Views, `assign`, tensors and schedulers |", *rows]
    pages["README.md"] = "# Reference\n\n" + INTRODUCTION.format(table="\n".join(table))
    return {name: GENERATED + text.rstrip() + "\n" for name, text in pages.items()}


def main(*arguments: str) -> None:
    if arguments not in ((), ("--check",)):
        sys.exit(__doc__)
    for name, text in make_pages().items():
        page = ROOT / "docs/reference" / name
        if not arguments:
            page.write_text(text, encoding="utf-8")
        elif not page.exists() or page.read_text(encoding="utf-8") != text:
            sys.exit(f"docs/reference/{name} is out of date: run tools/reference.py")


if __name__ == "__main__":
    main(*sys.argv[1:])
