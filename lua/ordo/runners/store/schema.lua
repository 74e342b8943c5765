---The store's tables. docs/storage.md describes them; a change here needs a new version.
return {
  VERSION = 2,
  -- "Ordo" in ASCII, which tells the store from other databases.
  APPLICATION_ID = 0x4F72646F,
  ---The tables that have been the same since version 1.
  FIRST_TABLES = [[
    CREATE TABLE suites (name TEXT PRIMARY KEY, tests TEXT NOT NULL, compact_at INTEGER NOT NULL);
    CREATE TABLE runs (
      id TEXT PRIMARY KEY, suite TEXT NOT NULL, started REAL NOT NULL, snapshot TEXT NOT NULL,
      changed TEXT NOT NULL, planned INTEGER NOT NULL, reordered INTEGER NOT NULL,
      first_failure REAL, first_failure_unordered REAL, flaky TEXT NOT NULL,
      tests BLOB NOT NULL, verdicts BLOB NOT NULL, seconds BLOB NOT NULL);
    CREATE TABLE coverage (
      id TEXT PRIMARY KEY, suite TEXT NOT NULL, started REAL NOT NULL, snapshot TEXT NOT NULL,
      tests TEXT NOT NULL, lines BLOB NOT NULL, matrix BLOB NOT NULL);
    CREATE TABLE splits (
      suite TEXT NOT NULL, key TEXT NOT NULL, started REAL NOT NULL, shards BLOB NOT NULL,
      PRIMARY KEY (suite, key));
  ]],
  ---What version 2 added, or replaced.
  SECOND_TABLES = [[
    CREATE TABLE commits (run TEXT PRIMARY KEY, revision TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE snapshots (id TEXT PRIMARY KEY, files BLOB NOT NULL);
    CREATE TABLE snapshot_uses (id TEXT PRIMARY KEY, used REAL NOT NULL) WITHOUT ROWID;
    CREATE TABLE outputs (path TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE dependencies (
      suite TEXT NOT NULL, command TEXT NOT NULL, started REAL NOT NULL, size INTEGER NOT NULL,
      graph BLOB NOT NULL, PRIMARY KEY (suite, command));
    CREATE TABLE traits (
      suite TEXT NOT NULL, trait TEXT NOT NULL, test TEXT NOT NULL,
      PRIMARY KEY (suite, trait, test)) WITHOUT ROWID;
  ]],
}
