"""What every writer of a notation takes, and the names that it gives to things."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Constant, Formula, Which
from nelsp.logic.printing import printable


@dataclass(frozen=True)
class Statement:
    """A closed formula or a question, with a remark on where it came from."""

    formula: Formula | Which
    remark: str = ""


def second_names(statements: Iterable[Statement]) -> set[Constant]:
    """All but one of each group of names that equations join. Only the other names differ."""
    joined: dict[Constant, Constant] = {}

    def first(name: Constant) -> Constant:
        while name in joined:
            name = joined[name]
        return name

    claims = (s.formula for s in statements if not isinstance(s.formula, Which))
    for part in (part for claim in claims for part in _conjuncts(claim)):
        match part:
            case f.Compare("=", Constant() as one, Constant() as two) if first(one) != first(two):
                joined[first(two)] = first(one)
    return set(joined)


def _conjuncts(formula: Formula) -> list[Formula]:
    """Also those of conjunctions in parentheses."""
    if isinstance(formula, f.And):
        return [conjunct for part in formula.parts for conjunct in _conjuncts(part)]
    return [formula]


class Symbols:
    """Gives each key a symbol of its own, as near as it can to the one that is wanted."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self.given: dict[Hashable, str] = {}
        self._taken = set(reserved)
        self._tries: dict[str, int] = {}

    def give(self, key: Hashable, wanted: str) -> str:
        if key not in self.given:
            symbol = wanted
            while symbol in self._taken:
                self._tries[wanted] = self._tries.get(wanted, 1) + 1
                symbol = f"{wanted}_{self._tries[wanted]}"
            self._taken.add(symbol)
            self.given[key] = symbol
        return self.given[key]


def escaped(text: str, forbidden: str = "", *, ascii_only: bool = False) -> str:
    """With `%XX` for each byte that a notation cannot hold. `urllib.parse.unquote` undoes it."""

    def spell(c: str) -> str:
        if c.isprintable() and c != "%" and c not in forbidden and (c.isascii() or not ascii_only):
            return c
        return "".join(f"%{byte:02X}" for byte in c.encode(errors="surrogatepass"))

    return "".join(map(spell, text))


def comments(mark: str, *remarks: str) -> list[str]:
    """One line for each remark that is not empty, whatever characters it holds."""
    return [f"{mark} {printable(remark)}" for remark in remarks if remark]
