"""The executive: decides what to read in an encyclopedia, and reads it."""

from nelsp.executive.study.loop import study
from nelsp.executive.study.reports import StudyReport, Visit

__all__ = ["StudyReport", "Visit", "study"]
