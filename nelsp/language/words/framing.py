"""Finds the sentences that a text holds but does not assert.

They are quoted, come under a lead-in such as "None of these is true:", or are taken back by the
next sentence. Taken alone, each would pass for a fact.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from nelsp.language.words.layout import Block, Part, Span

QUOTED = "it is part of a quotation"
TAKEN_BACK = "the next sentence takes it back"
_UNDER = "it comes under"

_QUOTATION_MARK = re.compile(
    r"""(?P<opening>(?<![^\s(\[—–:*_])(?:"(?=\S)|'(?=[A-Z])))"""
    r"""|(?<=\S)"(?!\w)|(?<=[.?!,])'(?!\w)"""
)
_QUALIFYING = re.compile(
    r"""\b(not?|none|neither|never|nor|nobody|nothing|cannot|\w+n't|false\w*|untrue|wrong\w*
    |incorrect\w*|mistake\w*|errors?|lies|myths?|misconceptions?|hoax\w*|den(y|ie[sd]|ials?)
    |(reject|refut|disput|disprov|debunk|retract|doubt|exclud|prohibit|forbid|avoid)\w*
    |un(confirmed|proven|verified|likely|known|clear|certain)|outdated|obsolete
    |if|unless|when|whenever|whether|provided|until|except\w*|otherwise|case|cases|long\sas
    |conditions?|criteri\w+|require\w*|(suppos|assum|imagin|pretend|hypothe)\w+|scenarios?
    |either|(one|any|some|most|two)\sof|options?|alternatives?|possib\w+|perhaps|maybe
    |(?-i:may)|might|could|would|should|must|according|says?|said|wr[io]tes?|told|stated|reads
    |(claim|alleg|argu|believ|belief|rumou?r|predict|forecast|propos|suggest|assert|accus)\w*
    |thinks?|thought|hop(e[sd]?)|wish\w*|fear\w*|dream\w*|plan(s|ned)?|goals?|aims?|legends?
    |fiction\w*|stor(y|ies)|tales?|examples?\ssentences?)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_POINTS_AHEAD = re.compile(
    r"\b(the following(?! (day|week|month|year|season))|as follows|below)\b", re.I
)
_RETRACTION = re.compile(
    r"""((actually|sorry|oops|no|wait|apologies)[,:]?\s)*
        ((correction|erratum|(scratch|ignore|disregard|strike)\sthat|or\srather|no,\swait
            |my\s(mistake|error))\s?[:,.–—-]
        |(I|we)\s(meant|should\shave\s(said|written))\b|that\sshould\s(read|have\s(been|read|said))\b)
    |((or\s)?at\sleast,?\s|or\s)?(so|(that|this)(\sat\sleast)?(\sis|\swas|'s)(\sat\sleast)?\swhat)\s
        ([\w'-]+\s){1,5}
        (sa(ys?|id)|claim(s|ed)?|alleg(es?|ed)|believe[sd]?|thinks?|thought|go(es)?|has\sit|hoped)
        (,\s(at\sleast|anyway))?[.!]?$
    |(but\s)?none\sof\sth(is|at)\s((is|was)\strue|(ever\s)?happened)
    |((but|however|in\sfact|actually),?\s)?
        (this|that)(\s(claim|story|statement|report|rumou?r))?
        (,\showever,)?\s(is|was|proved|turned\sout|has\sturned\sout)(\sto\sbe)?
        (\s(not|never)\s(true|so|correct|the\scase)|n't\strue
        |\s((simply|completely|entirely|just|only)\s)?
            (false|untrue|incorrect|a\s(myth|lie|hoax|legend|rumou?r)))
        \s?([,.;:!]|$)""",
    re.IGNORECASE | re.VERBOSE,
)
_THESE = re.compile(r"\bthese\b", re.IGNORECASE)
_LONGEST_TITLE = 100
_SHOWN = 60
"""How many characters of a lead-in a reason quotes."""


def quotations(text: str, blocks: Sequence[Block]) -> list[Span]:
    """The outermost ones, in order. One that lacks a mark reaches to the edge of its block."""
    starts = [block.start for block in blocks]
    found: list[Span] = []
    opened: list[tuple[int, Block]] = []
    single: tuple[int, Block] | None = None
    for mark in _QUOTATION_MARK.finditer(text):
        block = blocks[bisect_left(starts, mark.end()) - 1]
        if mark[0] == "'":
            # It may be an apostrophe, so it counts only in a pair.
            if not mark["opening"] and single and single[1] is block:
                found.append((single[0], mark.end()))
            single = (mark.start(), block) if mark["opening"] else None
        elif mark["opening"] and not _is_misplaced(text, mark.start(), opened):
            while opened and opened[-1][1] is not block:
                found.append((opened[-1][0], opened.pop()[1].end))
            opened.append((mark.start(), block))
        elif opened:
            found.append((opened.pop()[0], mark.end()))
        elif text[mark.start() - 1] in ".?!,":
            found.append((max([block.start, *(end for _, end in found[-1:])]), mark.end()))
    found += ((start, block.end) for start, block in opened)
    found += ((block.start, block.end) for block in blocks if text[block.start] == ">")
    outermost: list[Span] = []
    for start, end in sorted(found):
        if outermost and start < outermost[-1][1]:
            outermost[-1] = outermost[-1][0], max(end, outermost[-1][1])
        else:
            outermost.append((start, end))
    return outermost


def _is_misplaced(text: str, place: int, opened: Sequence[tuple[int, Block]]) -> bool:
    """Whether it closes a title, with its space on the wrong side: '"Tides "is a song'."""
    start = opened[-1][0] if opened else 0
    is_short = bool(opened) and place - start < _LONGEST_TITLE and "\n" not in text[start:place]
    rest = text[place + 1 : place + _LONGEST_TITLE].partition("\n")[0]
    following = _QUOTATION_MARK.search(rest)
    return is_short and (following is None or following["opening"] is not None)


def is_quoted(sentence: Span, quoted: Sequence[Span]) -> bool:
    """Whether a quotation holds all of the sentence, or runs over one of its ends."""
    start, end = sentence
    last = bisect_left(quoted, (end, 0))
    for left, right in quoted[max(0, bisect_left(quoted, (start, 0)) - 1) : last]:
        if left < start < right or right > end or (left == start and right >= end - 1):
            return True
    return False


def lead_ins(pieces: Sequence[tuple[Block, str]]) -> Iterator[str | None]:
    """For each sentence or heading, in order, why it is not asserted, if a lead-in qualifies it.

    A lead-in governs the list that follows it. One that ends in a colon, or speaks of "the
    following", otherwise governs the next paragraph or the rest of its own.
    """
    lead_in: str | None = None
    governed = -1
    for n, (block, text) in enumerate(pieces):
        if block.part is Part.ITEM and lead_in:
            governed = block.paragraph
        elif block.part is Part.HEADING or block.paragraph != governed:
            lead_in = None
        head, colon, _ = text.partition(": ")
        following = pieces[min(n + 1, len(pieces) - 1)][0]
        starts = not lead_in and _leads_in(block, text, following) and may_qualify(head)
        if starts:
            lead_in = head if len(head) <= _SHOWN else f"{head[:_SHOWN]}…"
            governed = block.paragraph if colon else following.paragraph
        # A lead-in does not govern itself, unless it goes on after its colon.
        yield f"{_UNDER} '{lead_in}'" if lead_in and (colon or not starts) else None


def takes_back(text: str) -> bool:
    """As "Or so he said." and "That is false." do with the sentence before them."""
    return _RETRACTION.match(text) is not None


def may_qualify(lead_in: str) -> bool:
    """Whether it may deny, condition or only report what it leads into."""
    return _QUALIFYING.search(lead_in) is not None


def _leads_in(block: Block, text: str, following: Block) -> bool:
    head, colon, _ = text.partition(": ")
    points_ahead = bool(_POINTS_AHEAD.search(head) or _THESE.search(head))
    if text.endswith(":"):
        return True
    if colon:
        return _is_about_truth(head) and (points_ahead or " " not in head)
    if following.part is Part.ITEM and block.part is not Part.ITEM:
        return points_ahead or not text.endswith(".")
    return bool(_POINTS_AHEAD.search(head)) and _is_about_truth(head)


def _is_about_truth(text: str) -> bool:
    pattern = r"\b(true|untrue|false|wrong|myths?|claims|statements|rumou?rs|suppose|assume)\b"
    return re.search(pattern, text, re.IGNORECASE) is not None


def is_unasserted(reason: str) -> bool:
    """Whether this reason for skipping a sentence is one of those that this module gives."""
    return reason.startswith((QUOTED, _UNDER, TAKEN_BACK))
