-- Plans

-- What is owed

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
CREATE INDEX waiting_by_author ON waiting_locks (author);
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
CREATE INDEX seen_by_age ON seen (at);
CREATE INDEX thieves_by_age ON thieves (touched);
