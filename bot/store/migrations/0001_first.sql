-- A `state` column is JSON, and the truth. The columns beside it are copies to search by.
-- `place` is the server, or outside one the channel. `touched` is Unix time.

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- Interactions already played, so that a repeated one changes nothing.
CREATE TABLE seen (interaction INTEGER PRIMARY KEY, at REAL NOT NULL);

CREATE TABLE locks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    place INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    gm INTEGER NOT NULL,
    heist INTEGER,
    make INTEGER,
    picker INTEGER,
    in_play INTEGER NOT NULL,
    touched REAL NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX locks_by_channel ON locks (channel, in_play);
CREATE INDEX locks_by_place ON locks (place);
CREATE INDEX locks_by_gm ON locks (gm, place);
CREATE INDEX locks_by_heist ON locks (heist) WHERE heist IS NOT NULL;
CREATE INDEX locks_by_make ON locks (make) WHERE make IS NOT NULL;
CREATE INDEX locks_by_picker ON locks (picker) WHERE picker IS NOT NULL;

-- One row a tap. `revision` is the lock's after it; `undo` is NULL once it cannot be taken back.
CREATE TABLE log (
    lock INTEGER NOT NULL REFERENCES locks ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,
    sheet TEXT,
    undone INTEGER NOT NULL DEFAULT 0,
    events TEXT NOT NULL,
    undo TEXT,
    PRIMARY KEY (lock, revision)
);
CREATE INDEX log_by_user ON log (user, lock, revision);

CREATE TABLE thieves (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    place INTEGER NOT NULL,
    user INTEGER NOT NULL,
    touched REAL NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX thieves_by_user ON thieves (user, place);

CREATE TABLE active_thieves (
    channel INTEGER NOT NULL,
    user INTEGER NOT NULL,
    thief INTEGER NOT NULL REFERENCES thieves ON DELETE CASCADE,
    PRIMARY KEY (channel, user)
) WITHOUT ROWID;
CREATE INDEX active_by_thief ON active_thieves (thief);

CREATE TABLE makes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    place INTEGER NOT NULL,
    owner INTEGER NOT NULL,
    solo INTEGER NOT NULL,
    key TEXT NOT NULL,
    touched REAL NOT NULL,
    state TEXT NOT NULL,
    UNIQUE (owner, place, solo, key)
);

-- `candidates` lists the combinations that play in this channel still allows.
CREATE TABLE notes (
    channel INTEGER NOT NULL,
    make INTEGER NOT NULL REFERENCES makes ON DELETE CASCADE,
    candidates TEXT NOT NULL,
    PRIMARY KEY (channel, make)
) WITHOUT ROWID;
CREATE INDEX notes_by_make ON notes (make);

CREATE TABLE heists (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    place INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    gm INTEGER NOT NULL,
    stage TEXT NOT NULL,
    touched REAL NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX heists_by_channel ON heists (channel, stage);
CREATE INDEX heists_by_gm ON heists (gm);
CREATE INDEX heists_by_place ON heists (place);
CREATE UNIQUE INDEX one_heist_a_channel ON heists (channel) WHERE stage = 'running';

-- Locks not yet posted. `author` is the GM whose makes they use; `row` is their place in the file.
CREATE TABLE waiting_locks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    heist INTEGER NOT NULL REFERENCES heists ON DELETE CASCADE,
    author INTEGER NOT NULL,
    row INTEGER NOT NULL,
    spec TEXT NOT NULL
);
CREATE INDEX waiting_by_heist ON waiting_locks (heist);

CREATE TABLE gm_settings (
    gm INTEGER NOT NULL,
    place INTEGER NOT NULL,
    touched REAL NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (gm, place)
) WITHOUT ROWID;

CREATE TABLE co_gms (
    gm INTEGER NOT NULL,
    place INTEGER NOT NULL,
    co_gm INTEGER NOT NULL,
    touched REAL NOT NULL,
    PRIMARY KEY (gm, place, co_gm)
) WITHOUT ROWID;
