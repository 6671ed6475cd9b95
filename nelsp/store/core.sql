-- The format's version is SQLite's user_version.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL  -- JSON
);

CREATE TABLE sources (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,  -- text, logic, background (chosen at creation) or learned (a meaning)
    digest TEXT NOT NULL,  -- of the content, to notice a source that is read again
    title TEXT,  -- what an article is about
    vocabulary TEXT  -- JSON: the declarations of a theory file
);
CREATE INDEX sources_that_declare ON sources (id) WHERE vocabulary IS NOT NULL OR kind = 'background';

CREATE TABLE sentences (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    position INTEGER NOT NULL,
    line INTEGER NOT NULL,
    "column" INTEGER NOT NULL,
    text TEXT NOT NULL,
    -- accepted, unchecked (accepted, but its check ran out), likely (hedged), disputed, skipped
    status TEXT NOT NULL,
    reason TEXT,  -- why it was skipped, or what part of it was passed over
    form TEXT,  -- as parsed or told, with its names and pronouns
    formula TEXT,  -- with entities in their place
    file TEXT  -- the included file that it stands in, if it is not the source itself
);
CREATE INDEX sentences_of_source ON sentences (source);

-- Which entity each name in a sentence was taken to mean. An entity has no row of its own.
CREATE TABLE mentions (
    sentence INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    entity INTEGER NOT NULL,
    named INTEGER NOT NULL,  -- 0 for a description such as "the cat" or "a dog"
    name TEXT NOT NULL,
    style TEXT NOT NULL  -- bare, article, qualified, indefinite, title or namesake
);
CREATE INDEX mentions_of_sentence ON mentions (sentence);
CREATE INDEX mentions_of_entity ON mentions (entity, name, style);

-- The keys under which a name is found: itself, folded, and the same without a word of kind.
CREATE TABLE names (
    key TEXT NOT NULL,
    kind TEXT NOT NULL,  -- the word that the key leaves out, or ''
    entity INTEGER NOT NULL,
    name TEXT NOT NULL,
    named INTEGER NOT NULL,
    PRIMARY KEY (key, kind, entity, name)
) WITHOUT ROWID;
-- The index names_of_entity, for this trigger, is made when something is first removed.
CREATE TRIGGER last_mention_removed AFTER DELETE ON mentions
WHEN NOT EXISTS (SELECT 1 FROM mentions WHERE entity = old.entity AND name = old.name) BEGIN
    DELETE FROM names WHERE entity = old.entity AND name = old.name;
END;

-- A disputed sentence contradicts its others. An accepted one was resolved with their help.
CREATE TABLE links (
    sentence INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    other INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    PRIMARY KEY (sentence, other)
) WITHOUT ROWID;
CREATE INDEX links_to_other ON links (other);
