"""Checks proofs. It shares no code with the provers that find them."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from nelsp.errors import BackendError
from nelsp.logic.formulas import Formula
from nelsp.reasoning.proofs import Proof

class InvalidProof(BackendError): ...

_Axiom: TypeAlias = Callable[[int], Formula | None]
_Refutes: TypeAlias = Callable[[tuple[Formula, ...]], bool]

def check_proofs(proofs: Sequence[Proof], axiom: _Axiom, refutes: _Refutes | None = None) -> None:
    """Raises `InvalidProof` unless each conclusion follows from the axioms alone.

    `refutes` says whether formulas cannot all hold. Without it, no step by Z3 passes.
    """

def check_proof(proof: Proof, axiom: _Axiom, refutes: _Refutes | None = None) -> None: ...
