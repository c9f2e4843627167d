CREATE TABLE rooms (
    platform TEXT NOT NULL,
    chat TEXT NOT NULL,
    community TEXT NOT NULL,
    parent TEXT NOT NULL,  -- empty for a stray room
    name TEXT NOT NULL,
    last_heard DOUBLE PRECISION NOT NULL,
    status TEXT NOT NULL,  -- open, closing or closed
    number BIGINT NOT NULL DEFAULT 0,  -- its table's, or 0 for a stray room
    spare_admins INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,  -- attempts to close it
    PRIMARY KEY (platform, chat)
) WITHOUT ROWID;
CREATE INDEX rooms_by_community ON rooms (platform, community, status);

-- Who is in a room or invited to it, and so has to be removed when it closes.
CREATE TABLE room_members (
    platform TEXT NOT NULL,
    chat TEXT NOT NULL,
    user_id TEXT NOT NULL,
    community TEXT NOT NULL,
    PRIMARY KEY (platform, chat, user_id)
) WITHOUT ROWID;
