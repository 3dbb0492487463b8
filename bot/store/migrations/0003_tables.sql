-- Following a heist, and a GM's words in answer to a request

-- `waits` is 1 once a DM has been sent, until that player taps in the channel again.
CREATE TABLE follows (
    heist INTEGER NOT NULL REFERENCES heists ON DELETE CASCADE,
    user INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    waits INTEGER NOT NULL DEFAULT 0,
    UNIQUE (heist, user)
);
CREATE INDEX follows_by_user ON follows (user, channel);

ALTER TABLE asks ADD COLUMN reply TEXT NOT NULL DEFAULT '';

-- Campaigns

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    place INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    touched REAL NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX campaigns_by_channel ON campaigns (channel);
CREATE INDEX campaigns_by_place ON campaigns (place);
CREATE INDEX campaigns_by_age ON campaigns (touched);

-- Whoever began it or played in it.
CREATE TABLE campaign_crews (
    user INTEGER NOT NULL,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    PRIMARY KEY (user, campaign)
) WITHOUT ROWID;
CREATE INDEX campaign_crews_by_campaign ON campaign_crews (campaign);

-- A campaign's makes are nobody's, and `solo` holds its id.
CREATE TRIGGER campaign_deleted AFTER DELETE ON campaigns BEGIN
    DELETE FROM makes WHERE owner = 0 AND place = old.place AND solo = old.id;
END;

-- A table's time zone and language

-- `channel` is 0 for a server's default. `value` is empty once it is cleared. `user` set it, or is 0.
CREATE TABLE table_settings (
    place INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    user INTEGER NOT NULL,
    touched REAL NOT NULL,
    UNIQUE (place, channel, name)
);
CREATE INDEX table_settings_by_user ON table_settings (user);
CREATE INDEX table_settings_by_age ON table_settings (touched);

-- The language that Discord gave with the interaction, for a retry where the table has chosen none.
ALTER TABLE owed ADD COLUMN locale TEXT NOT NULL DEFAULT '';
