"""Models and lessons that users have stored name the grammar's rules by their text."""

import hashlib

from nelsp.language.parsing.grammar_files import english

RELEASED = "03e5004d60b77cb2"
"""The digest of the rules of release 0.1.0."""
ADDED = set()
"""The parent and the text of each rule that came later."""


def test_no_released_rule_is_reworded_or_removed():
    rules = sorted({(rule.parent, rule.text) for rule in english().rules} - ADDED)
    assert hashlib.sha256(repr(rules).encode()).hexdigest()[:16] == RELEASED
