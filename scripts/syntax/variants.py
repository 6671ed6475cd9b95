"""Copies of a labelled sentence as people also type it, with the same tree."""

import random

from treebanks import Example

_ONSETS = "b bl br d dr f g gl gr j k l m n p r s sh sn st t tr v w y z".split()  # noqa: SIM905
_RHYMES = "a e i o u al ar el en ib im ol om or ump un ul".split()  # noqa: SIM905
_ENDINGS = dict.fromkeys(("VB", "VBP", "JJ"), ("",)) | {"VBZ": ("s",), "VBG": ("ing",)}
_ENDINGS |= dict.fromkeys(("VBD", "VBN"), ("ed",))
_ENDINGS |= {"NN": ("", "", "us", "er"), "NNS": ("s", "s", "uses", "ers")}
_ENDINGS |= {"NNP": ("", "", "a", "ia", "o", "e", "s", "er", "on")}
_FUNCTION_RELATIONS = ("aux", "aux:pass", "cop", "case", "mark", "fixed")
_SHARE_INVENTED = 0.35


def with_hyphens_joined(example: Example) -> Example:
    """With "coal - mining" as one word, which takes the labels of its head."""
    groups: list[list[int]] = []
    for n, tag in enumerate(example.tags):
        inside = 0 < n < len(example.words) - 1 and (tag, example.words[n]) == ("HYPH", "-")
        if inside or (n and len(groups[-1]) % 2 == 0):
            groups[-1].append(n)
        else:
            groups.append([n])

    if len(groups) == len(example.words):
        return example

    def depth(n: int) -> int:
        return 1 + depth(example.heads[n] - 1) if example.heads[n] else 0

    tops = [min(reversed(group), key=depth) for group in groups]
    places = {n + 1: place for place, group in enumerate(groups, 1) for n in group} | {0: 0}
    return Example(
        ["".join(example.words[n] for n in group) for group in groups],
        [example.tags[n] for n in tops],
        [places[example.heads[n]] for n in tops],
        [example.relations[n] for n in tops],
        [example.marks[group[0]] for group in groups],
    )


def without_last_stop(example: Example) -> Example:
    last = len(example.words)
    if last < 2 or example.tags[-1] != "." or last in example.heads:
        return example
    return Example(*(column[:-1] for column in example))


def lower_cased(example: Example) -> Example:
    return example._replace(words=[word.lower() for word in example.words])


def with_invented_words(example: Example, rng: random.Random) -> Example:
    words = list(example.words)
    for n, (word, tag) in enumerate(zip(words, example.tags, strict=True)):
        is_open = tag in _ENDINGS and example.relations[n] not in _FUNCTION_RELATIONS
        if is_open and len(word) > 3 and rng.random() < _SHARE_INVENTED:
            syllables = (
                rng.choice(_ONSETS) + rng.choice(_RHYMES) for _ in range(rng.randint(1, 2))
            )
            made = "".join(syllables) + rng.choice("pmnktld") + rng.choice(_ENDINGS[tag])
            words[n] = made.capitalize() if word[0].isupper() else made
    return example._replace(words=words)


def varied(example: Example, rng: random.Random) -> Example:
    """Usually the example itself. Questions are more often typed loosely."""
    loose = 0.2 if example.words[-1] == "?" else 0.03
    if rng.random() < 0.1:
        example = with_invented_words(example, rng)
    if rng.random() < loose:
        example = lower_cased(example)
    return without_last_stop(example) if rng.random() < loose else example
