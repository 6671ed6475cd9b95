"""Writes a diagram in Graphviz's DOT language."""

from nelsp.logic.diagrams import Box


def write_dot(root: Box) -> str:
    numbers = {box: n for n, box in enumerate(root.boxes())}
    lines = []
    for box, n in numbers.items():
        lines.append(f"n{n} [label={_quoted(box.text)}, shape={'ellipse' if box.round else 'box'}]")
        for arrows, style in ((box.children, "solid"), (box.references, "dashed")):
            for label, end in arrows:
                lines.append(f"n{n} -> n{numbers[end]} [label={_quoted(label)}, style={style}]")
    return "\n".join(("digraph {", *(f"  {line};" for line in lines), "}"))


def _quoted(text: str) -> str:
    """Graphviz reads escapes such as `\\N` and entities such as `&lt;` in a label."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") + '"'
