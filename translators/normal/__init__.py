"""Rewrites a form so that its times, amounts, particles and modal verbs can be reasoned with."""

from collections.abc import Mapping

from nelsp.logic.forms import Form
from nelsp.logic.formulas import Entity
from nelsp.logic.vocabulary import Vocabulary
from nelsp.translators.normal.amounts import with_attributes
from nelsp.translators.normal.conditions import with_conditions
from nelsp.translators.normal.modals import with_modality_on_event
from nelsp.translators.normal.rewriting import Context, events_of, rewritten
from nelsp.translators.normal.states import with_states
from nelsp.translators.normal.times import with_intervals
from nelsp.translators.normal.verbs import with_particle_on_verb, with_unreal_object

_CHANGES = (
    with_modality_on_event,
    with_particle_on_verb,
    with_unreal_object,
    with_conditions,
    with_attributes,
    with_states,
    with_intervals,
)


def normalised(
    form: Form, vocabulary: Vocabulary, names: Mapping[Entity, str], *, asks: bool
) -> Form:
    """`names` has the name of each entity in the form, as some of those are dates."""
    taken = {node.variable for node in form.nodes()}
    for change in _CHANGES:
        context = Context(vocabulary, names, taken, not asks, events_of(form), set())
        form = rewritten(form, change, context, opens_content=change is with_states)
    return form
