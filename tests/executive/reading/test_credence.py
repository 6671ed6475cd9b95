"""Readings that an encyclopedia's sentence is not given."""

import nelsp
from nelsp.executive.models.pair_files import parse_form
from nelsp.executive.reading.credence import credible
from nelsp.language.parsing.parser import Parse


def test_a_name_after_a_comma_is_not_that_of_an_earlier_noun():
    sentence = "Dunes is the album by the band, Orm."
    forms = (
        'b: type(be) arg1("Dunes") arg2(a: type(album) by(c: type(band)) same("Orm"))',
        'b: type(be) arg1("Dunes") arg2(a: type(album) by(c: type(band) same("Orm")))',
    )
    parses = [Parse(parse_form(form), 0.0, 0.0, (), (), None) for form in forms]
    assert list(credible(sentence, parses, in_article=True)) == parses[1:]


def test_an_exception_with_no_noun_leaves_every_member_open():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Rex is a cactus. All except one are native to Peru.")
        assert kb.ask("Is Rex native to Peru?").status == "unknown"
