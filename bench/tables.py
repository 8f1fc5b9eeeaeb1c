"""Markdown tables of figures, for a terminal and for the manual."""
import re
import sys
from dataclasses import dataclass
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1] / "docs"
TIE = 1.05


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def against(time: float, other: float) -> str:
    return f"{other / time:.2f}x " + ("win" if other / time > TIE else "tie" if time / other <= TIE else "**loss**")


@dataclass
class Table:
    """Each row has one more cell than there are heads: its target, which the manual leaves out."""
    heads: list[str]
    rows: list[list]

    def lines(self, heads: list[str], aligns: bool) -> list[str]:
        columns = [[str(cell) for cell in column] for column in zip(heads, *self.rows) if any(cell != "" for cell in column[1:])]
        widths = [max(map(len, column)) if aligns else 0 for column in columns]
        head, *rows = zip(*columns)
        return ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in [head, ["-" * max(width, 3) for width in widths], *rows]]

    def print(self, title: str) -> None:
        print(f"\n### {title}\n", *self.lines([*self.heads, "Target"], True), sep="\n")

    def write(self, page: str, name: str) -> None:
        """Replaces the table under `<!-- NAME -->` in a page of the manual."""
        table = "".join(line + "\n" for line in self.lines(self.heads, False))
        text, found = re.subn(rf"(<!-- {name} -->\n\n)(\|.*\n)*", lambda old: old[1] + table, (DOCS / page).read_text(encoding="utf-8"))
        if found != 1:
            sys.exit(f"docs/{page} has no place for the table '{name}'")
        (DOCS / page).write_text(text, encoding="utf-8")
