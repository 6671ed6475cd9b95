"""Results as HTML that needs no script and no other file: for notebooks, and as a page."""

from collections.abc import Iterable
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined


def fragment(piece: str, result: object, curves: Iterable[object] = ()) -> str:
    """`piece` is "answer", "proof" or "study". The styles reach nothing outside the fragment."""
    template = _environment().get_template("fragment.html")
    return template.render(piece=piece, result=result, curves=curves)


def page(piece: str, result: object, title: str, curves: Iterable[object] = ()) -> str:
    """A whole page. `piece` is "study" or "claims"."""
    template = _environment().get_template("page.html")
    return template.render(piece=piece, result=result, title=title, curves=curves)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__, ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["grouped"] = "{:,}".format
    return environment
