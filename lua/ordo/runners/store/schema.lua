---The store's tables. docs/run.md describes them; a change here needs a new version.
return {
  VERSION = 1,
  -- "Ordo" in ASCII, which tells the store from other databases.
  APPLICATION_ID = 0x4F72646F,
  TABLES = [[
    CREATE TABLE suites (name TEXT PRIMARY KEY, tests TEXT NOT NULL, compact_at INTEGER NOT NULL);
    CREATE TABLE runs (
      id TEXT PRIMARY KEY, suite TEXT NOT NULL, started REAL NOT NULL, snapshot TEXT NOT NULL,
      changed TEXT NOT NULL, planned INTEGER NOT NULL, reordered INTEGER NOT NULL,
      first_failure REAL, first_failure_unordered REAL, flaky TEXT NOT NULL,
      tests BLOB NOT NULL, verdicts BLOB NOT NULL, seconds BLOB NOT NULL);
    CREATE TABLE coverage (
      id TEXT PRIMARY KEY, suite TEXT NOT NULL, started REAL NOT NULL, snapshot TEXT NOT NULL,
      tests TEXT NOT NULL, lines BLOB NOT NULL, matrix BLOB NOT NULL);
    CREATE TABLE snapshots (id TEXT PRIMARY KEY, revision TEXT NOT NULL, files BLOB NOT NULL);
    CREATE TABLE pins (suite TEXT NOT NULL, test TEXT NOT NULL, PRIMARY KEY (suite, test));
    CREATE TABLE splits (
      suite TEXT NOT NULL, key TEXT NOT NULL, started REAL NOT NULL, shards BLOB NOT NULL,
      PRIMARY KEY (suite, key));
  ]],
}
