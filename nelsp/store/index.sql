-- The index of a large knowledge base. All of it follows from the sentences, and it is made again
-- if it is missing or of another version, so what it holds is no part of the format.

CREATE TABLE index_version (version INTEGER NOT NULL);

CREATE TABLE predicates (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE
);

CREATE TABLE occurrences (
    statement INTEGER NOT NULL,  -- a sentence, or a postulate if it is negative
    predicate INTEGER NOT NULL,
    place INTEGER NOT NULL,
    thing INTEGER NOT NULL,
    PRIMARY KEY (statement, predicate, place, thing)
) WITHOUT ROWID;
CREATE INDEX occurrences_of_thing ON occurrences (thing, predicate, place) WHERE thing != 0;
CREATE INDEX occurrences_of_predicate ON occurrences (predicate, place) WHERE place NOT IN (2, 3);

CREATE TRIGGER sentence_removed AFTER DELETE ON sentences BEGIN
    DELETE FROM occurrences WHERE statement = old.id;
END;
CREATE TRIGGER sentence_withdrawn AFTER UPDATE OF status ON sentences
WHEN new.status NOT IN ('accepted', 'unchecked') BEGIN
    DELETE FROM occurrences WHERE statement = old.id;
END;

CREATE TABLE postulates (
    id INTEGER PRIMARY KEY,
    formula TEXT NOT NULL UNIQUE
);

-- The predicates that a postulate may join to a new one.
CREATE TABLE relatives (
    family TEXT NOT NULL,
    predicate TEXT NOT NULL,
    arity INTEGER NOT NULL,
    PRIMARY KEY (family, predicate, arity)
) WITHOUT ROWID;
