"""Proves a question from the wording of one sentence, by natural logic.

A long sentence is often read only in part, and a question that repeats its words may get another
formula. But the question still follows if its dependency tree is what is left of an asserted clause
after deletions and substitutions that preserve truth (MacCartney and Manning, 2007).
"""
