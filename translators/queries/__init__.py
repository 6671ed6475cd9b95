"""The query languages of trained parsers, Datalog and FunQL, as first-order questions."""
