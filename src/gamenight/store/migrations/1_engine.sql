-- Instants are seconds since 1970. Flags are 0 or 1. JSON is text.

CREATE TABLE counters (
    name TEXT PRIMARY KEY,
    value BIGINT NOT NULL
);

CREATE TABLE memory (
    platform TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (platform, key)
) WITHOUT ROWID;

CREATE TABLE seen (
    platform TEXT NOT NULL,
    id TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (platform, id)
) WITHOUT ROWID;
CREATE INDEX seen_by_age ON seen (platform, at);

CREATE TABLE games (
    id BIGINT PRIMARY KEY,
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    chat TEXT NOT NULL,
    kind TEXT NOT NULL,
    version INTEGER NOT NULL,
    seed TEXT NOT NULL,
    draws BIGINT NOT NULL,
    state TEXT NOT NULL
);

CREATE TABLE claims (
    platform TEXT NOT NULL,
    claim TEXT NOT NULL,
    game BIGINT NOT NULL,
    PRIMARY KEY (platform, claim)
) WITHOUT ROWID;
CREATE INDEX claims_by_game ON claims (game);

CREATE TABLE timers (
    platform TEXT NOT NULL,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    due DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (platform, kind, key)
) WITHOUT ROWID;
CREATE INDEX timers_by_due ON timers (platform, due, kind, key);

CREATE TABLE outbox (
    id BIGINT PRIMARY KEY,
    platform TEXT NOT NULL,
    lane TEXT NOT NULL,
    effect TEXT,  -- NULL once it has been carried out
    created DOUBLE PRECISION NOT NULL,
    expires DOUBLE PRECISION,
    community TEXT NOT NULL,
    listener TEXT NOT NULL,
    key TEXT NOT NULL,
    tag TEXT NOT NULL
);
CREATE INDEX outbox_waiting ON outbox (platform, lane, id) WHERE effect IS NOT NULL;

CREATE TABLE cooldowns (
    platform TEXT NOT NULL,
    key TEXT NOT NULL,
    ends DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (platform, key)
) WITHOUT ROWID;

CREATE TABLE chat_settings (
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    settings TEXT NOT NULL,
    PRIMARY KEY (platform, community)
) WITHOUT ROWID;
