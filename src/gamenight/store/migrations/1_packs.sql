-- Packs belong to the whole database. One is written as a draft, then goes live in one step.
CREATE TABLE packs (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    game TEXT NOT NULL,
    only_for TEXT NOT NULL,  -- a community's id; empty for all of them
    size BIGINT NOT NULL,
    with_media BIGINT NOT NULL,
    with_links BIGINT NOT NULL,
    credit TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    piles TEXT NOT NULL,
    status TEXT NOT NULL  -- draft, live or dropped
);
CREATE UNIQUE INDEX live_packs ON packs (game, only_for, name) WHERE status = 'live';

-- Places count from 0, in an order that keeps each pile and each category together.
CREATE TABLE pack_items (
    pack BIGINT NOT NULL,
    place BIGINT NOT NULL,
    listed BIGINT NOT NULL,  -- its position in the imported file
    question TEXT NOT NULL,
    PRIMARY KEY (pack, place)
) WITHOUT ROWID;

CREATE TABLE pack_categories (
    pack BIGINT NOT NULL,
    category TEXT NOT NULL,  -- in lower case
    hard INTEGER NOT NULL,
    first_place BIGINT NOT NULL,
    size BIGINT NOT NULL,
    PRIMARY KEY (pack, category, hard)
) WITHOUT ROWID;

-- The answers in blocks, sorted by normal form: once as it is, and once read from its end.
CREATE TABLE pack_answers (
    pack BIGINT NOT NULL,
    backwards INTEGER NOT NULL,
    first_form BLOB NOT NULL,  -- as UTF-8, which every database sorts alike
    answers TEXT NOT NULL,
    PRIMARY KEY (pack, backwards, first_form)
) WITHOUT ROWID;

-- The normal forms of the answers that have a picture or clip.
CREATE TABLE pack_subjects (
    pack BIGINT NOT NULL,
    form TEXT NOT NULL,
    PRIMARY KEY (pack, form)
) WITHOUT ROWID;

CREATE TABLE pack_uploads (
    pack BIGINT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (pack, digest)
) WITHOUT ROWID;
CREATE INDEX pack_uploads_by_digest ON pack_uploads (digest);
