"""Checks the consistency of a whole knowledge base."""

from nelsp.executive.results.citations import Citations
from nelsp.executive.results.types import Check
from nelsp.executive.workspace.memory import Memory
from nelsp.reasoning.consistency import Consistency
from nelsp.store.records import SourceKind, Standing


def check(memory: Memory) -> Check:
    """Whether the accepted statements are consistent, and which sentences are disputed.

    A disputed sentence of English is only listed, because texts make mistakes. A disputed statement
    of logic makes the result inconsistent.
    """
    tables, citations = memory.tables, Citations(memory.tables)
    disputed = list(tables.sentences_with(Standing.DISPUTED))
    conflicts = tuple(citations.conflict(number) for number, _ in disputed)
    for number, record in disputed:
        if (source := tables.source(record.source)) and source.kind is SourceKind.LOGIC:
            numbers = sorted((*tables.others(number), number))
            return Check(
                Consistency.INCONSISTENT, tuple(map(citations.sentence, numbers)), conflicts
            )
    finding = memory.consistency.check()
    return Check(finding.status, tuple(map(citations.sentence, finding.conflict)), conflicts)
