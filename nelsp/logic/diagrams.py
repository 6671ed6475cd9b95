"""Labelled boxes and arrows, ready to be drawn."""

from dataclasses import dataclass, field

from nelsp.logic.printing import printable


@dataclass(eq=False)
class Box:
    """`children` make a tree. `references` lead to boxes elsewhere in it."""

    text: str
    round: bool = True
    children: list[tuple[str, "Box"]] = field(default_factory=list)
    references: list[tuple[str, "Box"]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.text = printable(self.text)

    def boxes(self) -> list["Box"]:
        """This one and all below it, parents first."""
        return [self, *(box for _, child in self.children for box in child.boxes())]
