"""The verbs that say something else without their object, and those that take two.

Who eats an apple eats. But who grows tomatoes need not grow, and who runs a shop need not run.
"""

_CAUSATIVES = """accelerate accumulate advance age air alter awaken begin bend blow boil bounce
    break brighten broaden burn burst change circulate clear close collapse combine condense
    contract convert cool crack crash crumble darken decline decrease deepen degrade develop
    diminish disperse dissolve divide double drain drop drown dry empty end enlarge evaporate evolve
    expand explode extend fill float flood fold form fracture freeze gather grow halt hang harden
    hatch heal heat ignite improve increase inflate intensify launch lengthen lower mature melt
    merge mix move multiply narrow open premiere reduce relocate retire revive ripen roll rotate
    rust scatter separate settle shake shatter shift shorten shrink shut sink slide slow snap soften
    spill spin split spread start starve stop strengthen stretch swing tear thaw thicken transfer
    transform triple turn vary wake warm weaken widen withdraw worsen"""
"""Without an object, the subject is what changes or moves."""
_OTHER_SENSES = """act apply back bear count do fit get give go hold keep
    land last lay leave look make mean measure meet pass press put reflect register rest
    return run serve set show sit smell sound stand stay strike succeed taste wear weigh work"""
"""Without an object, each has a sense that does not follow."""
GIVING = frozenset(
    """give pay owe award offer grant send lend sell show promise hand issue leave
    prescribe""".split()  # noqa: SIM905
)
"""In the passive and with an object, the subject of each is the recipient."""
_NEEDING = frozenset(f"{_CAUSATIVES} {_OTHER_SENSES}".split())


def needs_object(verb: str) -> bool:
    return verb in _NEEDING
