-- A knowledge base of format version 1, as SQLite dumps it. It must open for ever: never edit it.
PRAGMA application_id = 1313164371;
PRAGMA user_version = 1;
PRAGMA journal_mode = wal;
BEGIN TRANSACTION;
CREATE TABLE index_version (version INTEGER NOT NULL);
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
CREATE TABLE induction (
    run INTEGER PRIMARY KEY AUTOINCREMENT,
    last_sentence INTEGER NOT NULL,  -- the later ones had not been read
    base_rates TEXT NOT NULL  -- JSON: [predicate, arity, probability] for each relation
);
CREATE TABLE lessons (
    id INTEGER PRIMARY KEY,
    source INTEGER REFERENCES sources ON DELETE CASCADE,  -- for what it learned by itself
    sentence TEXT NOT NULL,
    form TEXT NOT NULL,
    weight INTEGER NOT NULL,  -- how many times it counts
    draws TEXT NOT NULL  -- JSON: [path, dish, base probability] for each rule and word
);
CREATE TABLE links (
    sentence INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    other INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    PRIMARY KEY (sentence, other)
) WITHOUT ROWID;
INSERT INTO "links" VALUES(7,5);
INSERT INTO "links" VALUES(7,6);
CREATE TABLE mentions (
    sentence INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    entity INTEGER NOT NULL,
    named INTEGER NOT NULL,  -- 0 for a description such as "the cat" or "a dog"
    name TEXT NOT NULL,
    style TEXT NOT NULL  -- bare, article, qualified, indefinite, title or namesake
);
INSERT INTO "mentions" VALUES(2,1,1,'Łódź','bare');
INSERT INTO "mentions" VALUES(2,2,1,'Poland','bare');
INSERT INTO "mentions" VALUES(3,2,1,'Poland','bare');
INSERT INTO "mentions" VALUES(3,4,1,'Europe','bare');
INSERT INTO "mentions" VALUES(5,5,1,'Rex','bare');
INSERT INTO "mentions" VALUES(7,5,1,'Rex','bare');
CREATE TABLE names (
    key TEXT NOT NULL,
    kind TEXT NOT NULL,  -- the word that the key leaves out, or ''
    entity INTEGER NOT NULL,
    name TEXT NOT NULL,
    named INTEGER NOT NULL,
    PRIMARY KEY (key, kind, entity, name)
) WITHOUT ROWID;
INSERT INTO "names" VALUES('europe','',4,'Europe',1);
INSERT INTO "names" VALUES('poland','',2,'Poland',1);
INSERT INTO "names" VALUES('rex','',5,'Rex',1);
INSERT INTO "names" VALUES('łódź','',1,'Łódź',1);
CREATE TABLE occurrences (
    statement INTEGER NOT NULL,  -- a sentence, or a postulate if it is negative
    predicate INTEGER NOT NULL,
    place INTEGER NOT NULL,
    thing INTEGER NOT NULL,
    PRIMARY KEY (statement, predicate, place, thing)
) WITHOUT ROWID;
CREATE TABLE parser_model (
    record TEXT NOT NULL  -- JSON, as in a model file. With no row, the shipped English model
);
CREATE TABLE postulates (
    id INTEGER PRIMARY KEY,
    formula TEXT NOT NULL UNIQUE
);
CREATE TABLE predicates (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE
);
CREATE TABLE relatives (
    family TEXT NOT NULL,
    predicate TEXT NOT NULL,
    arity INTEGER NOT NULL,
    PRIMARY KEY (family, predicate, arity)
) WITHOUT ROWID;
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
INSERT INTO "sentences" VALUES(1,1,1,1,1,'forall x y z. in(x, y) & in(y, z) -> in(x, z)','accepted',NULL,'forall x y z. in(x, y) & in(y, z) -> in(x, z)','forall x y z. in(x, y) & in(y, z) -> in(x, z)',NULL);
INSERT INTO "sentences" VALUES(2,2,1,1,1,'Łódź is a city in Poland.','accepted',NULL,'b: type(be) arg1("Łódź") arg2(c: type(city) in("Poland"))','city(#1) & in(#1, #2)',NULL);
INSERT INTO "sentences" VALUES(3,2,2,1,27,'Poland is in Europe.','accepted',NULL,'b: type(be) arg1("Poland") arg2(x: in("Europe"))','in(#2, #4)',NULL);
INSERT INTO "sentences" VALUES(4,2,3,1,48,'Of the and.','skipped','the grammar cannot go on at ''the'' (column 4)',NULL,NULL,NULL);
INSERT INTO "sentences" VALUES(5,3,1,1,1,'Rex is a dog.','accepted',NULL,'b: type(be) arg1("Rex") arg2(d: type(dog))','dog(#5)',NULL);
INSERT INTO "sentences" VALUES(6,3,2,1,15,'No dog flies.','accepted',NULL,'-f[d]: type(fly) arg1(d: type(dog))','forall d. dog(d) -> ~fly.arg1(d)',NULL);
INSERT INTO "sentences" VALUES(7,4,1,1,1,'Rex flies.','disputed',NULL,'f: type(fly) arg1("Rex")','fly.arg1(#5)',NULL);
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL  -- JSON
);
INSERT INTO "settings" VALUES('logic','"classical"');
INSERT INTO "settings" VALUES('theories','[]');
INSERT INTO "settings" VALUES('model','null');
CREATE TABLE sources (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,  -- text, logic, background (chosen at creation) or learned (a meaning)
    digest TEXT NOT NULL,  -- of the content, to notice a source that is read again
    title TEXT,  -- what an article is about
    vocabulary TEXT  -- JSON: the declarations of a theory file
);
INSERT INTO "sources" VALUES(1,'rule','logic','ce641a515f9aadaaed125e7604fa3f9432beeb080a98527a1b47385da7495fb9',NULL,NULL);
INSERT INTO "sources" VALUES(2,'notes','text','6b52903d03db23b6e11f544d105c0ef7aa650f8a2373fc0e796182ddd75bd75a',NULL,NULL);
INSERT INTO "sources" VALUES(3,'dogs','text','d394ab2da7756720ca227463c08808400e1f737602bd661e8ae3e2e6a759241e',NULL,NULL);
INSERT INTO "sources" VALUES(4,'rumour','text','4323f4647857c20b498eb4372171bc18a258de511b0e5e5d4e2d34ddc459bc8e',NULL,NULL);
CREATE TABLE study_articles (
    source INTEGER PRIMARY KEY REFERENCES sources ON DELETE CASCADE,
    encyclopedia TEXT NOT NULL,  -- its path or address
    title TEXT NOT NULL
);
CREATE TABLE study_questions (
    encyclopedia TEXT NOT NULL,
    question TEXT NOT NULL,
    passes INTEGER NOT NULL,
    gained INTEGER NOT NULL,  -- whether the last pass changed its answer
    PRIMARY KEY (encyclopedia, question)
) WITHOUT ROWID;
CREATE TABLE study_queue (
    id INTEGER PRIMARY KEY,
    start TEXT NOT NULL,  -- JSON: the encyclopedia, then the titles that it began with
    title TEXT NOT NULL,
    sought TEXT NOT NULL,
    origin TEXT,
    depth INTEGER NOT NULL,
    done INTEGER NOT NULL DEFAULT 0,
    UNIQUE (start, title)
);
CREATE TABLE study_visits (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    purpose TEXT NOT NULL,  -- define, consult, search or browse
    sought TEXT NOT NULL,  -- the words that were looked up
    origin TEXT,  -- the title of the article in which they were met
    question TEXT,
    depth INTEGER NOT NULL,
    sentences INTEGER NOT NULL,
    understood INTEGER NOT NULL,
    answered INTEGER NOT NULL  -- how many questions had an answer by then
);
CREATE TABLE study_words (
    word TEXT PRIMARY KEY,
    visit INTEGER NOT NULL REFERENCES study_visits ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX sources_that_declare ON sources (id) WHERE vocabulary IS NOT NULL OR kind = 'background';
CREATE INDEX sentences_of_source ON sentences (source);
CREATE INDEX mentions_of_sentence ON mentions (sentence);
CREATE INDEX mentions_of_entity ON mentions (entity, name, style);
CREATE INDEX names_of_entity ON names (entity);
CREATE TRIGGER last_mention_removed AFTER DELETE ON mentions
WHEN NOT EXISTS (SELECT 1 FROM mentions WHERE entity = old.entity AND name = old.name) BEGIN
    DELETE FROM names WHERE entity = old.entity AND name = old.name;
END;
CREATE INDEX links_to_other ON links (other);
CREATE INDEX occurrences_of_thing ON occurrences (thing, predicate, place) WHERE thing != 0;
CREATE INDEX occurrences_of_predicate ON occurrences (predicate, place) WHERE place NOT IN (2, 3);
CREATE TRIGGER sentence_removed AFTER DELETE ON sentences BEGIN
    DELETE FROM occurrences WHERE statement = old.id;
END;
CREATE TRIGGER sentence_withdrawn AFTER UPDATE OF status ON sentences
WHEN new.status NOT IN ('accepted', 'unchecked') BEGIN
    DELETE FROM occurrences WHERE statement = old.id;
END;
CREATE INDEX lessons_of_source ON lessons (source);
CREATE TRIGGER sentence_forgotten AFTER DELETE ON sentences WHEN OLD.formula IS NOT NULL
BEGIN
    DELETE FROM induction WHERE last_sentence >= OLD.id;
END;
CREATE INDEX study_articles_by_title ON study_articles (title);
CREATE INDEX study_visits_of_source ON study_visits (source);
CREATE INDEX study_words_of_visit ON study_words (visit);
CREATE INDEX study_queue_in_order ON study_queue (start, done, id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('sources',4);
INSERT INTO "sqlite_sequence" VALUES('sentences',7);
COMMIT;
