"""What the words of a question mean, where that is not what they say word for word."""

import re
from collections.abc import Callable
from dataclasses import replace

from nelsp.language.model import english_model
from nelsp.language.words.dictionary import lemmas
from nelsp.logic.forms import Edge, Form
from nelsp.logic.formulas import Symbol
from nelsp.logic.vocabulary import Vocabulary

_STRANDED = re.compile(
    r"(?P<asked>(?:what|which|whom?|where)(?: [\w-]+){0,4}?) "
    r"(?P<verb>is|are|was|were|do|does|did|has|have|can|may|must|should|will) "
    r"(?P<middle>.{1,300}) (?P<last>\w+) ?\??",
    re.IGNORECASE,
)
_TWO_NAMES = re.compile(
    r"(?P<verb>Is|Was) (?P<names>[A-Z][\w.-]*(?: [A-Z][\w.-]*){1,9})(?P<rest>.*)\?"
)
_QUALIFIED = re.compile(
    r"(?P<name>[A-Z][\w'-]*(?: [A-Z][\w'-]*){0,9}) \( ?(?P<kind>(?:\w+ ){0,3}[a-z]+) ?\)"
)
_TAKES = re.compile(
    r"how long (?P<do>did|does|will) it take to (?P<verb>\w+) (?P<thing>[^?]+)\??", re.IGNORECASE
)
_WORK = re.compile(
    r"[Ww]hat (?P<do>does|did(?=.* for a living)) "
    r"(?P<who>[A-Z][\w.-]*(?: [A-Z][\w.-]*)*|.+(?= do for)) do(?: for a living)?\??"
)
_NATION = re.compile(r"(?:what|which) nationality (?P<be>is|was) (?P<who>[^?]+)\??", re.IGNORECASE)
_STAFF = re.compile(
    r"how many (?:(?:employees|staff|workers) (?P<do>did|does|do) (?P<owner>.+) have"
    r"|people (?P<do2>did|does|do) (?P<employer>.+) employ"
    r"|(?:people|employees|staff) work(?P<past>ed)? (?:for|at) (?P<place>[^?]+))\??",
    re.IGNORECASE,
)
_MEASURING = {"much": ("much", "cost"), "heavy": ("much", "weigh"), "long": ("long", "last")}
_MEASURED = re.compile(
    rf"how (?P<measure>{'|'.join(_MEASURING)}) (?P<be>is|are|was|were) (?P<thing>[^?]+)\??",
    re.IGNORECASE,
)
_DO = {"is": "does", "are": "do", "was": "did", "were": "did"}
_OWNERS = ("'", "’")
_DATES = ("year", "date", "day", "month", "decade", "century")


def in_place(question: str) -> str | None:
    """ "What is it made of?" as "Is it made of what?", whose tree is more often right."""
    match = _STRANDED.fullmatch(question.strip())
    endings = {*english_model().classes["Prep"], "of", "by", "to", "called"}
    if match is None or match["last"].lower() not in endings:
        return None
    asked = match["asked"][0].lower() + match["asked"][1:]
    return f"{match['verb'].capitalize()} {match['middle']} {match['last']} {asked}?"


def reworded(question: str) -> list[str]:
    """The same question, as a sentence is likely to put it: "How much does it cost?"."""
    text = question.strip()
    if match := _TAKES.fullmatch(text):
        return ["How long {do} {thing} take to {verb}?".format_map(match.groupdict())]
    if match := _WORK.fullmatch(text):
        return [f"What {'was' if match['do'].lower() == 'did' else 'is'} {match['who']}'s job?"]
    if match := _NATION.fullmatch(text):
        return ["What {be} {who}'s nationality?".format_map(match.groupdict())]
    if match := _STAFF.fullmatch(text):
        do = match["do"] or match["do2"] or ("did" if match["past"] else "does")
        firm = match["owner"] or match["employer"] or match["place"]
        return [f"How many people {do} {firm} employ?", f"How many employees {do} {firm} have?"]
    if match := _MEASURED.fullmatch(text):
        measure, verb = _MEASURING[match["measure"].lower()]
        return [f"How {measure} {_DO[match['be'].lower()]} {match['thing']} {verb}?"]
    return []


def uninverted(question: str, is_name: Callable[[str], bool]) -> str | None:
    """ "Is Tom Mary's father?" as "Tom is Mary's father", if there is a Tom and no Tom Mary."""
    if not (match := _TWO_NAMES.fullmatch(question.strip())):
        return None
    words = match["names"].split()
    starts = (" ".join(words[:end]).removeprefix("The ") for end in range(1, len(words) + 1))
    ends = reversed([end for end, name in enumerate(starts, 1) if is_name(name)])
    end, titles = next(ends, len(words)), english_model().classes["titles"]
    if end == len(words) or not (match["rest"].startswith(_OWNERS) or words[end].lower() in titles):
        return None
    subject, start = " ".join(words[:end]), " ".join(words[end:])
    return f"{subject} {match['verb'].lower()} {start}{match['rest']}."


def without_qualifier(question: str) -> tuple[str, str] | None:
    """For a name with its kind in brackets: the question without them, and the claim in them."""
    match = _QUALIFIED.search(question)
    if match is None or "NOUN" not in lemmas(match["kind"].split()[-1]):
        return None
    name = re.sub(r"^(Is|Was|Does|Did|Has) ", "", match["name"])
    return question[: match.end("name")] + question[match.end() :], f"{name} is a {match['kind']}."


def plain_sense(question: Form) -> Form:
    """ "In which year" asks when. "Name the two ports" asks for ports, and claims no count."""
    asked = next((node for node in question.nodes() if node.concept("det") == "which"), None)
    if asked is None:
        return question
    copulas = (c for c in asked.targets("arg1_of") if isinstance(c, Form) and c.concept() == "be")
    same = (*asked.targets("same"), *(copula.target("arg2") for copula in copulas))
    counted = {n.variable: n.target("set") for n in same if isinstance(n, Form) and n.has("set")}
    listed = (node for node in same if isinstance(node, Form) and node.has("among"))
    counted |= {node.variable: node.without("among") for node in listed}
    members = {member.variable for member in counted.values() if isinstance(member, Form)}
    noun = None if asked.without("type", "det").edges else asked.concept()
    is_hour = asked.concept() == "time" and not asked.without("type", "det", "such").edges

    def changed(node: Form) -> Form:
        edges = []
        for edge in node.edges:
            target = edge.target
            if target is asked and noun in _DATES and edge.label in ("in", "on", "during"):
                edge = Edge("time", asked.without("type"))
            elif is_hour and target is not None and target in (asked, asked.variable):
                edge = Edge("time", asked.without("type") if target is asked else target)
            elif target is asked and noun == "age" and edge.label == "at":
                edge = Edge("age", asked.without("type"))
            elif target is asked and noun in ("place", "location") and edge.label in ("in", "at"):
                edge = Edge("in", asked.without("type"))
            elif isinstance(target, Form):
                edge = replace(edge, target=counted.get(target.variable) or changed(target))
            edges.append(edge)
        indices = (index for index in node.indices if members.isdisjoint(index.variables))
        return replace(node, edges=tuple(edges), indices=tuple(indices))

    return changed(question.without("type") if is_hour and asked is question else question)


def amount_sense(question: Form, vocabulary: Vocabulary) -> Form | None:
    """Where hours are an attribute, "How many hours does Ann have?" asks for its one value."""
    counted = question.target("count")
    if question.concept("det") != "which" or not isinstance(counted, Form):
        return None
    having = counted.target("such")
    if counted.concept() not in vocabulary.attributes or not isinstance(having, Form):
        return None
    owner, rest = having.target("arg1"), set(having.without("arg1").edges)
    plain = {Edge("type", Symbol("have")), Edge("arg2", counted.variable)}
    if owner is None or having.negations or rest != plain or len(counted.targets("such")) > 1:
        return None
    amount = counted.without("such").adding(Edge("of", owner))
    return question.without("count").adding(Edge("same", amount))
