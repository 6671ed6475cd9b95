"""Makes an article of one of the user's own documents."""

from collections.abc import Iterator

from nelsp.executive.sources.documents.blocks import Block, Document, Role
from nelsp.executive.sources.documents.lists import with_lists_joined
from nelsp.executive.sources.documents.markdown import read_markdown
from nelsp.executive.sources.prose import Outline, has_verb, is_finished, printable
from nelsp.executive.sources.protocol import Article, Page, Redirect
from nelsp.executive.sources.titles import bare_name, fold, normal_title
from nelsp.language.words.framing import may_qualify

_SMALL_WORDS = frozenset(["a", "an", "and", "in", "of", "on", "the", "to"])


def document_pages(name: str, document: Document) -> Iterator[Page]:
    """A file's article. A title at its top wins over the file's name, which still leads to it."""
    title = name = normal_title(name)
    blocks = _text_blocks(document)
    if document.title:
        title = document.title
    elif blocks:
        top = printable(blocks[0].text.partition("\n")[0])
        is_title = blocks[0].role is Role.HEADING and blocks[0].level == 1
        # "# Georgia" in "Georgia (country).md" must not merge the country with the state.
        only_shorter = fold(top) == fold(bare_name(name)) != fold(name)
        if top and not only_shorter and (is_title or fold(top) == fold(name)):
            title = top
    yield Article(title, _prose(title, blocks))
    if title != name:
        yield Redirect(name, title)


def plain_prose(title: str, text: str) -> str:
    return _prose(title, _text_blocks(read_markdown(text, plain=True)))


def _text_blocks(document: Document) -> list[Block]:
    roles = (Role.HEADING, Role.PARAGRAPH, Role.ITEM)
    return list(with_lists_joined([block for block in document.blocks if block.role in roles]))


def _prose(title: str, blocks: list[Block]) -> str:
    """List items count if they are sentences, and if what leads into them cannot qualify them."""
    outline, paragraphs, is_qualified = Outline(), [], False
    for number, block in enumerate(blocks, 1):
        text, level = block.text, block.level if block.role is Role.HEADING else 0
        top, _, rest = text.partition("\n")
        stands_alone = rest.lstrip()[:1].isupper() if rest else number < len(blocks)
        if block.role is Role.ITEM:
            is_qualified = is_qualified or (text.endswith(":") and may_qualify(text))
            is_sentence = " " in text and (is_finished(text) or has_verb(text))
            text = text if is_sentence and not is_qualified else ""
        else:
            is_qualified = may_qualify(printable(text).rpartition(". ")[2])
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
