"""Writes checked proofs as numbered steps."""

from collections.abc import Callable, Mapping

from nelsp.executive.results import types as results
from nelsp.logic.formulas import Entity
from nelsp.reasoning.proofs import Proof

class ProofWriter:
    """For the proofs of one answer, which may share steps."""

    statements: set[int]
    """Those that the proofs so far cite."""
    granted: list[Proof]
    """Their steps that apply a generic statement, or take something else for granted."""

    def __init__(
        self, name_of: Callable[[Entity], str], sentences: Mapping[int, results.Sentence]
    ) -> None: ...
    def write(self, proof: Proof) -> results.Proof:
        """A step that is taken more than once is shown once."""
