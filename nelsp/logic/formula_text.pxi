# Prints formulas in the syntax that `nelsp.logic.syntax` reads. It is part of formulas.pyx.

import re

from nelsp.logic.quantities import exact_decimal

_IDENTIFIER = re.compile(r"[^\W\d]\w*")
_PREDICATE = re.compile(r"[^\W\d]\w*(\.\w+)*")
_ESCAPE = re.compile(r"""\\(?:x([0-9a-f]{1,6});|([\\'"`]))""")
_KEYWORDS = {"forall", "generally", "exists", "which", "true", "false"}
cdef dict _openings = {}

cdef enum Strength:  # how tightly a text holds together
    QUANTIFIER, DISJUNCTION, CONJUNCTION, COMPARISON, SUM, PRODUCT, TIGHT


cpdef str show_formula(expression, name_of=None):
    return _show(expression, QUANTIFIER, name_of)


def show_word(name):
    return name if _IDENTIFIER.fullmatch(name) else quoted(name, "`")


cpdef str quoted(str text, str quote):
    escaped = text.replace("\\", "\\\\").replace(quote, "\\" + quote)
    if not escaped.isprintable():
        escaped = "".join([c if c.isprintable() else f"\\x{ord(c):x};" for c in escaped])
    return quote + escaped + quote


cpdef str unquoted(str text):
    return _ESCAPE.sub(_unescaped, text[1:-1]) if "\\" in text else text[1:-1]


def _unescaped(escape):
    if escape[1] and int(escape[1], 16) < 0x110000:
        return chr(int(escape[1], 16))
    return escape[2] or escape[0]


cdef str _opening(str predicate):
    if (text := _openings.get(predicate)) is None:
        if len(_openings) > 4096:
            _openings.clear()
        is_plain = _PREDICATE.fullmatch(predicate) and predicate not in _KEYWORDS
        text = _openings[predicate] = (predicate if is_plain else quoted(predicate, "`")) + "("
    return text


cdef str _show(part, int context, name_of):
    cdef int strength = TIGHT
    cdef str text
    kind = type(part)
    if kind is Entity:
        text = name_of(part) if name_of else f"#{'' if part.named else '?'}{part.id}"
    elif kind is Variable:
        text = (<Node>part).label
    elif kind is Atom:
        arguments = _joined(", ", (<Node>part).below, QUANTIFIER, name_of)
        text = f"{_opening((<Node>part).label)}{arguments})"
    elif kind is And:
        text = _joined(" & ", (<Node>part).below, COMPARISON, name_of) or "true"
        strength = CONJUNCTION if (<Node>part).below else TIGHT
    elif isinstance(part, Constant):
        text = quoted((<Node>part).label, "'")
    elif kind is Or:
        text = _joined(" | ", part.parts, CONJUNCTION, name_of) or "false"
        strength = DISJUNCTION if part.parts else TIGHT
    elif kind is Implies:
        condition = _show(part.condition, DISJUNCTION, name_of)
        text, strength = f"{condition} -> {_show(part.body, QUANTIFIER, name_of)}", QUANTIFIER
    elif kind is ForAll or kind is Exists or kind is Which:
        keyword = "generally" if kind is ForAll and part.generic else kind.__name__.lower()
        text, strength = f"{keyword} {_bound(part, '.', name_of)}", QUANTIFIER
    elif kind is Compare:
        text, strength = _compared(part, part.operator, name_of), COMPARISON
    elif kind is Not and type(part.body) is Compare and part.body.operator == "=":
        text, strength = _compared(part.body, "!=", name_of), COMPARISON
    elif kind is Not:
        text = "~" + _show(part.body, TIGHT, name_of)
    elif kind is Aggregate:
        text = f"{part.operator}{{{_bound(part, ':', name_of)}}}"
    elif kind is Extreme:
        inside = f"{_bound(part, ':', name_of)}; {_show(part.measure, QUANTIFIER, name_of)}"
        text = f"{part.operator}{{{inside}}}({_show(part.subject, QUANTIFIER, name_of)})"
    elif kind is Arithmetic:
        strength = SUM if part.operator in ("+", "-") else PRODUCT
        left, right = _show(part.left, strength, name_of), _show(part.right, strength + 1, name_of)
        text = f"{left} {part.operator} {right}"
    elif kind is Symbol:
        text = "@" + show_word(part.name)
    elif kind is Witness:
        text = f"${part.id}"
    elif isinstance(part, Quantity):
        number = exact_decimal(part.value) or str(part.value)
        text = f"{number} {quoted(part.unit, chr(34))}" if part.unit else number
    else:
        raise TypeError(f"{part!r} is no formula or term")
    return f"({text})" if strength < context else text


cdef str _joined(str separator, tuple parts, int context, name_of):
    if len(parts) == 2:
        return f"{_show(parts[0], context, name_of)}{separator}{_show(parts[1], context, name_of)}"
    return separator.join([_show(part, context, name_of) for part in parts])


cdef _compared(comparison, operator, name_of):
    return _joined(f" {operator} ", (comparison.left, comparison.right), QUANTIFIER, name_of)


cdef _bound(binder, str mark, name_of):
    variables = _joined(" ", binder.variables, QUANTIFIER, name_of)
    return f"{variables}{mark} {_show(binder.body, QUANTIFIER, name_of)}"
