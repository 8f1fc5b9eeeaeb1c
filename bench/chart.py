"""A bar chart of weft and the best peer, as SVG."""
import math

LEFT, TOP, ROW, PLOT = 290, 44, 28, 480
WEFT, PEER = "#1f6fb2", "#a8a8a8"


def text(x: float, y: int, words: str, anchor: str = "start", size: int = 12) -> str:
    return f'<text x="{x:.0f}" y="{y}" text-anchor="{anchor}" font-size="{size}">{words}</text>'


def draw_chart(bars: list[tuple[str, float, str, float]]) -> str:
    """Each bar is (case, weft's speed, the peer's name, its speed), with memcpy's speed as 1."""
    halves = math.ceil(2 * max(1, *(max(bar[1], bar[3]) for bar in bars)))
    scale, bottom = 2 * PLOT / halves, TOP + ROW * len(bars)
    parts = ['<rect width="100%" height="100%" fill="white"/>', text(LEFT, 20, "Speed as a multiple of memcpy's (longer is faster)", size=14)]
    for half in range(halves + 1):
        x = LEFT + half / 2 * scale
        parts.append(f'<path d="M{x:.0f} {TOP - 6}V{bottom}" stroke="{"#444" if half == 2 else "#e4e4e4"}"/>')
        parts.append(text(x, bottom + 14, f"{half / 2:g}", "middle"))
    for row, (case, weft, peer_name, peer) in enumerate(bars):
        y = TOP + ROW * row
        parts.append(text(LEFT - 8, y + 15, case, "end"))
        for top, name, speed, colour in ((y, "weft", weft, WEFT), (y + 11, peer_name, peer, PEER)):
            parts.append(f'<rect x="{LEFT}" y="{top}" width="{speed * scale:.0f}" height="10" fill="{colour}"/>')
            parts.append(text(LEFT + speed * scale + 4, top + 9, f"{name} {speed:.2f}", size=10))
    size = f'width="{LEFT + PLOT + 70}" height="{bottom + 24}"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">', *parts, "</svg>\n"])
