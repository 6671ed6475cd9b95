"""Gives a clause its tense, modal verb, voice and polarity, from its small words."""

from nelsp.executive.answering.entailment.phrases import NEGATIONS, Phrase, lemma_of

HELPERS = ("aux", "aux:pass", "cop")
_IS = ("is", "are", "was", "were")
_MODALS = {"ca": "can", "wo": "will"}


def set_tense(made: Phrase, first: Phrase | None) -> None:
    node, helpers = made.node, made.node.all(*HELPERS)
    if first and not helpers and not node.subject and node.tag in (first.node.tag, "VBN", "VB"):
        made.tense, made.modal, made.is_denied = first.tense, first.modal, first.is_denied
        made.is_passive = first.is_passive and node.tag == "VBN" and not node.first("obj")
        made.is_progressive = first.is_progressive
    else:
        finite, verbs = (*helpers, node)[0], [lemma_of(helper) for helper in helpers]
        made.modal = next((_MODALS.get(h.word, h.word) for h in helpers if h.tag == "MD"), "")
        made.modal = made.modal or "to" * (node.phrase("mark") == "to" and finite.word in _IS)
        if finite.tag == "VBD" or "have" in verbs or finite.word in ("was", "were", "did"):
            made.tense = "past"
        elif finite.tag in ("VBZ", "VBP", "MD") or finite.word in ("is", "are", "do", "does"):
            made.tense = "present"
        is_bare = not helpers and node.tag == "VBN" and not node.first("nsubj")
        is_bare |= not helpers and node.first("obl:agent") is not None
        is_helped = not {"be", "get"}.isdisjoint(verbs)
        made.is_passive = is_bare or (node.tag in ("VBN", "VBD") and is_helped)
        made.is_progressive = node.tag == "VBG" or any(h.word == "being" for h in helpers)
    ends = {only.start for only in node.below() if only.word == "only"}
    made.is_denied |= any(n.word in NEGATIONS and n.end not in ends for n in node.all("advmod"))
