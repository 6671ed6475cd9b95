-- What `induce` found. It is all replaced by the next run.

-- One row, once something has been induced.
CREATE TABLE induction (
    run INTEGER PRIMARY KEY AUTOINCREMENT,
    last_sentence INTEGER NOT NULL,  -- the later ones had not been read
    base_rates TEXT NOT NULL  -- JSON: [predicate, arity, probability] for each relation
);

CREATE TABLE induced_formulas (
    run INTEGER NOT NULL REFERENCES induction ON DELETE CASCADE,
    number INTEGER NOT NULL,
    formula TEXT NOT NULL,
    role TEXT NOT NULL,  -- rule (induced), assumed (by some theories), read (a rule), hedged
    counts TEXT,  -- JSON, of a rule: confirmed, exceptions, silent, by_vote and rivals
    PRIMARY KEY (run, number)
) WITHOUT ROWID;

CREATE TABLE induced_samples (
    run INTEGER NOT NULL REFERENCES induction ON DELETE CASCADE,
    chain INTEGER NOT NULL,
    position INTEGER NOT NULL,
    formulas TEXT NOT NULL,  -- JSON: the numbers of the rules and assumed formulas that it holds
    PRIMARY KEY (run, chain, position)
) WITHOUT ROWID;

-- Nothing that was induced from a sentence outlives it.
CREATE TRIGGER sentence_forgotten AFTER DELETE ON sentences WHEN OLD.formula IS NOT NULL
BEGIN
    DELETE FROM induction WHERE last_sentence >= OLD.id;
END;
