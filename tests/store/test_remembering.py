from contextlib import closing

from bot.store.files import open_database
from bot.store.records import rows_of

QUERY = "SELECT value FROM meta WHERE key = ?"


def test_a_transaction_reads_once_until_it_writes_to_that_table_and_the_next_reads_afresh(tmp_path):
    with closing(open_database(tmp_path / "a.db")) as db, closing(open_database(tmp_path / "a.db")) as other:
        ran = []
        db.set_trace_callback(ran.append)
        db.execute("BEGIN")
        assert rows_of(db, QUERY, "a") == []
        db.execute("INSERT INTO seen VALUES (1, 0)")
        assert rows_of(db, QUERY, "a") == [] and sum("SELECT" in each for each in ran) == 1
        db.execute("INSERT INTO meta VALUES ('a', 'one')")
        assert rows_of(db, QUERY, "a") == [("one",)]
        db.commit()
        other.execute("UPDATE meta SET value = 'two'")
        db.execute("BEGIN")
        assert rows_of(db, QUERY, "a") == [("two",)]
