"""The verbs after which "on" or "at" mostly marks a complement, and not a place."""

_VERBS = {
    "on": """base depend rely count bet insist agree decide vote comment report write speak lecture
        advise reflect focus concentrate work collaborate experiment operate spend waste save feed
        prey draw model impose inflict bestow confer blame congratulate embark act call border hinge
        centre center verge spy cheat improve expand elaborate test check default capitalise
        capitalize""",
    "at": """look stare glance gaze smile laugh shout yell bark wave point aim shoot fire throw hint
        excel marvel wonder guess value estimate""",
}
_GOVERNED = {(verb, preposition) for preposition, verbs in _VERBS.items() for verb in verbs.split()}


def governs(verb: str, preposition: str) -> bool:
    """True for "rely on" and "smile at", and false for "live on"."""
    return (verb, preposition) in _GOVERNED
