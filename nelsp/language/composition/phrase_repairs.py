"""Moves the phrases of a clause that its words show to be on the wrong head."""

from itertools import pairwise

from nelsp.language.composition.attachments import RULED_OUT
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.prepositions import is_deadline
from nelsp.language.composition.tree import EVERY, SURE, Node
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words.morphology import tagged
from nelsp.language.words.numbers import CURRENCIES, WEEKDAYS, score_end

_PARTICLES = ("in", "out", "up", "down", "off", "over", "on")
_CLAUSES = ("xcomp", "ccomp", "advcl", "conj")


def particle_of_verb(verb: Node) -> None:
    """The network takes the last word of "sign in" now for an adverb, and now for a particle."""
    for word in verb.all("advmod") if verb.is_verb else ():
        if word.word in _PARTICLES and word.start == verb.end and not word.children:
            word.relation, word.doubt = "compound:prt", 0.0


def once_of_rate(verb: Node) -> None:
    """What comes "once every 94 years" comes every 94 years, and is not over."""
    for word in (word for word in verb.all("advmod") if word.word == "once"):
        for rate in [child for child in word.children if child.start > word.start]:
            rate.move(word, verb, rate.relation)
    for word, rate in pairwise(list(verb.children)):
        if word.word == "once" and not word.children and rate.phrase("det") in ("every", "each"):
            verb.children.remove(word)


def price_as_rate(price: Node) -> None:
    """ "$20 a night" is $20 per night."""
    is_money = getattr(price.value, "unit", "") in CURRENCIES.values()
    for noun in price.all("nmod", "nmod:unmarked", "appos") if is_money else ():
        article = noun.children[0] if len(noun.children) == 1 else noun
        if article.word in ("a", "an") and article.start == price.end and noun.tag == "NN":
            article.word, article.tag, article.relation = "per", "IN", "case"
            noun.relation, noun.doubt = "nmod", 0.0


def account_after_colon(verb: Node, sentence: Analysed, classes: WordClasses) -> None:
    """What follows "He had a theory:" is only the theory."""
    if ":" not in sentence.lower:
        return
    colon = sentence.lower.index(":")
    nouns = (n for n in verb.below() if n.tag in ("NN", "NNS") and n.start < colon)
    if any(tagged(noun.word, noun.tag).concept in classes["accounts"] for noun in nouns):
        for clause in (c for c in verb.all("parataxis") if c.start > colon):
            clause.doubt = RULED_OUT


def employer_to_verb(verb: Node) -> None:
    """Who plays as a striker for Kell plays for Kell."""
    if verb.word.startswith(("play", "work")) and verb.is_verb:
        for post in (noun for noun in verb.all("obl") if noun.phrase("case") == "as"):
            for body in post.all("nmod"):
                if body.kind is Kind.NAME and body.phrase("case") in ("for", "at"):
                    body.move(post, verb, "obl")


def setting_to_subject(clause: Node) -> None:
    """ "At Dorn, all clerks get a bonus" is about the clerks at Dorn."""
    subject = clause.subject
    if subject is None or subject.phrase("det") not in EVERY:
        return
    for phrase in (phrase for phrase in clause.all("obl") if phrase.end < subject.start):
        is_place = phrase.kind is Kind.NAME and phrase.mark != "MISC"
        if is_place and phrase.phrase("case") in ("at", "in"):
            phrase.move(clause, subject, "nmod")


def phrase_of_opener(clause: Node) -> None:
    """In "Based in Kell, Dorn sells pumps", the first phrase can only go with the first word."""
    verb = clause.children[0] if clause.children else clause
    if verb.start or verb.tag not in ("VBN", "VBG") or verb.relation != "advcl":
        return
    for head in (verb, clause):
        for phrase in head.all("obl", "nmod"):
            if phrase.extent()[0] == verb.end and phrase.first("case"):
                head.children.remove(phrase)
                verb.children.insert(0, phrase)
                phrase.relation, phrase.doubt = "obl", 0.0


def deadline_to_verb(verb: Node) -> None:
    for noun in verb.all("obj"):
        for phrase in filter(is_deadline, noun.all("nmod")):
            noun.children.remove(phrase)
            verb.children.append(phrase)
            phrase.relation = "obl"
    for phrase in filter(is_deadline, verb.all("obl")):
        phrase.doubt *= any(
            clause.start < phrase.start
            for clause in verb.all(*_CLAUSES)
            if clause.start > verb.start
        )


def score_to_verb(verb: Node, sentence: Analysed, classes: WordClasses) -> None:
    """In "beat Tolm 3–1", the numbers say how."""
    for head in (verb, *verb.all("obj", "obl")) if verb.word in classes["scoring"] else ():
        for score in list(head.children):
            is_bare = verb.is_verb and score.kind is Kind.WORD and not score.children
            if is_bare and score_end(sentence.lower, score.start) == score.end:
                score.move(head, verb, "advmod")
                score.word, score.tag = sentence.source(score.start, score.end), "RB"


def rival_to_verb(verb: Node) -> None:
    """In "chose tea rather than milk", the last words say how she chose."""
    for noun in verb.all("obj", "obl") if verb.is_verb else ():
        for rival in noun.all("conj"):
            is_noun = rival.tag[0] == "N" and not (rival.is_clause or rival.first("case"))
            if is_noun and rival.phrase("cc") in ("rather than", "instead of"):
                rival.all("cc")[0].relation = "case"
                rival.move(noun, verb, "obl", rival.doubt)


def examples_to_noun(verb: Node) -> None:
    """In "Trucks were sold, such as the Hilux", the example is of the only plural."""
    for examples in verb.all("obl"):
        plurals = [child for child in verb.children if child.is_plural and child is not examples]
        if examples.phrase("case") in ("such as", "including") and len(plurals) == 1:
            verb.children.remove(examples)
            plurals[0].children.append(examples)
            examples.relation = "nmod"


def after_inset(verb: Node, sentence: Analysed) -> None:
    """In "bought Dorn, which makes pumps, for $5", the commas shut the phrase out of the inset."""
    insets = (inset for noun in verb.all("obj", "obl") for inset in noun.all("appos", "acl:relcl"))
    for inset in list(insets):
        last = inset.children[-1] if inset.children else inset
        commas = (sentence.lower[part.extent()[0] - 1] == "," for part in (inset, last))
        if last.relation == "obl" and last.doubt > SURE and all(commas):
            verb.children.append(inset.children.pop())
        start, end = inset.extent()
        if sentence.lower[start - 1] == "," == "".join(sentence.lower[end : end + 1]):
            for phrase in verb.all("obl"):
                phrase.doubt *= phrase.extent()[0] != end + 1


def when_to_date(verb: Node, sentence: Analysed) -> None:
    """In "until 1978, when she left", the clause describes the date."""
    if "when" not in sentence.lower:
        return
    dates = {node.end: node for node in verb.below() if _is_date(node)}
    for head in (verb, *dates.values()):
        for clause in head.all("advcl", "acl", "acl:relcl", "advcl:relcl"):
            start = clause.extent()[0]
            if sentence.lower[start - 1 : start + 1] == (",", "when") and start - 1 in dates:
                head.children.remove(clause)
                dates[start - 1].children.append(clause)
                clause.relation, clause.doubt = "acl:relcl", 0.0


def subject_after_conjunction(verb: Node) -> None:
    """In "sued after sparks set fire to it", a verb with a tense has the sparks as its subject."""
    for noun, clause in pairwise(list(verb.children)):
        word = noun.children[0] if noun.relation == "obl" and noun.children else noun
        is_bare = clause.relation == "advcl" and not (clause.subject or clause.first("mark"))
        is_next = noun.extent()[1] == clause.extent()[0] and clause.tag == "VBD"
        if is_bare and is_next and word.word in ("after", "before", "until", "since"):
            word.move(noun, clause, "mark")
            noun.move(verb, clause, "nsubj")


def _is_date(node: Node) -> bool:
    return node.kind is Kind.TIME or node.word.removesuffix("s") in WEEKDAYS


def phrases_to_subject(clause: Node) -> None:
    """In "Staff with a badge enter", a phrase between the subject and its verb describes staff."""
    subject = clause.first("nsubj", "nsubj:pass")
    if subject and subject.mark == "PER" and clause.is_verb:
        # But in "Ann in her book argues", Ann is in no book.
        for phrase in subject.all("nmod"):
            if phrase.phrase("case") == "in" and phrase.first("nmod:poss"):
                phrase.move(subject, clause, "obl")
    if subject is None or subject.kind is not Kind.WORD or subject.tag[0] != "N":
        return
    verb = min((clause, *clause.all("aux", "aux:pass", "cop")), key=lambda node: node.start)
    for phrase in clause.all("obl"):
        if phrase.start < verb.start and phrase.extent()[0] == subject.extent()[1]:
            clause.children.remove(phrase)
            subject.children.append(phrase)
            phrase.relation = "nmod"


def stranded_to_object(head: Node) -> None:
    """A preposition straight before a phrase that has none belongs to that phrase."""
    for word, phrase in pairwise(list(head.children)):
        is_bare = (
            word.tag in ("IN", "TO") and word.relation in ("obl", "nmod") and not word.children
        )
        is_open = phrase.relation in ("obl", "nmod") and not phrase.first("case")
        if is_bare and is_open and word.end == phrase.extent()[0]:
            head.children.remove(word)
            phrase.children.insert(0, word)
            word.relation = "case"
