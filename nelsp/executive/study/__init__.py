"""The executive: decides what to read in an encyclopedia, and reads it."""

from nelsp.executive.study.loop import study
from nelsp.executive.study.reports import Coverage, StudyReport
from nelsp.executive.study.trail import Visit
from nelsp.executive.study.whole import read_all

__all__ = ["Coverage", "StudyReport", "Visit", "read_all", "study"]
