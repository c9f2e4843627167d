-- How much of its allowance of replies a place, a person there, or one answer to them has used.
CREATE TABLE allowances (
    platform TEXT NOT NULL,
    lane TEXT NOT NULL,
    user_id TEXT NOT NULL,  -- empty for the whole place
    digest TEXT NOT NULL,  -- of the answer; empty for all answers
    whole_at DOUBLE PRECISION NOT NULL,  -- when it has grown back in full
    PRIMARY KEY (platform, lane, user_id, digest)
) WITHOUT ROWID;
