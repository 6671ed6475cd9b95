-- What studying keeps so that it can go on where it stopped.

-- The sources that are articles. Which paragraphs have been read shows in their sentences.
CREATE TABLE study_articles (
    source INTEGER PRIMARY KEY REFERENCES sources ON DELETE CASCADE,
    encyclopedia TEXT NOT NULL,  -- its path or address
    title TEXT NOT NULL
);
CREATE INDEX study_articles_by_title ON study_articles (title);

-- The trail: one row for each time that something was read in an article.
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
CREATE INDEX study_visits_of_source ON study_visits (source);

-- The names and concepts that studying has met, each with the visit that first understood it.
CREATE TABLE study_words (
    word TEXT PRIMARY KEY,
    visit INTEGER NOT NULL REFERENCES study_visits ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX study_words_of_visit ON study_words (visit);

-- How many passes each question has had, in a study that is not finished.
CREATE TABLE study_questions (
    encyclopedia TEXT NOT NULL,
    question TEXT NOT NULL,
    passes INTEGER NOT NULL,  -- in stages, of which a pass has two
    gained INTEGER NOT NULL,  -- whether the last pass changed its answer
    PRIMARY KEY (encyclopedia, question)
) WITHOUT ROWID;

-- The queue of a breadth-first reading that is not finished.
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
CREATE INDEX study_queue_in_order ON study_queue (start, done, id);
