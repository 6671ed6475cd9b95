"""Draws a diagram as SVG, with each box centred over its children."""

from html import escape

from nelsp.logic.diagrams import Box

_LETTER, _PADDING, _GAP = 8.0, 20, 12
_HEIGHT, _LEVEL = 28, 84
_ARROWHEAD = (
    '<defs><marker id="nelsp-arrow" viewBox="0 0 10 10" refX="10" refY="5" markerWidth="8" '
    'markerHeight="8" orient="auto"><path d="M0 0L10 5L0 10z" fill="#555"/></marker></defs>'
)
_Point = tuple[float, float]


def svg(root: Box) -> str:
    widths: dict[Box, float] = {}
    centres: dict[Box, _Point] = {}

    def measure(label: str, box: Box) -> float:
        below = sum(measure(*child) for child in box.children)
        widths[box] = max(below, _width(box.text) + _GAP, _width(label))
        return widths[box]

    def place(box: Box, left: float, y: float) -> None:
        centres[box] = left + widths[box] / 2, y
        left += (widths[box] - sum(widths[child] for _, child in box.children)) / 2
        for _, child in box.children:
            place(child, left, y + _LEVEL)
            left += widths[child]

    width = measure("", root)
    place(root, 0, _HEIGHT)
    height = max(y for _, y in centres.values()) + _LEVEL * 0.6
    parts: list[str] = []
    for box, centre in centres.items():
        parts += (_arrow(label, centre, centres[end]) for label, end in box.children)
        parts += (_reference(label, centre, centres[end]) for label, end in box.references)
    parts += (_box(box, centre) for box, centre in centres.items())
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" font-family="monospace" font-size="13" '
        f'text-anchor="middle">{_ARROWHEAD}<rect width="100%" height="100%" fill="white"/>'
        f"{''.join(parts)}</svg>"
    )


def _width(text: str) -> float:
    return len(text) * _LETTER + _PADDING


def _box(box: Box, centre: _Point) -> str:
    (x, y), width = centre, _width(box.text)
    radius, fill = (_HEIGHT / 2, "#dbe9fb") if box.round else (3, "#f4f4f4")
    return (
        f'<rect x="{x - width / 2:g}" y="{y - _HEIGHT / 2:g}" width="{width:g}" '
        f'height="{_HEIGHT}" rx="{radius:g}" fill="{fill}" stroke="#555"/>{_text(box.text, x, y)}'
    )


def _arrow(label: str, start: _Point, end: _Point) -> str:
    (x1, y1), (x2, y2) = start, end
    path = f"M{x1:g} {y1 + _HEIGHT / 2:g}L{x2:g} {y2 - _HEIGHT / 2:g}"
    return _line(path, "") + _label(label, x1 + 0.7 * (x2 - x1), y1 + 0.6 * _LEVEL)


def _reference(label: str, start: _Point, end: _Point) -> str:
    """A dashed curve that hangs below both boxes."""
    (x1, y1), (x2, y2) = ((x, y + _HEIGHT / 2) for x, y in (start, end))
    x1, x2 = x1 - 8, x2 + 8
    x, y = (x1 + x2) / 2, max(y1, y2) + _HEIGHT
    curve = _line(f"M{x1:g} {y1:g}Q{x:g} {y:g} {x2:g} {y2:g}", ' stroke-dasharray="4 3"')
    return curve + _label(label, x, (y1 + 2 * y + y2) / 4)


def _line(path: str, style: str) -> str:
    return f'<path d="{path}" fill="none" stroke="#555"{style} marker-end="url(#nelsp-arrow)"/>'


def _label(text: str, x: float, y: float) -> str:
    width = len(text) * _LETTER
    backing = (
        f'<rect x="{x - width / 2:g}" y="{y - 8:g}" width="{width:g}" height="16" fill="white"/>'
    )
    return backing + _text(text, x, y)


def _text(text: str, x: float, y: float) -> str:
    return f'<text x="{x:g}" y="{y + 4:g}">{escape(text)}</text>'
