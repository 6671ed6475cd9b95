"""Modal verbs: their longer wordings, and which of them meets that of a question."""

from dataclasses import replace

from nelsp.executive.answering.entailment.phrases import NEGATIONS, lemma_of
from nelsp.language.composition.tree import Node
from nelsp.logic.limits import DUTIES

_POSSIBLE = ("can", "could", "may", "might")
_FORBIDDING = ("must", "shall", "may")
_BY_PARTICIPLE = {"allowed": "may", "permitted": "may", "required": "must", "obliged": "must"}
_FOR_CLAIMS = {"can": ("",), "must": ("shall",), "should": ("must", "shall")}
"""For the modal verb of a question, the others that meet it."""
_FOR_WH = {
    "": ("can", *DUTIES),
    "may": _POSSIBLE,
    "should": DUTIES,
    "must": ("shall", "to"),
    "will": ("shall", "to"),
    "can": ("", *_POSSIBLE, *DUTIES),
    "could": ("", *_POSSIBLE),
    "might": ("", *_POSSIBLE),
}
"""A wh-question takes its event for granted. "Where do guests sign in?" is told where they must."""
_FOR_DENIED_CLAIMS = {"can": _FORBIDDING, "may": _FORBIDDING, "should": ("must",)}
"""What one must not do, one may not do."""
_FOR_DENIED_WH = {
    "": ("can",),
    "can": _FORBIDDING,
    "may": ("must", "shall", *_POSSIBLE),
    "must": ("shall",),
    "should": ("must", "shall"),
}


def meets(asked: str, said: str, *, is_wh: bool, is_denied: bool) -> bool:
    """Whether the sentence's modal verb, or its lack of one, will do for the question's."""
    tables = (_FOR_DENIED_CLAIMS, _FOR_DENIED_WH) if is_denied else (_FOR_CLAIMS, _FOR_WH)
    return said == asked or said in tables[is_wh].get(asked, ())


def with_modal_verb(verb: Node) -> Node:
    """ "Has to sign" as "must sign", and "is allowed to sign" as "may sign"."""
    deeds, subject = verb.all("xcomp"), verb.subject
    is_infinitive = len(deeds) == 1 and deeds[0].phrase("mark") == "to"
    if not (is_infinitive and subject and (modal := _modal_of(verb))):
        return verb
    children = [
        replace(subject, relation="nsubj:pass" if deeds[0].first("aux:pass") else "nsubj"),
        replace(verb, word=modal, tag="MD", relation="aux", children=[]),
        *(c for c in verb.children if c not in (subject, *deeds, *verb.all("aux", "aux:pass"))),
        *(child for child in deeds[0].children if child.relation != "mark"),
    ]
    children.sort(key=lambda child: child.start)
    return replace(deeds[0], relation=verb.relation, doubt=verb.doubt, children=children)


def _modal_of(verb: Node) -> str:
    """Only in the present. Who does not have to sign, or is not required to, still may."""
    helpers = [helper.word for helper in verb.all("aux", "aux:pass")]
    is_denied = any(word.word in NEGATIONS for word in verb.all("advmod"))
    if verb.first("obj", "conj") or any(child.phrase("case") == "by" for child in verb.children):
        return ""
    if any(word.word == "yet" for word in verb.below()):
        return ""  # Who has yet to pay has not paid.
    if lemma_of(verb) in ("have", "need"):
        is_present = helpers in (["do"], ["does"]) or (not helpers and verb.tag in ("VBZ", "VBP"))
        return "must" * (is_present and not is_denied)
    modal = _BY_PARTICIPLE.get(verb.word, "") if helpers in (["is"], ["are"], ["am"]) else ""
    return "" if is_denied and modal == "must" else modal
