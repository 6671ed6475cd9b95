"""Takes the prose out of a page of HTML, as MediaWiki and ZIM files give it."""

from nelsp.executive.sources.boxes import with_boxes
from nelsp.executive.sources.documents.blocks import Role
from nelsp.executive.sources.documents.elements import read_html
from nelsp.executive.sources.prose import Outline, wiki_prose
from nelsp.executive.sources.webpage_boxes import html_boxes


def html_article(html: str, title: str) -> str:
    """The prose, with the sentences of the boxes after it."""
    return with_boxes(html_prose(html), title, *html_boxes(html, title))


def html_prose(html: str) -> str:
    outline, paragraphs = Outline(), []
    for block in read_html(html, bare_text=False).blocks:
        if block.role is Role.HEADING and block.level > 1:
            outline.enter(block.level, block.text)
        elif block.role is Role.PARAGRAPH and outline.in_body:
            paragraphs.append(block.text)
    return wiki_prose(paragraphs)
