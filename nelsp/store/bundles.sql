-- The index of the facts that were loaded in bulk. A row has all the occurrences, in one load, of
-- one predicate or of eight things with numbers in a row. Each number is packed as 32 bits, the
-- low byte first.

CREATE TABLE bundles (
    id INTEGER PRIMARY KEY,
    first INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,  -- the first of its facts
    predicate INTEGER NOT NULL,  -- or 0, for things
    shelf INTEGER NOT NULL,  -- an eighth of the things' numbers, rounded down
    tally BLOB NOT NULL,  -- of each run of statements: the thing modulo 8, predicate, place, length
    statements BLOB NOT NULL  -- counted from the first
);
CREATE INDEX bundles_of_subject ON bundles (predicate, shelf);
CREATE INDEX bundles_of_load ON bundles (first);
