"""Checks proofs. It shares no code with the provers that find them."""

from collections.abc import Callable, Sequence

from nelsp.errors import BackendError
from nelsp.logic.formulas import Formula
from nelsp.reasoning.proofs import Proof

class InvalidProof(BackendError): ...

def check_proofs(proofs: Sequence[Proof], axiom: Callable[[int], Formula | None]) -> None:
    """Raises `InvalidProof` unless each conclusion follows from the axioms alone."""

def check_proof(proof: Proof, axiom: Callable[[int], Formula | None]) -> None: ...
