CREATE TABLE rooms (
    platform TEXT NOT NULL,
    chat TEXT NOT NULL,
    community TEXT NOT NULL,
    parent TEXT NOT NULL,  -- empty for a stray room
    name TEXT NOT NULL,
    last_heard DOUBLE PRECISION NOT NULL,
    status TEXT NOT NULL,  -- open, closing or closed
    PRIMARY KEY (platform, chat)
) WITHOUT ROWID;
