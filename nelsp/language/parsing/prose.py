"""One sentence as the network sees it, with the forms that its tree gives."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import log
from typing import NamedTuple

from nelsp.errors import InputError, NotUnderstood
from nelsp.language.composition.agreement import crossed_arcs, disagreement, has_other_names
from nelsp.language.composition.brackets import brackets
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.composer import Lexicon, compose, with_brackets
from nelsp.language.composition.composer_only import overstatement
from nelsp.language.composition.connectives import Joined, nested
from nelsp.language.composition.qualifiers import attribution
from nelsp.language.composition.questions import is_question
from nelsp.language.composition.repairs import repaired
from nelsp.language.composition.tree import SURE
from nelsp.language.composition.vetoes import lists_bearings, veto, veto_of_all
from nelsp.language.composition.walk import MAX_DOUBT, Detail
from nelsp.language.composition.wariness import be_wary, is_shaky
from nelsp.language.meanings import Meaning, Word
from nelsp.language.parsing.form_model import FormModel
from nelsp.language.parsing.generative import Derivation
from nelsp.language.parsing.guidance import PASSED_OVER
from nelsp.language.parsing.scoping import to_form
from nelsp.language.syntax.sentence import analysed
from nelsp.language.words import unread
from nelsp.language.words.tokens import Token
from nelsp.logic.forms import Form
from nelsp.logic.formulas import Constant
from nelsp.logic.scopes import scope_tree

COMPOSED = 0.0
"""The log odds of a composed reading, against a derivation as likely as ordinary English."""
MAX_PLAIN_WORDS, MAX_SHORT_WORDS, MAX_IDIOM_WORDS = 16, 10, 28
WEAKENED = -10.0
"""Added for each universal that a composed reading takes in a weaker sense."""
OPAQUE_QUESTION = -100.0
"""Added for a question with no verb, or an unclear part, so that any derivation comes first."""
_UNPLACED = "it is unclear where its phrases belong"
_EXACT_CLASSES = ("idioms", "short_idioms", "Dimension")


class Reading(NamedTuple):
    form: Form
    score: float
    words: tuple[Word, ...]
    is_full: bool
    meaning: Meaning


class Prose:
    def __init__(
        self,
        text: str,
        tokens: Sequence[Token],
        model: FormModel,
        is_name: Callable[[str], bool],
        *,
        wary: bool = False,
    ) -> None:
        self._model = model
        self.sentence = analysed(text, tokens, is_name)
        self.root = repaired(self.sentence, model.classes)
        # A method here would make a cycle, and leave each sentence to the garbage collector.
        self._lexicon = Lexicon(model.classes, partial(_sense, model, is_name), is_name)
        self._brackets = list(brackets(text, tokens, model.classes))
        self.asks = is_question(self.sentence, self.root)
        self.ordinary = unread.costs(tokens, model.lexicon.reserved)[-1]
        """The log probability of its words as ordinary English."""
        sure = (log(1 - node.doubt) for node in self.root.below() if node.relation != "punct")
        self.ceiling = self.ordinary + COMPOSED + sum(sure)
        """No composed reading scores more."""
        core = (self.root, self.root.subject or self.root.first("expl"))
        is_clause = self.root.is_clause and all(node and node.doubt < MAX_DOUBT for node in core)
        is_clause &= not self.root.all("nsubj")[1:]
        is_long = len(tokens) > MAX_PLAIN_WORDS
        self.guides = is_clause or is_long
        self.guides &= not lists_bearings(self.sentence, model.classes)
        """A few strange names or a list of bearings mislead the network, and not the grammar."""
        self.fault: str | None = None
        self.veto: str | None = None
        if not self.asks and (wary or (is_long and is_shaky(self.root))):
            be_wary(self.root)
        self._is_rule = self.sentence.lower[0] == "if" and "then" in self.sentence.lower
        """Its words mark its clauses more surely than the network does."""
        self._trusts_tree = not self._is_rule and (
            is_long or (wary and len(tokens) > MAX_SHORT_WORDS)
        )
        """No derivation may overrule an arc, nor take up one that is in doubt."""

    def suits_grammar(self) -> bool:
        """In a long statement with none of its idioms, the shipped grammar adds only mistakes."""
        lower, idioms = self.sentence.lower, self._model.classes["idioms"]
        is_short = len(lower) <= MAX_PLAIN_WORDS or not self._model.is_shipped
        has_idiom = not idioms.keys().isdisjoint(lower)
        has_idiom &= len(lower) <= MAX_IDIOM_WORDS or not self.guides or lower[0] == "if"
        if not (is_short or self.asks or has_idiom):
            return False
        self.veto = veto_of_all(self.sentence, self.root, self._model.classes)
        if self.guides and not self.asks and self._model.is_shipped:
            self.veto = self.veto or overstatement(self.root, self._model.classes)
            if self._trusts_tree and is_shaky(self.root):
                self.veto = self.veto or _UNPLACED
        if self.asks and self._brackets:
            self.veto = "it has a part in brackets"
        return self.veto is None

    def is_plain(self) -> bool:
        """A statement whose tree is sure, with nothing that the shipped rules read more exactly."""
        if self.asks or not (self.guides and self._model.is_shipped):
            return False
        lower, tags, classes = self.sentence.lower, self.sentence.analysis.tags, self._model.classes
        nodes = list(self.root.below())
        has_count = any(node.relation == "nummod" and node.kind is Kind.NUMBER for node in nodes)
        # The rules know which first words are likelier to be names than nouns.
        is_exact = has_count or "JJS" in tags or tags[0] == "NN" or lower[-1] in classes["Kinds"]
        is_exact |= any(not classes[name].keys().isdisjoint(lower) for name in _EXACT_CLASSES)
        # What is known may decide where a phrase after an object belongs.
        after = {node.extent()[0] for node in nodes if node.phrase("case") not in ("", "of")}
        after -= {node.extent()[0] for node in nodes if node.kind is Kind.TIME}
        is_open = any(node.relation == "obj" and node.end in after for node in nodes)
        return not (is_exact or is_open) and all(node.doubt < MAX_DOUBT for node in nodes)

    def nested(self) -> Joined | None:
        """A sentence with a condition or a speaker, besides a first "if", is left to the tree."""
        lower, classes = self.sentence.lower, self._model.classes
        rest = " ".join(lower[1:]).replace("if and only if", "").split()
        if self.asks or self._brackets or not classes["restrictions"].keys().isdisjoint(rest):
            return None
        if not {"and", "or", "nor", "that"} & {*lower} or attribution(self.sentence, classes):
            return None
        names = {node.start: node.end for node in self.root.below() if node.kind is Kind.NAME}
        return nested(self.sentence, names)

    def allows(self, derivation: Derivation, words: Sequence[Word]) -> bool:
        """Whether a derivation of the grammar shows all that the tree says must be shown."""
        reason = veto(self.sentence, self.root, self._lexicon, derivation.meaning, words)
        if self.guides and not reason:
            reason = disagreement(self.sentence, self.root, words)
        if self.guides and not reason and self._crosses_tree(derivation):
            reason = _UNPLACED
        self.veto = self.veto or reason
        return reason is None

    def _crosses_tree(self, derivation: Derivation) -> bool:
        """In a short statement, what is known or taught may overrule the network."""
        is_short = len(self.sentence.lower) <= MAX_SHORT_WORDS
        if self.asks or is_short or self._is_rule or not self._model.is_shipped:
            return False
        rules, subtrees = self._model.grammar.rules, self._model.grammar.subtrees
        phrases = {
            step.span() for step in derivation.steps() if rules[step.rule].parent in subtrees
        }
        crossed = crossed_arcs(self.root, phrases)
        if self._trusts_tree and has_other_names(self.root, derivation.words()):
            return True
        return bool(crossed) and (self._trusts_tree or all(n.doubt < SURE for n in crossed))

    def completed(self, meaning: Meaning) -> Meaning:
        """A derivation leaves out what stands in brackets."""
        if not self._brackets:
            return meaning
        return with_brackets(meaning, self.sentence, self.root, self._brackets, self._lexicon)

    def readings(self) -> Iterator[Reading]:
        """Each says less than the one before. With none, `fault` says why."""
        meanings: list[Meaning] = []
        for detail in sorted(Detail, reverse=True):
            try:
                found = compose(self.sentence, self.root, self._brackets, self._lexicon, detail)
                if found.meaning in meanings:
                    continue
                meanings.append(found.meaning)
                scope_tree(form := to_form(found.meaning))
            except (NotUnderstood, InputError) as error:
                self.fault = self.fault or str(error)
                continue
            score = self.ceiling + PASSED_OVER * found.passed + WEAKENED * found.weakened
            score += OPAQUE_QUESTION * (self.asks and (found.passed > 0 or not self.root.is_clause))
            is_full = detail is Detail.FULL and score == self.ceiling
            yield Reading(form, score, found.words, is_full, found.meaning)


def _sense(model: FormModel, is_name: Callable[[str], bool], word: Word) -> Word:
    if word.category == "Name":
        assert isinstance(word.meaning, Constant)
        return Word(*word[:-1], guessed=not is_name(word.meaning.name))
    return model.likeliest_sense(word)
