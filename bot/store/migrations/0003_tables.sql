-- Format 3: following a heist, and a GM's words in answer to a request.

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
