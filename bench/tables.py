"""Markdown tables that also read well in a terminal."""


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def print_table(title: str, heads: list[str], rows: list[list]) -> None:
    widths = [max(len(str(row[column])) for row in [heads, *rows]) for column in range(len(heads))]
    print(f"\n### {title}\n")
    for row in [heads, ["-" * width for width in widths], *rows]:
        print("| " + " | ".join(str(cell).ljust(width) for cell, width in zip(row, widths)) + " |")
