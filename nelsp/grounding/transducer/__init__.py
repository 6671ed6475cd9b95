"""A semantic parser for any language, trained from sentences and their FunQL (chapter 6)."""

from nelsp.grounding.transducer.evaluation import Score, cross_validate
from nelsp.grounding.transducer.examples import Example, Name, read_examples, read_names
from nelsp.grounding.transducer.model import Parse, Transducer
from nelsp.grounding.transducer.model_file import load_transducer, save_transducer
from nelsp.grounding.transducer.training import train_transducer

__all__ = [
    "Example",
    "Name",
    "Parse",
    "Score",
    "Transducer",
    "cross_validate",
    "load_transducer",
    "read_examples",
    "read_names",
    "save_transducer",
    "train_transducer",
]
