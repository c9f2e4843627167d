-- The record: rounds, placings, corrections and the ledger. Numbers count from 1 in each community.

CREATE TABLE rounds (
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    number BIGINT NOT NULL,
    game TEXT NOT NULL,
    chat TEXT NOT NULL,
    ended DOUBLE PRECISION NOT NULL,
    voided INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (platform, community, number)
) WITHOUT ROWID;

CREATE TABLE placings (
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    round BIGINT NOT NULL,
    user_id TEXT NOT NULL,
    place INTEGER NOT NULL,  -- 0 for a player without one
    coins BIGINT NOT NULL,
    xp BIGINT NOT NULL,
    practice INTEGER NOT NULL,
    PRIMARY KEY (platform, community, round, user_id)
) WITHOUT ROWID;

CREATE TABLE corrections (
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    number BIGINT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    user_id TEXT NOT NULL,  -- the admin
    action TEXT NOT NULL,  -- void, adjust, bar or unbar
    round BIGINT NOT NULL,  -- 0 unless it is a void
    why TEXT NOT NULL,
    PRIMARY KEY (platform, community, number)
) WITHOUT ROWID;

-- Whom each correction touched, and by how much.
CREATE TABLE corrected (
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    correction BIGINT NOT NULL,
    user_id TEXT NOT NULL,
    coins BIGINT NOT NULL,
    xp BIGINT NOT NULL,
    PRIMARY KEY (platform, community, correction, user_id)
) WITHOUT ROWID;

CREATE TABLE ledger (
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    number BIGINT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    user_id TEXT NOT NULL,
    kind TEXT NOT NULL,  -- reward, void, adjust, purchase or refund
    coins BIGINT NOT NULL,
    xp BIGINT NOT NULL,
    round BIGINT NOT NULL,  -- of a reward or a void, else 0
    correction BIGINT NOT NULL,  -- of a void or an adjustment, else 0
    item TEXT NOT NULL,  -- of a purchase or a refund
    PRIMARY KEY (platform, community, number)
) WITHOUT ROWID;

-- What follows from the record, kept so that it can be read at once. The audit checks it.

-- Balances and win counts. A period's rows go when it closes.
CREATE TABLE scores (
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    user_id TEXT NOT NULL,
    board TEXT NOT NULL,
    score BIGINT NOT NULL,
    reached BIGINT NOT NULL,  -- the round or ledger entry that made it so, which orders ties
    PRIMARY KEY (platform, community, user_id, board)
) WITHOUT ROWID;
CREATE INDEX scores_by_rank ON scores (platform, community, board, score DESC, reached, user_id);

-- How many members have a score above 0 with score / width = band.
CREATE TABLE score_bands (
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    board TEXT NOT NULL,
    width BIGINT NOT NULL,
    band BIGINT NOT NULL,
    members BIGINT NOT NULL,
    PRIMARY KEY (platform, community, board, width, band)
) WITHOUT ROWID;

CREATE TABLE game_wins (
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    user_id TEXT NOT NULL,
    game TEXT NOT NULL,
    wins BIGINT NOT NULL,
    PRIMARY KEY (platform, community, user_id, game)
) WITHOUT ROWID;

CREATE TABLE players (
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    user_id TEXT NOT NULL,
    played BIGINT NOT NULL DEFAULT 0,
    streak BIGINT NOT NULL DEFAULT 0,
    best_streak BIGINT NOT NULL DEFAULT 0,
    title TEXT NOT NULL DEFAULT '',
    solo_day TEXT NOT NULL DEFAULT '',
    solo_wins BIGINT NOT NULL DEFAULT 0,  -- on that day
    PRIMARY KEY (platform, community, user_id)
) WITHOUT ROWID;

CREATE TABLE belongings (
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    user_id TEXT NOT NULL,
    item TEXT NOT NULL,
    price BIGINT NOT NULL,
    PRIMARY KEY (platform, community, user_id, item)
) WITHOUT ROWID;
