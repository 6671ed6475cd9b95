"""Results as HTML that needs no script and no other file: for notebooks, and as a page."""

from functools import cache
from typing import TYPE_CHECKING

from jinja2 import Environment, PackageLoader, StrictUndefined

from nelsp.executive.display.curves import curves

if TYPE_CHECKING:
    from nelsp.executive.study.reports import StudyReport


def fragment(piece: str, result: object) -> str:
    """`piece` is "answer", "proof" or "study". The styles reach nothing outside the fragment."""
    return _environment().get_template("fragment.html").render(piece=piece, result=result)


def page(report: "StudyReport") -> str:
    return _environment().get_template("page.html").render(piece="study", result=report)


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
    environment.filters["grouped"] = "{:,}".format
    return environment
