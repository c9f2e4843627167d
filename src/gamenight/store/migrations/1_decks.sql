CREATE TABLE decks (
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    game TEXT NOT NULL,
    deck TEXT NOT NULL,
    PRIMARY KEY (platform, community, game)
);
