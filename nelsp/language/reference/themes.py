"""Goes back to the thing that a text opened with, where no other rule finds a referent.

After "Halvorite is a mineral", a text may call it "the compound" and speak of "its colour". An
article has its title for this, and any other text has only its first sentence.
"""

from collections.abc import Collection, Sequence

from nelsp.language.reference.salience import Candidate, Pronoun, Rank, is_new_peer
from nelsp.language.words import senses
from nelsp.language.words.relatives import NOUN, implied_by

_TAXA = ("species", "genus", "breed", "variety")
_BOOKS = ("novel", "novella", "memoir", "biography", "autobiography", "anthology", "atlas")
_GENERAL_NOUNS = {
    "animal": (*_TAXA, "animal", "creature"),
    "plant": (*_TAXA, "plant"),
    "substance": ("substance", "compound", "chemical", "material", "product"),
    "artifact": ("device", "unit", "product", "model"),
    "work": ("work", "piece"),
    "group": ("group", "organization", "organisation"),
}
"""For each of WordNet's categories, what a text calls such a thing when it comes back to it."""


def is_called(noun: str, nouns: Collection[str]) -> bool:
    """Whether "the" and this noun may mean a thing that has these nouns."""
    for own in nouns:
        categories = ("animal", "plant") if own in _TAXA else senses.categories(own)
        general = [word for category in categories for word in _GENERAL_NOUNS.get(category, ())]
        general += ["book"] * (own in _BOOKS)
        if noun in (own, *implied_by(own, NOUN), *general):
            return True
    return False


def continues(
    pronoun: Pronoun, theme: Candidate, last: Sequence[Candidate], *, is_resumed: bool
) -> bool:
    """Whether the `last` sentence was about the theme, and has nothing else as prominent.

    After "Its body is of walnut", "its" goes on about the theme, but "it" may be the body. If that
    sentence came back to the theme (`is_resumed`), an object must be new or named to be a rival.
    """
    ranks = [candidate.rank for candidate in last if candidate.referent == theme.referent]
    if pronoun.is_personal or not ranks or not pronoun.fits(theme):
        return False
    is_possessive = pronoun.label == "of"
    others = [c for c in last if c.referent != theme.referent and pronoun.fits(c)]
    if any(is_new_peer(other, theme) for other in others):
        return False
    rivals = (c for c in others if c.traits.names or not is_possessive)
    is_prominent = min(ranks) <= Rank.OWNER or (is_possessive and theme.is_pronoun)
    if is_resumed and min(ranks) is Rank.SUBJECT:
        rivals = (
            c for c in rivals if c.rank is not Rank.OBJECT or c.is_new or c.traits.has_proper_name
        )
    return is_prominent and all(rival.rank is Rank.OTHER for rival in rivals)
