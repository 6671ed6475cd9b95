"""Tells the prose of a text from its layout: headings, rules, bullets and Markdown's marks."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

_LINES = re.compile(r"(?:^[^\S\n]*\S.*\n?)+", re.MULTILINE)
_BULLET = re.compile(r"\s*([-*+•‣◦]|(\d{1,3}[.)]|\((\d{1,3}|[a-z])\)|[a-z]\))(?=\s+[*_]*[A-Z]))\s+")
_HEADING = re.compile(r"\s*(#{1,6}\s.*|=+ .* =+\s*)")
_RULE = re.compile(r"\s*([-=*_~]\s*){3,}")
_FINISHED = re.compile(r"""[.?!]["')\]*_]*$""")
_HIDDEN_STOP = re.compile(r"""[.?!]["')]? ?[<{[†‡^¹²³⁴-⁹]""")
_UNSHOWN = re.compile(
    r"(?P<comment><!--.*?(?:-->|\Z))|^[^\S\n]*(?P<code>(```+)[^`\n]*$.*?(?:^[^\S\n]*\3`*|\Z))",
    re.DOTALL | re.MULTILINE,
)
# What is outside the group `shown` is layout.
_MARKUP = tuple(
    map(
        re.compile,
        (
            r"~~[^~]{1,2000}~~(?P<shown>)",
            r"!\[[^][\n]{0,300}\]\([^\s()]{1,2000}\)(?P<shown>)",
            r"\[(?P<shown>[^][]{1,300})\]\((?=\S{0,300}[/.#])(?:[^\s()]|\(\S{0,99}?\)){1,2000}\)",
            r"(?<![\w*])(\*{1,3})(?P<shown>[^\s*](?:[^*]{0,1000}[^\s*])?)\1(?![\w*])",
            r"(?<!\w)(_{1,3})(?P<shown>[^\s_](?:[^_]{0,1000}[^\s_])?)\1(?!\w)",
            # Tags of emphasis, and those of lines and paragraphs unless they alone part two words.
            r"(?i)(?:</?(?:b|i|em|strong)>|(?<!\S)<(?:p|br ?/?)>|<(?:/p|br ?/?)>(?!\S))(?P<shown>)",
            # Footnote marks after a stop: "[12]", "[citation needed]", ":203–204".
            r"""(?<=[.?!])(?P<shown>["')]?)(?:\[[^][\n]{1,40}\]|:\d[\d–,-]*+)++(?!\S)""",
        ),
    )
)

Span = tuple[int, int]


class Part(StrEnum):
    PROSE = "prose"
    ITEM = "item"
    """The prose after a bullet or a list's number."""
    HEADING = "heading"
    RULE = "rule"
    BULLET = "bullet"


class Block(NamedTuple):
    """A stretch of text that no sentence crosses."""

    part: Part
    start: int
    end: int
    paragraph: int


def paragraphs(text: str) -> Iterator[Span]:
    """Blank lines part them, except after a colon and inside the list that follows it."""
    start = end = 0
    is_led = False
    for match in _LINES.finditer(_UNSHOWN.sub(lambda match: "x" * len(match[0]), text)):
        ends_in_colon = text[start:end].rstrip().endswith(":")
        is_led = ends_in_colon or (is_led and _BULLET.match(match[0]) is not None)
        if not is_led:
            if end:
                yield start, end
            start = match.start()
        end = match.end()
    if end:
        yield start, end


def comments_and_code(text: str) -> Iterator[tuple[str, Span]]:
    """HTML comments and fenced code, each with its kind. One that is not closed runs to the end."""
    for match in _UNSHOWN.finditer(text):
        kind = "comment" if match["comment"] else "code"
        yield kind, match.span(kind)


def blocks(text: str) -> Iterator[Block]:
    """All of the text but white space, in order. Hard-wrapped lines stay together."""
    for number, paragraph in enumerate(_LINES.finditer(text)):
        lines = paragraph[0].rstrip().split("\n")
        width = max(len(line.rstrip()) for line in lines)
        unpunctuated = not any(_FINISHED.search(line.rstrip()) for line in lines)
        start, part, offset = None, Part.PROSE, paragraph.start()
        for line, following in zip(lines, [*lines[1:], ""], strict=True):
            left, right = offset + len(line) - len(line.lstrip()), offset + len(line.rstrip())
            if layout := _as_layout(line, following):
                if start is not None:
                    yield Block(part, start, offset - 1, number)
                    start = None
                yield Block(layout, left, right, number)
            else:
                if start is None:
                    start, part = left, Part.PROSE
                    if bullet := _BULLET.match(line.rstrip()):
                        yield Block(Part.BULLET, left, offset + bullet.end(1), number)
                        start, part = offset + bullet.end(), Part.ITEM
                if _ends_block(line.rstrip(), following, width, unpunctuated):
                    yield Block(part, start, right, number)
                    start = None
            offset += len(line) + 1


def markup(text: str, start: int, end: int) -> list[Span]:
    """The marks of emphasis, links, footnotes and struck-out text in a stretch, in order."""
    found: list[Span] = []
    for pattern in _MARKUP:
        for match in pattern.finditer(text, start, end):
            found += (match.start(), match.start("shown")), (match.end("shown"), match.end())
    merged: list[Span] = []
    for left, right in sorted(span for span in found if span[0] < span[1]):
        if merged and left <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(right, merged[-1][1])
        else:
            merged.append((left, right))
    return merged


def is_finished(prose: str) -> bool:
    return _FINISHED.search(prose) is not None


def may_be_title(prose: str) -> bool:
    """Whether it has no stop at its end, nor one that a tag or a mark hides: "a town.<ref/>"."""
    return not is_finished(prose) and _HIDDEN_STOP.search(prose) is None


def _as_layout(line: str, following: str) -> Part | None:
    if _RULE.fullmatch(line):
        return Part.RULE
    is_underlined = _RULE.fullmatch(following) and not is_finished(line.rstrip())
    return Part.HEADING if is_underlined or _HEADING.fullmatch(line) else None


def _ends_block(line: str, following: str, width: int, unpunctuated: bool) -> bool:
    if not following:
        return True
    if bullet := _BULLET.match(following):
        # A wrapped line may start with a number and a stop: "... was built in\n800. It fell ..."
        is_numbered = bullet[2] is not None
        if not is_numbered or _BULLET.match(line) or line.endswith((".", ":")):
            return True
    word = following.split()[0]
    if line.endswith(",") or not (word[0].isupper() or word[0].isdigit()):
        return False
    if word[0].isdigit() and re.search(r"\b[A-Z]{1,3}$", line) and not unpunctuated:
        return False  # A subscript has been set on a line of its own: "CO\n2 is a gas."
    # A wrapped line ends because the next word would not fit.
    return unpunctuated or len(line) + 1 + len(word) < 0.75 * width
