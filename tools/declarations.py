"""What the headers declare in namespace weft, as source text with its comments."""
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import takewhile
from pathlib import Path

from clang.cindex import AccessSpecifier, Cursor, CursorKind, Index

ROOT = Path(__file__).resolve().parents[1]
CLASSES = {CursorKind.STRUCT_DECL, CursorKind.CLASS_DECL, CursorKind.CLASS_TEMPLATE}
FUNCTIONS = {CursorKind.FUNCTION_DECL, CursorKind.FUNCTION_TEMPLATE, CursorKind.CXX_METHOD, CursorKind.CONSTRUCTOR,
             CursorKind.CONVERSION_FUNCTION}
VERBATIM = {CursorKind.ENUM_DECL, CursorKind.TYPE_ALIAS_DECL, CursorKind.TYPE_ALIAS_TEMPLATE_DECL, CursorKind.CONCEPT_DECL,
            CursorKind.VAR_DECL, CursorKind.FIELD_DECL}
# Internal types that signatures name, and that tell a user nothing.
PLUMBING = {"Fault", "Prepared", "Input", "Output", "Job", "Pack", "Placement", "Shape", "Array", "Box", "Floats", "Words", "Offsets", "Taps",
            "Planes", "GradientMask", "Direction", "Typing", "ElementOfOperand", "LayerKind"}
NOISE = re.compile(r"\[\[[\w:]+\]\] |\bconstexpr (?=[^=;{]*\()|\binline |WEFT_IN_LOOP |detail::|weft::| // NOLINT.*")


@dataclass(eq=False)
class Entry:
    """Neighbouring declarations that share a comment."""
    header: Path
    is_public: bool
    is_operation: bool
    comment: str
    # The header's comments that are about all that follows, since the entry before.
    remarks: list[str]
    names: list[str] = field(default_factory=list)
    code: str = ""
    uses: list[str] = field(default_factory=list)


@cache
def source_of(path: str) -> bytes:
    return Path(path).read_bytes()


def start_of(cursor: Cursor) -> int:
    """libclang gives no start for a template that only `auto` parameters make one."""
    return cursor.extent.start.offset or cursor.location.offset - cursor.location.column + 1


def text_of(cursor: Cursor, start: int | None = None, end: int | None = None) -> str:
    return source_of(cursor.location.file.name)[start_of(cursor) if start is None else start:end or cursor.extent.end.offset].decode()


def lines_before(cursor: Cursor, start: int = 0) -> list[str]:
    return text_of(cursor, start, start_of(cursor)).split("\n")[:-1]


def comment_of(cursor: Cursor) -> list[str]:
    lines = takewhile(lambda line: line.startswith("///"), map(str.strip, reversed(lines_before(cursor))))
    return [line[4:] for line in lines][::-1]


def remarks_of(cursor: Cursor, start: int) -> list[str]:
    text = "\n".join(lines_before(cursor, start)) + "\n"
    hidden = r"(?:^//[^\n]*\n)*^namespace (?:weft::)?detail(?s:.*?)^} // namespace[^\n]*\n"
    paragraphs = re.findall(r"(?:^//(?: .*)?\n)+", re.sub(hidden, "", text, flags=re.M), re.M)
    return [re.sub(r"^// ?", "", paragraph, flags=re.M).strip() for paragraph in paragraphs if "NOLINT" not in paragraph]


def head_of(function: Cursor) -> str:
    """Without its body and initialisers."""
    bodies = [child for child in function.get_children() if child.kind in (CursorKind.COMPOUND_STMT, CursorKind.CXX_TRY_STMT)]
    text = text_of(function, end=bodies[-1].extent.start.offset if bodies else None)
    return re.split(r"(?<=\))\s+: ", re.sub(r"// NOLINT.*", "", text))[0].rstrip() + ";"


def verbatim(cursor: Cursor) -> str:
    """With the rest of its last line."""
    return text_of(cursor) + text_of(cursor, cursor.extent.end.offset, cursor.extent.end.offset + 200).split("\n")[0]


def is_removed(cursor: Cursor) -> bool:
    return cursor.kind in FUNCTIONS and bool(re.match(r"[^;{]*= (delete|default)|[^;{]*\) ->", verbatim(cursor).replace("= {}", "")))


def class_of(cursor: Cursor) -> str:
    """With its public members, and their comments."""
    head = text_of(cursor).partition("{")[0]
    lines = [head + "{"] + ["public:"] * bool(re.search(r"^class ", head, re.M))
    for member in cursor.get_children():
        if member.access_specifier == AccessSpecifier.PUBLIC and member.kind in FUNCTIONS | VERBATIM and not is_removed(member):
            lines += [f"/// {line}" for line in comment_of(member)]
            lines.append(head_of(member) if member.kind in FUNCTIONS else verbatim(member))
    return "\n".join([*lines, "};"])


def kernel_of(cursor: Cursor, classes: dict[str, Cursor]) -> str:
    """The arguments of `configure`, which are those of each `prepare`. An alias names a template that has them."""
    own = cursor if cursor.kind in CLASSES else classes.get(re.search(r"=\s*(?:detail::)?(\w+)", text_of(cursor))[1], cursor)
    lists = [head_of(member).partition("prepare")[2] for member in own.get_children() if member.spelling == "prepare"]
    calls = [f"{cursor.spelling}::configure" + re.sub(r"const (ITensorInfo\*|detail::ListOf<ITensorInfo>&) ", "", one) for one in lists]
    template = re.match(r"template <.*\n", text_of(cursor))
    return "\n".join((template[0] if template else "") + call for call in calls) or class_of(cursor)


def declarations(scope: Cursor, is_public: bool = True) -> Iterator[tuple[Cursor, bool]]:
    for cursor in scope.get_children():
        if cursor.kind == CursorKind.NAMESPACE and (scope.kind == CursorKind.NAMESPACE or cursor.spelling == "weft"):
            yield from declarations(cursor, is_public and cursor.spelling != "detail")
        elif scope.kind == CursorKind.NAMESPACE and cursor.semantic_parent.kind == CursorKind.NAMESPACE and not is_removed(cursor):
            if cursor.kind in FUNCTIONS | VERBATIM or (cursor.kind in CLASSES and cursor.is_definition()):
                yield cursor, is_public


def read_entries() -> list[Entry]:
    """All that is public, and the other types and concepts."""
    includes = "".join(f"#include <weft/{name}.hpp>\n" for name in ("network", "signal", "features", "runtime"))
    unit = Index.create().parse("all.cpp", ["-std=c++20", "-DWEFT_LINKED", f"-I{ROOT / 'include'}"], [("all.cpp", includes)])
    if errors := [str(error) for error in unit.diagnostics if error.severity >= error.Error]:
        sys.exit("\n".join(errors))
    found = list(declarations(unit.cursor))
    classes = {cursor.spelling: cursor for cursor, _ in found if cursor.kind in CLASSES}
    entries: list[Entry] = []
    read_up_to: dict[Path, int] = {}
    for cursor, is_public in found:
        if not is_public and (cursor.kind in FUNCTIONS | {CursorKind.VAR_DECL} or cursor.spelling in PLUMBING or "simd" in cursor.location.file.name.split("/")[-2:]):
            continue
        header, comment = Path(cursor.location.file.name), comment_of(cursor)
        is_kernel = is_public and header.parts[-3] == "kernels" and cursor.spelling.endswith("Kernel")
        remarks = remarks_of(cursor, read_up_to.get(header, 0)) if is_public else []
        last = entries[-1] if entries and entries[-1].header == header and entries[-1].is_public == is_public else None
        if not last or comment or remarks or not (lines_before(cursor)[-1].strip() or cursor.spelling in last.names):
            entries.append(Entry(header, is_public, is_kernel or cursor.kind in FUNCTIONS, "\n".join(comment), remarks))
        entry = entries[-1]
        entry.names += [cursor.spelling] * (cursor.spelling not in entry.names)
        render = head_of if cursor.kind in FUNCTIONS else class_of if cursor.kind in CLASSES else verbatim
        entry.code += NOISE.sub("", kernel_of(cursor, classes) if is_kernel else render(cursor)) + "\n"
        read_up_to |= {header: cursor.extent.end.offset} if is_public else {}
    return entries
