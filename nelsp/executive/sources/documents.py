"""Reads the user's own articles, in plain text or Markdown."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from nelsp.executive.sources.prose import Outline, has_verb, is_finished, printable
from nelsp.executive.sources.protocol import Article, Page, Redirect
from nelsp.executive.sources.titles import bare_name, fold, normal_title

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
# Plain text has bullets and underlined headings too, but an indent or an asterisk is not markup.
_PLAIN_TEXT = MarkdownIt("zero").enable(["heading", "lheading", "hr", "list", "table"])

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(\w+:.*?)\n(?:---|\.\.\.)[ \t]*\n", re.DOTALL)
_DECLARED_TITLE = re.compile(r"""^title:[ \t]*(["']?)(.+)\1$""", re.MULTILINE | re.IGNORECASE)
_BULLET = re.compile(r"^[ \t]*[•·‣▪–][ \t]+", re.MULTILINE)
_FOOTNOTE = re.compile(r"^\[\^?\w+\]:? .*|\[(?:\^\w+|\d{1,3}|citation needed)\]", re.MULTILINE)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_SMALL_WORDS = frozenset(["a", "an", "and", "in", "of", "on", "the", "to"])


def read_document(name: str, text: str, *, markdown: bool) -> Iterator[Page]:
    """A file's article. A title at its top wins over the file's name, which still leads to it."""
    title = name = normal_title(name)
    front = _FRONT_MATTER.match(text)
    blocks = list(_blocks(text[front.end() :] if front else text, markdown))
    if front and (declared := _DECLARED_TITLE.search(front[1])):
        title = declared[2]
    elif blocks:
        level, top = blocks[0][0], printable(blocks[0][1].partition("\n")[0])
        # "# Georgia" in "Georgia (country).md" must not merge the country with the state.
        only_shorter = fold(top) == fold(bare_name(name)) != fold(name)
        if top and not only_shorter and (level == 1 or fold(top) == fold(name)):
            title = top
    yield Article(title, _prose(title, blocks))
    if title != name:
        yield Redirect(name, title)


def plain_prose(title: str, text: str) -> str:
    return _prose(title, list(_blocks(text, markdown=False)))


def _blocks(text: str, markdown: bool) -> Iterator[tuple[int, str]]:
    """Headings with their levels, and paragraphs at level 0. List items count if sentences."""
    parser = _MARKDOWN if markdown else _PLAIN_TEXT
    text = _BULLET.sub("- ", _FOOTNOTE.sub("", text.replace("\0", "")))
    within: list[str] = []
    for token in parser.parse(text):
        if token.nesting > 0:
            within.append(token.tag)
        elif token.nesting < 0:
            within.pop()
        elif token.type == "inline" and not {"table", "blockquote"} & set(within):
            words = _words(token.children or []) if markdown else token.content
            if within[-1] != "p":
                yield int(within[-1][1]), words
            elif "li" not in within or (" " in words and (is_finished(words) or has_verb(words))):
                yield 0, words


def _words(tokens: list[Token]) -> str:
    pieces, struck_out = [], 0
    for token in tokens:
        if token.tag == "s":
            struck_out += token.nesting
        elif token.type in ("softbreak", "hardbreak"):
            pieces.append("\n")
        elif token.type in ("text", "code_inline") and not struck_out:
            pieces.append(token.content)
    return _WIKI_LINK.sub(r"\1", "".join(pieces)).strip()


def _prose(title: str, blocks: list[tuple[int, str]]) -> str:
    outline, paragraphs = Outline(), []
    for number, (level, text) in enumerate(blocks, 1):
        top, _, rest = text.partition("\n")
        stands_alone = rest.lstrip()[:1].isupper() if rest else number < len(blocks)
        if level or (stands_alone and _is_heading(printable(top), title)):
            # An article may itself be called "Notes".
            if number > 1:
                outline.enter(level or 2, top)
            text = "" if level else rest
        if outline.in_body:
            paragraphs.append(printable(text))
    return "\n\n".join(filter(None, paragraphs))


def _is_heading(line: str, title: str) -> bool:
    """Whether a line without markup is a heading. In doubt it is not, so that nothing is lost."""
    if fold(line) in (fold(title), fold(bare_name(title))):
        return True
    words = line.split()
    if not words or is_finished(line) or has_verb(line) or line.endswith(","):
        return False
    capitalised = all(word[0].isupper() or word in _SMALL_WORDS for word in words)
    return len(words) <= 2 or (capitalised and len(words) <= 6 and words[-1] not in _SMALL_WORDS)
