"""The SQLite reader, against Python's sqlite3."""

import random
import sqlite3
import struct
from base64 import b64encode
from contextlib import closing

import pytest

READ = """async (files, table) => {
  const { openDatabase } = await load("io/sqlite.js");
  const blobOf = (text) => new Blob([Uint8Array.from(atob(text), (char) => char.charCodeAt(0))]);
  const plain = (_, value) => (value instanceof Uint8Array ? [...value] : value);
  return Array.fromAsync(files, async ([file, wal]) => {
    try {
      const database = await openDatabase(blobOf(file), blobOf(wal));
      if (!database.has(table)) return "absent";
      const rows = await Array.fromAsync(database.rows(table));
      return JSON.parse(JSON.stringify(rows, plain));
    } catch (error) {
      return error.reason ?? String(error);
    }
  });
}"""
NUMBERS = [0, 1, -1, 127, -128, 300, -40_000, 2**23, -(2**31), 2**40, -(2**47), 2**52, -(2**52), 0.25, -1e-30]


@pytest.fixture(scope="module")
def read_each(engine):
    """The rows of table `t` in each (database, write-ahead log), or the reason for refusing it."""
    return lambda *files: engine.evaluate(
        READ, [[b64encode(part).decode() for part in pair] for pair in files], "t"
    )


@pytest.fixture
def database(tmp_path):
    with closing(sqlite3.connect(tmp_path / "a.db", isolation_level=None)) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        yield connection


@pytest.fixture
def snapshot(tmp_path):
    paths = [tmp_path / "a.db", tmp_path / "a.db-wal"]
    return lambda: tuple(path.read_bytes() if path.exists() else b"" for path in paths)


def rows_in(database, columns="*"):
    cursor = database.execute(f"SELECT {columns} FROM t NOT INDEXED ORDER BY rowid")
    names = [name for name, *_ in cursor.description]
    return [
        {
            name: list(value) if isinstance(value, bytes) else value
            for name, value in zip(names, row, strict=True)
        }
        for row in cursor
    ]


def change(database, rng, times, page_size):
    def value():
        near_overflow = page_size + rng.randrange(-60, 10)
        length = rng.choice(
            [near_overflow, rng.randrange(4 * page_size)] + [rng.randrange(200)] * (page_size // 256)
        )
        text = "".join(rng.choices('ab"é€😀', k=9)) + "x" * length
        return rng.choice([None, rng.choice(NUMBERS), rng.randbytes(length % 700), text, text])

    for _ in range(times):
        rowid = rng.choice([rng.randrange(-50, 400), rng.randrange(2**45)])
        if rng.random() < 0.1:
            database.execute("DELETE FROM t WHERE id BETWEEN ? AND ?", (rowid, rowid + 15))
        else:
            table = rng.choice(["t", "t", "t", "other"])
            database.execute(f"REPLACE INTO {table} VALUES (?, ?, ?)", (rowid, value(), value()))


def create(database, page_size=512, encoding="UTF-8", journal="WAL", vacuum=0):
    database.executescript(f"""
        PRAGMA page_size = {page_size}; PRAGMA encoding = '{encoding}'; PRAGMA auto_vacuum = {vacuum};
        PRAGMA journal_mode = {journal}; PRAGMA wal_autocheckpoint = 0; PRAGMA cache_size = 2;
        CREATE TABLE other (id INTEGER PRIMARY KEY, a, b); CREATE TABLE t (id INTEGER PRIMARY KEY, a, b);
    """)


@pytest.mark.parametrize("seed", range(15))
def test_rows_are_those_that_sqlite_has_committed(database, snapshot, read_each, seed):
    rng = random.Random(seed)
    page_size = [512, 1024, 4096, 512, 65_536][seed % 5]
    journal = "WAL" if seed % 4 else "DELETE"
    create(database, page_size, ["UTF-8", "UTF-16le", "UTF-16be"][seed % 3], journal, rng.randrange(2))
    for _ in range(4):
        # After a checkpoint, the log is written over from its start, and old frames stay behind the new.
        if rng.random() < 0.5:
            database.execute("PRAGMA wal_checkpoint(RESTART)")
        database.execute("BEGIN")
        change(database, rng, rng.randrange(20, 300), page_size)
        database.execute("COMMIT")
    committed = rows_in(database)
    if journal == "WAL":
        before = snapshot()
        database.execute("BEGIN")
        database.execute(
            "UPDATE t SET a = zeroblob(?) WHERE id IN (SELECT id FROM t LIMIT 9)", (2 * page_size,)
        )
        assert snapshot() != before
    assert committed
    assert read_each(snapshot()) == [committed]


@pytest.mark.parametrize(
    "columns",
    [
        "a, b",
        "`a` text PRIMARY KEY NOT NULL, `b` integer, FOREIGN KEY (`b`) REFERENCES `u`(`id`)",
        '"a ""x"", (" INTEGER, [b, c] DECIMAL(10, 2) CHECK ("b, c" IN (7, (8)))',
        "a integer NOT NULL PRIMARY KEY AUTOINCREMENT, b DEFAULT 'x, PRIMARY KEY)'",
        "a INTEGER, b, CONSTRAINT pk PRIMARY KEY (A DESC)",
        "a INTEGER, b, PRIMARY KEY (a, b)",
        "a INT PRIMARY KEY, b",
        "a INTEGER PRIMARY KEY DESC, b",
        "a, -- it's one, (\n /* two, ) */ 'b' UNIQUE",
        '"primary" INTEGER, "check", UNIQUE ("primary")',
        "größe, twice AS (größe * 2) STORED, b",
    ],
)
def test_columns_are_named_as_the_statement_names_them(database, snapshot, read_each, columns):
    database.executescript(f"CREATE TABLE T ({columns}); INSERT INTO t VALUES (5, 7), (9, 8)")
    assert read_each(snapshot()) == [rows_in(database)]


def test_a_computed_column_shifts_no_other(database, snapshot, read_each):
    database.executescript("CREATE TABLE t (a, twice AS (a * 2), b); INSERT INTO t VALUES (5, 7)")
    assert read_each(snapshot()) == [[{"a": 5, "b": 7}]]


def test_older_rows_get_the_defaults_of_added_columns(database, snapshot, read_each):
    database.executescript("CREATE TABLE t (a, UNIQUE (a)); INSERT INTO t VALUES (1)")
    for number, default in enumerate(
        ["NULL", "0 NOT NULL", "-2.5", "1e-3", "'it''s'", "''", "'7'", "(3)", "true"]
    ):
        database.execute(f"ALTER TABLE t ADD c{number} DEFAULT {default}")
    database.executescript("ALTER TABLE t ADD bare; INSERT INTO t (a, c2) VALUES (2, NULL)")
    assert read_each(snapshot()) == [rows_in(database)]


def test_a_schema_of_many_pages(database, snapshot, read_each):
    database.execute("PRAGMA page_size = 512")
    for number in range(40):
        database.execute(f"CREATE TABLE u{number} ({'long' * 10 * number}_name PRIMARY KEY) WITHOUT ROWID")
    without = snapshot()
    database.executescript("CREATE TABLE t (a); INSERT INTO t VALUES (1)")
    assert read_each(without, snapshot()) == ["absent", [{"a": 1}]]


def test_a_table_without_rowids_is_refused(database, snapshot, read_each):
    database.executescript("CREATE TABLE t (a, b PRIMARY KEY) WITHOUT ROWID; INSERT INTO t VALUES (1, 2)")
    assert read_each(snapshot()) == ["broken"]


def patched(data, at, patch):
    return data[:at] + patch + data[at + len(patch) :]


def test_a_torn_log_ends_at_its_last_whole_commit(database, snapshot, read_each):
    create(database)
    database.execute("INSERT INTO t VALUES (1, 'kept', 0)")
    kept = rows_in(database)
    database.execute("INSERT INTO t VALUES (2, 'torn', 0)")
    file, wal = snapshot()
    last = len(wal) - 512 - 24
    torn = [wal[:-1], patched(wal, last + 200, b"!"), patched(wal, last + 8, b"salt")]
    assert read_each(*[(file, log) for log in [*torn, wal]]) == [kept, kept, kept, rows_in(database)]
    assert read_each((file, patched(wal, 16, b"salt")), (file, wal[:9]), (file, b"x" * 99)) == ["broken"] * 3


def test_each_kind_of_damage_is_refused(database, snapshot, read_each):
    create(database, journal="DELETE")
    database.executemany("INSERT INTO t VALUES (?, ?, 0)", [(number, "x" * 100) for number in range(17)])
    database.execute("INSERT INTO t VALUES (20, ?, 0)", ["y" * 2600])
    file, _ = snapshot()
    root = 2 * 512
    leaf = 512 * (struct.unpack_from(">I", file, root + 8)[0] - 1)
    cell = leaf + struct.unpack_from(">H", file, leaf + 8)[0]
    overflow = file.index(b"y" * 508) // 512 * 512
    damaged = {
        "empty": b"",
        "not a database": b"x" * 2000,
        "cut short": file[:-600],
        "page size": patched(file, 16, b"\x03\x00"),
        "encoding": patched(file, 59, b"\x09"),
        "page type": patched(file, leaf, b"\x07"),
        "cell count": patched(file, leaf + 3, b"\xff\xff"),
        "cell in the header": patched(file, leaf + 8, b"\x00\x00"),
        "cell twice": patched(file, leaf + 10, file[leaf + 8 : leaf + 10]),
        "tree in a cycle": patched(file, root + 8, struct.pack(">I", 3)),
        "page 0": patched(file, root + 8, bytes(4)),
        "page past the end": patched(file, root + 8, b"\xff" * 4),
        "huge row": patched(file, cell, b"\xff" * 6 + b"\x7f"),
        "negative length": patched(file, cell, b"\xff" * 9),
        "overflow in a cycle": patched(file, overflow, struct.pack(">I", overflow // 512 + 1)),
        "overflow cut short": patched(file, overflow, bytes(4)),
        "statement": file.replace(b"a, b)", b"a, b("),
    }
    results = read_each(*[(data, b"") for data in damaged.values()])
    assert dict(zip(damaged, results, strict=True)) == dict.fromkeys(damaged, "broken")


def test_random_damage_gives_rows_or_a_refusal(database, snapshot, read_each):
    rng = random.Random(1)
    create(database, journal="DELETE")
    change(database, rng, 25, 512)
    file, _ = snapshot()
    files = []
    for _ in range(200):
        data = file
        for _ in range(rng.randrange(1, 6)):
            at = rng.randrange(0, len(file), 512) + rng.choice([rng.randrange(16), rng.randrange(508)])
            data = patched(data, at, rng.randbytes(rng.randrange(1, 4)))
        files.append((data, b""))
    outcomes = {result if isinstance(result, str) else "rows" for result in read_each(*files)}
    assert outcomes - {"absent"} == {"rows", "broken"}


def test_pages_come_in_a_few_large_reads_and_other_tables_are_not_decoded(database, snapshot, engine):
    script = """async (text) => {
      const file = new Blob([Uint8Array.from(atob(text), (char) => char.charCodeAt(0))]);
      const seen = { reads: 0, secrets: 0 };
      file.slice = (...range) => (seen.reads++, Blob.prototype.slice.apply(file, range));
      const { decode } = TextDecoder.prototype;
      TextDecoder.prototype.decode = function (...input) {
        const decoded = decode.apply(this, input);
        seen.secrets += decoded.includes("secret");
        return decoded;
      };
      try {
        const database = await (await load("io/sqlite.js")).openDatabase(file);
        return { rows: (await Array.fromAsync(database.rows("t"))).length, ...seen };
      } finally {
        TextDecoder.prototype.decode = decode;
      }
    }"""
    create(database, 4096, journal="OFF")
    for number in range(60):
        database.execute("INSERT INTO t VALUES (?, ?, 0)", (number, "x" * 20_000))
        database.execute("INSERT INTO other VALUES (?, ?, 0)", (number, "secret" * 600))
    file, _ = snapshot()
    assert engine.evaluate(script, b64encode(file).decode()) == {"rows": 60, "reads": 2, "secrets": 0}
