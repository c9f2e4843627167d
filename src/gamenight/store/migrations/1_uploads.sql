CREATE TABLE uploads (
    digest TEXT PRIMARY KEY,
    data BLOB NOT NULL
);
