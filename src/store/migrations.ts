/**
 * Step n takes the database from version n to n + 1, and `user_version` holds how many have run.
 * A released step is never edited: a change is a new step, with a stored database in test/store/formats/.
 */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE setups (key INTEGER PRIMARY KEY, body TEXT NOT NULL) STRICT;

  CREATE TABLE documents (key INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, path TEXT NOT NULL, text TEXT NOT NULL) STRICT;

  CREATE TABLE jobs (
    key INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL,
    status TEXT NOT NULL, user TEXT NOT NULL, appPath TEXT NOT NULL, setup INTEGER NOT NULL, revision INTEGER NOT NULL,
    parent INTEGER, parentPart TEXT, createdAt INTEGER NOT NULL, startedAt INTEGER, endedAt INTEGER,
    modifiedAt INTEGER NOT NULL, detail TEXT NOT NULL
  ) STRICT;
  CREATE INDEX jobs_by_name ON jobs (name);
  CREATE INDEX jobs_submitted ON jobs (key) WHERE parent IS NULL;
  CREATE INDEX jobs_scheduling ON jobs (kind, parent) WHERE kind <> 'workflow';

  CREATE TABLE revisions (
    job INTEGER NOT NULL, number INTEGER NOT NULL, uri TEXT NOT NULL, documents TEXT NOT NULL,
    properties TEXT NOT NULL, defaults TEXT NOT NULL, createdAt INTEGER NOT NULL, ending TEXT,
    PRIMARY KEY (job, number)
  ) STRICT;

  CREATE TABLE nodes (
    job INTEGER NOT NULL, run INTEGER NOT NULL, name TEXT NOT NULL, position INTEGER NOT NULL, type TEXT NOT NULL,
    status TEXT NOT NULL, branch TEXT NOT NULL, transition TEXT, attempt INTEGER, child INTEGER,
    retries INTEGER NOT NULL, userRetries INTEGER NOT NULL, retryAt INTEGER, errorCode TEXT, errorMessage TEXT,
    startedAt INTEGER, endedAt INTEGER, detail TEXT NOT NULL,
    PRIMARY KEY (job, run, name)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE attempts (
    key INTEGER PRIMARY KEY, id TEXT NOT NULL, job INTEGER NOT NULL, run INTEGER NOT NULL, node TEXT NOT NULL,
    status TEXT NOT NULL, checkpoint TEXT, startedAt INTEGER NOT NULL, endedAt INTEGER, error TEXT
  ) STRICT;
  CREATE INDEX attempts_by_job ON attempts (job);
  CREATE INDEX attempts_ending ON attempts (key) WHERE status = 'ENDING';

  CREATE TABLE actions (
    job INTEGER NOT NULL, number INTEGER NOT NULL, nominalTime INTEGER NOT NULL, status TEXT NOT NULL,
    revision INTEGER NOT NULL, run INTEGER NOT NULL, workflow INTEGER, errorCode TEXT, errorMessage TEXT,
    createdAt INTEGER NOT NULL, waitingSince INTEGER NOT NULL, checkedAt INTEGER, modifiedAt INTEGER NOT NULL,
    detail TEXT NOT NULL, earlierRuns TEXT NOT NULL,
    PRIMARY KEY (job, number)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX actions_by_status ON actions (job, status, number);

  -- Counts by status, so that neither a limit nor a summary ever scans a coordinator's past.
  CREATE TABLE tallies (
    job INTEGER NOT NULL, status TEXT NOT NULL, count INTEGER NOT NULL, PRIMARY KEY (job, status)
  ) STRICT, WITHOUT ROWID;
  CREATE TRIGGER tally_insert AFTER INSERT ON actions BEGIN
    INSERT INTO tallies VALUES (new.job, new.status, 1) ON CONFLICT DO UPDATE SET count = count + 1;
  END;
  CREATE TRIGGER tally_delete AFTER DELETE ON actions BEGIN
    UPDATE tallies SET count = count - 1 WHERE job = old.job AND status = old.status;
  END;
  CREATE TRIGGER tally_update AFTER UPDATE OF status ON actions BEGIN
    UPDATE tallies SET count = count - 1 WHERE job = old.job AND status = old.status;
    INSERT INTO tallies VALUES (new.job, new.status, 1) ON CONFLICT DO UPDATE SET count = count + 1;
  END;

  CREATE TABLE outputs (
    job INTEGER NOT NULL, number INTEGER NOT NULL, place TEXT NOT NULL, PRIMARY KEY (job, number, place)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX outputs_by_place ON outputs (place);

  CREATE TABLE holds (
    job INTEGER NOT NULL, number INTEGER NOT NULL, place TEXT NOT NULL, request TEXT NOT NULL, status TEXT NOT NULL,
    cleanup TEXT, PRIMARY KEY (job, number, place)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX holds_by_place ON holds (place);

  CREATE TABLE agenda (
    job INTEGER NOT NULL, kind TEXT NOT NULL, part TEXT NOT NULL, dueAt INTEGER, PRIMARY KEY (job, kind, part)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX agenda_by_time ON agenda (dueAt) WHERE dueAt IS NOT NULL;

  CREATE TABLE log (
    key INTEGER PRIMARY KEY, job INTEGER NOT NULL, part TEXT NOT NULL, time INTEGER NOT NULL, message TEXT NOT NULL
  ) STRICT;
  CREATE INDEX log_by_job ON log (job);
  `,
];
