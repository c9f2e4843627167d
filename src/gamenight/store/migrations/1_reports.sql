-- The question of a chat's running round, and that of its last finished one.
CREATE TABLE asked (
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    chat TEXT NOT NULL,
    running INTEGER NOT NULL,
    game TEXT NOT NULL,
    item TEXT NOT NULL,
    pack TEXT NOT NULL,
    question TEXT NOT NULL,
    answer TEXT NOT NULL,
    PRIMARY KEY (platform, community, chat, running)
) WITHOUT ROWID;

CREATE TABLE flagged (
    number BIGINT PRIMARY KEY,
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    status TEXT NOT NULL,  -- open, retired (in its community) or retired everywhere
    game TEXT NOT NULL,
    item TEXT NOT NULL,
    pack TEXT NOT NULL,
    question TEXT NOT NULL,
    answer TEXT NOT NULL
);
CREATE UNIQUE INDEX flagged_items ON flagged (item, game, platform, community);
CREATE INDEX flagged_by_community ON flagged (platform, community, status);

CREATE TABLE reports (
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    number BIGINT NOT NULL,
    user_id TEXT NOT NULL,
    why TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (number, user_id)
) WITHOUT ROWID;
