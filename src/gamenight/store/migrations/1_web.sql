-- In the browser there is no chat service, so its people, rooms and the bot's messages are here.
CREATE TABLE web_seats (
    platform TEXT NOT NULL,
    user_id TEXT NOT NULL,
    name TEXT NOT NULL,
    browser TEXT NOT NULL,  -- the digest of its cookie's token
    created DOUBLE PRECISION NOT NULL,
    last_seen DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (platform, user_id)
) WITHOUT ROWID;

CREATE TABLE web_memberships (
    platform TEXT NOT NULL,
    chat TEXT NOT NULL,
    user_id TEXT NOT NULL,
    room_name TEXT NOT NULL,
    PRIMARY KEY (platform, chat, user_id)
) WITHOUT ROWID;

CREATE TABLE web_posts (
    platform TEXT NOT NULL,
    ref TEXT NOT NULL,
    chat TEXT NOT NULL,
    user_id TEXT NOT NULL,  -- the only one who may see it, or empty
    at DOUBLE PRECISION NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (platform, ref)
);
CREATE INDEX web_posts_by_chat ON web_posts (platform, chat, user_id, at);

CREATE TABLE web_files (
    platform TEXT NOT NULL,
    ref TEXT NOT NULL,
    digest TEXT NOT NULL,
    user_id TEXT NOT NULL,  -- as in its post
    at DOUBLE PRECISION NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (platform, ref, digest)
);
