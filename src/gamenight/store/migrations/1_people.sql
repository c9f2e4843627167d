CREATE TABLE people (
    platform TEXT NOT NULL,
    user_id TEXT NOT NULL,
    opted_out INTEGER NOT NULL DEFAULT 0,
    unreachable INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (platform, user_id)
) WITHOUT ROWID;

CREATE TABLE members (
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    user_id TEXT NOT NULL,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    admin INTEGER NOT NULL,  -- as of their last message
    PRIMARY KEY (platform, community, user_id)
) WITHOUT ROWID;
CREATE INDEX members_by_name ON members (platform, community, folded_name);

CREATE TABLE activity (
    platform TEXT NOT NULL,
    chat TEXT NOT NULL,
    user_id TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (platform, chat, user_id)
) WITHOUT ROWID;

-- Wins and losses in duels and craps, which are apart from the quick games' boards.
CREATE TABLE records (
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    user_id TEXT NOT NULL,
    game TEXT NOT NULL,
    wins BIGINT NOT NULL,
    losses BIGINT NOT NULL,
    PRIMARY KEY (platform, community, user_id, game)
) WITHOUT ROWID;
