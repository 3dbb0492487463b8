-- Plans

-- A heist's plan, kept whole. `id` counts within its heist, and lasts through edits. `lock` is set once it is posted.
CREATE TABLE plan_rows (
    heist INTEGER NOT NULL REFERENCES heists ON DELETE CASCADE,
    id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    author INTEGER NOT NULL,
    lock INTEGER REFERENCES locks ON DELETE CASCADE,
    state TEXT NOT NULL,
    PRIMARY KEY (heist, id)
);
CREATE INDEX plan_rows_by_author ON plan_rows (author);
CREATE INDEX plan_rows_by_lock ON plan_rows (lock) WHERE lock IS NOT NULL;

-- Format 1 deleted a row when it posted it, so those come back from their locks.
INSERT INTO plan_rows
SELECT heist, position, position, author, lock,
    json_object('number', number, 'spec', json(spec), 'id', position, 'author', author, 'lock', lock)
FROM (
    SELECT *, row_number() OVER (PARTITION BY heist ORDER BY lock IS NULL, id) AS position
    FROM (
        SELECT heist, id, id AS lock, 0 AS number, json_extract(state, '$.spec') AS spec,
            CASE WHEN make IS NULL THEN gm ELSE coalesce(json_extract(state, '$.make_owner'), 0) END AS author
        FROM locks WHERE heist IN (SELECT id FROM heists)
        UNION ALL
        SELECT heist, id, NULL, row, spec, author FROM waiting_locks
    )
);
DROP TABLE waiting_locks;

ALTER TABLE heists ADD COLUMN waiting INTEGER NOT NULL DEFAULT 0;
UPDATE heists SET waiting = json_extract(state, '$.waiting');
CREATE INDEX waiting_by_gm ON heists (gm, waiting) WHERE waiting > 0;
CREATE INDEX waiting_by_place ON heists (place, waiting) WHERE waiting > 0;
CREATE INDEX past_heists ON heists (channel, touched) WHERE stage NOT IN ('draft', 'running');

-- So that a run is worked out without reading its locks.
ALTER TABLE locks ADD COLUMN ending TEXT;
ALTER TABLE locks ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
UPDATE locks
SET ending = json_extract(state, '$.game.public.ending'), removed = coalesce(json_extract(state, '$.removed'), 0)
WHERE NOT in_play;
DROP INDEX locks_by_heist;
CREATE INDEX locks_by_heist ON locks (heist, id, ending, removed) WHERE heist IS NOT NULL;

-- Format 1 didn't note whether a heist was begun empty. With no sign of a plan it is taken to be, and stays its GM's to end.
UPDATE heists SET state = json_set(state, '$.begun_empty', json('true'))
WHERE stage != 'draft' AND NOT waiting AND NOT json_extract(state, '$.solo') AND json_extract(state, '$.sample') = '';

-- Any other that a GM had begun gets the goal that Begin now gives.
UPDATE plan_rows SET state = json_set(state, '$.goal', json('true'))
WHERE heist IN (
    SELECT id FROM heists
    WHERE stage != 'draft' AND NOT json_extract(state, '$.solo') AND json_extract(state, '$.begun_empty') IS NULL
)
    AND position = (SELECT max(position) FROM plan_rows AS others WHERE others.heist = plan_rows.heist);

-- A player's copy of a heist's given thief.
ALTER TABLE thieves ADD COLUMN heist INTEGER REFERENCES heists ON DELETE CASCADE;
CREATE UNIQUE INDEX thieves_by_heist ON thieves (heist, user) WHERE heist IS NOT NULL;

-- A player's request to the GM. `state` is waiting, undone, or the GM's answer.
CREATE TABLE asks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lock INTEGER NOT NULL REFERENCES locks ON DELETE CASCADE,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    state TEXT NOT NULL,
    message INTEGER
);
CREATE INDEX asks_by_lock ON asks (lock, state);
CREATE INDEX asks_by_user ON asks (user);

-- What is owed

-- Saved with the move that it follows from, and deleted once delivered.
-- `due` is when the bot may next try it unasked; NULL if it must wait for a tap or command in its channel.
CREATE TABLE owed (
    id INTEGER PRIMARY KEY,
    interaction INTEGER NOT NULL,
    place INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    nonce TEXT NOT NULL,
    made REAL NOT NULL,
    due REAL,
    tries INTEGER NOT NULL DEFAULT 0,
    answer_to INTEGER,
    state TEXT NOT NULL
);
CREATE INDEX owed_by_channel ON owed (channel);

-- Totals

-- What each player has done on each lock, so that a recap reads no log. `joined` is the revision of their first tap.
CREATE TABLE tallies (
    lock INTEGER NOT NULL REFERENCES locks ON DELETE CASCADE,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,
    joined INTEGER NOT NULL,
    counts TEXT NOT NULL,
    PRIMARY KEY (lock, user)
) WITHOUT ROWID;

-- With min(), SQLite takes `name` from the row that has the least revision.
INSERT INTO tallies
SELECT lock, user, name, min(revision), json_object(
    'errors', sum(
        occurrences(events, '"result":"stiff"') + occurrences(events, '"result":"forgiven"')
        + occurrences(events, '"result":"jam"')
    ),
    'traps_disarmed', sum(occurrences(events, '"steps_left":0')),
    'traps_sprung', sum(occurrences(events, '"type":"Sprang"')),
    'picks_lost', sum(occurrences(events, '"snapped":true')),
    'damage', sum(CASE WHEN instr(events, '"type":"Harmed"') THEN (
        SELECT coalesce(sum(die.value), 0) FROM json_each(events) AS event, json_each(event.value, '$.rolls') AS die
        WHERE json_extract(event.value, '$.type') = 'Harmed'
    ) ELSE 0 END),
    'taps', count(*)
)
FROM log WHERE NOT undone AND events NOT LIKE '[{"type":"Ruled"%' GROUP BY lock, user;

-- Each Unjam takes back the last slip before it.
CREATE TEMP TABLE unjams AS
SELECT lock, (
    SELECT user FROM log AS slip WHERE slip.lock = log.lock AND slip.revision < log.revision AND NOT slip.undone
    AND instr(events, '"result":"stiff"') + instr(events, '"result":"forgiven"') + instr(events, '"result":"jam"')
    ORDER BY slip.revision DESC LIMIT 1
) AS user
FROM log WHERE NOT undone AND instr(events, '"what":"unjam"');
CREATE INDEX unjams_by_player ON unjams (lock, user);
UPDATE tallies SET counts = json_set(counts, '$.errors', json_extract(counts, '$.errors') - (
    SELECT count(*) FROM unjams WHERE unjams.lock = tallies.lock AND unjams.user = tallies.user
)) WHERE (lock, user) IN (SELECT lock, user FROM unjams);
DROP TABLE unjams;

CREATE INDEX log_endings ON log (lock, revision) WHERE undone = 0 AND instr(events, '"type":"Ended"');

-- How many locks each place has, for its limit.
CREATE TABLE lock_counts (place INTEGER PRIMARY KEY, locks INTEGER NOT NULL);
INSERT INTO lock_counts SELECT place, count(*) FROM locks GROUP BY place;
CREATE TRIGGER lock_added AFTER INSERT ON locks BEGIN
    INSERT INTO lock_counts VALUES (new.place, 1) ON CONFLICT (place) DO UPDATE SET locks = locks + 1;
END;
CREATE TRIGGER lock_deleted AFTER DELETE ON locks BEGIN
    UPDATE lock_counts SET locks = locks - 1 WHERE place = old.place;
    DELETE FROM lock_counts WHERE place = old.place AND locks = 0;
END;

-- The name as autocomplete matches it.
ALTER TABLE makes ADD COLUMN folded TEXT NOT NULL DEFAULT '';
UPDATE makes SET folded = fold(json_extract(state, '$.name'));

-- Deletions that are promised and not yet done.
CREATE TABLE chores (id INTEGER PRIMARY KEY AUTOINCREMENT, state TEXT NOT NULL);

-- So that deleting by user, by place or by age looks only at what it will delete.
CREATE INDEX locks_by_make_owner ON locks (json_extract(state, '$.make_owner')) WHERE make IS NOT NULL;
CREATE INDEX co_gms_by_co_gm ON co_gms (co_gm);
CREATE INDEX co_gms_by_place ON co_gms (place);
CREATE INDEX gm_settings_by_place ON gm_settings (place);
CREATE INDEX makes_by_place ON makes (place);
CREATE INDEX thieves_by_place ON thieves (place);
CREATE INDEX co_gms_by_age ON co_gms (touched);
CREATE INDEX gm_settings_by_age ON gm_settings (touched);
CREATE INDEX heists_by_age ON heists (touched);
CREATE INDEX locks_by_age ON locks (touched);
CREATE INDEX makes_by_age ON makes (touched);
CREATE INDEX thieves_by_age ON thieves (touched);

-- Noise changed by hand

CREATE TABLE noise_changes (
    heist INTEGER NOT NULL REFERENCES heists ON DELETE CASCADE,
    lock INTEGER,
    noise INTEGER NOT NULL,
    change INTEGER NOT NULL,
    reason TEXT NOT NULL
);
CREATE INDEX noise_changes_by_heist ON noise_changes (heist);

-- Names

-- `own` is the person's name on Discord; `called` is the one that they play under in that channel.
CREATE TABLE names (
    user INTEGER NOT NULL,
    place INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    own TEXT NOT NULL,
    called TEXT COLLATE NOCASE,
    touched REAL NOT NULL,
    PRIMARY KEY (user, place, channel)
) WITHOUT ROWID;
CREATE INDEX names_by_channel ON names (channel, called);
CREATE INDEX names_by_place ON names (place);
CREATE INDEX names_by_age ON names (touched);

-- Whoever holds a lock has tapped it, so its log has their name.
INSERT OR IGNORE INTO names
SELECT log.user, place, channel, log.name, log.name, touched FROM locks JOIN log ON log.lock = locks.id
WHERE log.user = json_extract(state, '$.holder') AND log.sheet IS NOT NULL ORDER BY log.rowid DESC;

-- The editor and the library

-- `key` is the name as it is matched; `size` counts its rows; `source` is the heist last saved as it or started from it.
CREATE TABLE saved_heists (
    id INTEGER PRIMARY KEY,
    gm INTEGER NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    size INTEGER NOT NULL,
    source INTEGER NOT NULL,
    touched REAL NOT NULL,
    state TEXT NOT NULL,
    UNIQUE (gm, key)
);
CREATE INDEX saved_heists_by_age ON saved_heists (touched);

CREATE TABLE refused_forms (
    id INTEGER PRIMARY KEY,
    user INTEGER NOT NULL,
    heist INTEGER NOT NULL REFERENCES heists ON DELETE CASCADE,
    touched REAL NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX refused_forms_by_user ON refused_forms (user);
CREATE INDEX refused_forms_by_heist ON refused_forms (heist);
CREATE INDEX refused_forms_by_age ON refused_forms (touched);

-- The daily heist

-- `day` counts from 1970, in UTC.
CREATE TABLE daily_heists (day INTEGER PRIMARY KEY, state TEXT NOT NULL);

-- A channel's first run of a day. `state` is NULL once all its crew have deleted their data.
CREATE TABLE daily_runs (
    channel INTEGER NOT NULL,
    day INTEGER NOT NULL,
    place INTEGER NOT NULL,
    touched REAL NOT NULL,
    state TEXT,
    PRIMARY KEY (channel, day)
);
CREATE INDEX daily_runs_by_place ON daily_runs (place, day);
CREATE INDEX daily_runs_by_age ON daily_runs (touched);
CREATE INDEX erased_daily_runs ON daily_runs (day) WHERE state IS NULL;

-- Whoever began it or played in it.
CREATE TABLE daily_crews (
    user INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    day INTEGER NOT NULL,
    PRIMARY KEY (user, channel, day),
    FOREIGN KEY (channel, day) REFERENCES daily_runs ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX daily_crews_by_run ON daily_crews (channel, day);

-- Editing a lock

-- The form that a GM has open on a lock: what it showed, and what was typed if that was refused.
CREATE TABLE lock_forms (
    lock INTEGER NOT NULL REFERENCES locks ON DELETE CASCADE,
    user INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (lock, user)
);
CREATE INDEX lock_forms_by_user ON lock_forms (user);

-- Spellings of a make

-- From here on, `solo` holds the id of a solo heist that has makes of its own, so that UNIQUE keeps each run's apart.
-- `loose` is not unique: makes that were stored apart stay apart, by `key`.
ALTER TABLE makes ADD COLUMN loose TEXT NOT NULL DEFAULT '';
UPDATE makes SET loose = loose_key(key);
CREATE INDEX makes_by_spelling ON makes (owner, place, solo, loose);
