-- The parser of this knowledge base: the model that it was made with, and what it was taught since.

CREATE TABLE parser_model (
    record TEXT NOT NULL  -- JSON, as in a model file. With no row, the shipped English model
);

CREATE TABLE lessons (
    id INTEGER PRIMARY KEY,
    source INTEGER REFERENCES sources ON DELETE CASCADE,  -- for what it learned by itself
    sentence TEXT NOT NULL,
    form TEXT NOT NULL,
    weight INTEGER NOT NULL,  -- how many times it counts, or 0 for a correction of just this sentence
    draws TEXT NOT NULL  -- JSON: [path, dish, base probability] for each rule and word
);
CREATE INDEX lessons_of_source ON lessons (source);
