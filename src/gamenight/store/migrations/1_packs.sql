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

-- Each answer under its normal form, read from either end, so that its like are found by index.
CREATE TABLE pack_answers (
    pack BIGINT NOT NULL,
    forwards TEXT NOT NULL,
    backwards TEXT NOT NULL,
    answer TEXT NOT NULL,
    has_media INTEGER NOT NULL,
    PRIMARY KEY (pack, forwards)
) WITHOUT ROWID;
CREATE INDEX pack_answers_by_ending ON pack_answers (pack, backwards);

CREATE TABLE pack_uploads (
    pack BIGINT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (pack, digest)
) WITHOUT ROWID;
CREATE INDEX pack_uploads_by_digest ON pack_uploads (digest);
