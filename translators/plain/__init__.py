"""The plain translation of a logical form to first-order logic: no sets, and flat events."""

from nelsp.translators.plain.translation import Translation, to_first_order
from nelsp.translators.plain.walk import UNREAD

__all__ = ["UNREAD", "Translation", "to_first_order"]
