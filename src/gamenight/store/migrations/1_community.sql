-- The open day, week and month. Dates are written 2027-01-04.
CREATE TABLE periods (
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    kind TEXT NOT NULL,
    first_day TEXT NOT NULL,
    until_day TEXT NOT NULL,  -- the day after its last
    first_round BIGINT NOT NULL,
    PRIMARY KEY (platform, community, kind)
) WITHOUT ROWID;

-- The best of the last closed period of each kind.
CREATE TABLE mvps (
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    kind TEXT NOT NULL,
    user_id TEXT NOT NULL,
    role TEXT NOT NULL,  -- that goes with it, if any
    PRIMARY KEY (platform, community, kind, user_id)
) WITHOUT ROWID;

-- The MVP roles that the bot has given, and those that it has failed to give or take.
CREATE TABLE mvp_roles (
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    user_id TEXT NOT NULL,
    role TEXT NOT NULL,
    held INTEGER NOT NULL,
    failures BIGINT NOT NULL,  -- of the change that is still to be made
    PRIMARY KEY (platform, community, user_id, role)
) WITHOUT ROWID;

-- Who is barred, and who wants to be pinged.
CREATE TABLE member_lists (
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    list TEXT NOT NULL,
    user_id TEXT NOT NULL,
    PRIMARY KEY (platform, community, list, user_id)
) WITHOUT ROWID;

CREATE TABLE chat_pace (
    platform TEXT NOT NULL,
    chat TEXT NOT NULL,
    community TEXT NOT NULL,
    last_start DOUBLE PRECISION NOT NULL,
    last_end DOUBLE PRECISION NOT NULL,
    unplayed BIGINT NOT NULL,
    PRIMARY KEY (platform, chat)
) WITHOUT ROWID;

-- The messages that count towards an automatic game, without their text.
CREATE TABLE chatter (
    platform TEXT NOT NULL,
    chat TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    user_id TEXT NOT NULL,
    PRIMARY KEY (platform, chat, at, user_id)
) WITHOUT ROWID;
