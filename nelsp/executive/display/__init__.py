"""Results as HTML that needs no script and no other file: for notebooks, and as a page."""

from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from jinja2 import Environment, PackageLoader, StrictUndefined

from nelsp.executive.display.curves import curves

if TYPE_CHECKING:
    from nelsp.executive.results import Proof, Step
    from nelsp.executive.study.reports import StudyReport


def fragment(piece: str, result: object) -> str:
    """`piece` is "answer", "proof" or "study". The styles reach nothing outside the fragment."""
    return _environment().get_template("fragment.html").render(piece=piece, result=result)


def page(report: "StudyReport") -> str:
    return _environment().get_template("page.html").render(piece="study", result=report)


def main_steps(proof: "Proof") -> "tuple[Step, ...]":
    shown: dict[int, tuple[int, ...]] = {}
    kept: list[Step] = []
    for step in proof.steps:
        shown[step.number] = tuple(dict.fromkeys(n for p in step.premises for n in shown[p]))
        if not step.minor or step is proof.steps[-1]:
            kept.append(replace(step, number=len(kept) + 1, premises=shown[step.number]))
            shown[step.number] = (len(kept),)
    return tuple(kept)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__, ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["curves"] = curves
    environment.filters["main_steps"] = main_steps
    environment.filters["grouped"] = "{:,}".format
    return environment
