"""The roles that limit a permission, a duty or an entitlement to some cases.

Who may park on Sundays need not be free to park, and who must wear a hat in the yard need not
wear one elsewhere. But who must pay by Friday must pay.
"""

PERMISSIONS = ("may", "can")
DUTIES = ("must", "shall", "should", "to")
"""The last is that of "is to sign". A formula has "must" for "shall"."""
SETTINGS = ("in", "at", "on", "near", "under", "outside", "time", "during", "after", "for")
"""The roles that say where, when or for whom something holds."""
TERMS = (*SETTINGS, "with", "without", "before")
"""Those that say when a figure holds. A rate, with "per", is a figure of its own."""
PROVISOS = ("with", "without", "during", "after")
"""Not even a wh-question about a permission leaves these out."""
FORBIDDING = ("forbid", "prohibit", "ban", "bar")
RULING = (*FORBIDDING, "allow", "permit", "require", "need", "entitle", "get", "receive")
"""In the present tense, each of these says what a modal verb does."""
_NO_LIMITS = ("arg1", "arg2", "object", "manner", "extent", "because")


def is_limit(tense: str, verb: str, role: str) -> bool:
    """The present `tense` is empty."""
    if tense in PERMISSIONS:
        return role not in _NO_LIMITS
    return role in SETTINGS and (tense in DUTIES or (not tense and verb in RULING))
