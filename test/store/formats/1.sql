BEGIN TRANSACTION;
CREATE TABLE actions (
    job INTEGER NOT NULL, number INTEGER NOT NULL, nominalTime INTEGER NOT NULL, status TEXT NOT NULL,
    revision INTEGER NOT NULL, run INTEGER NOT NULL, workflow INTEGER, errorCode TEXT, errorMessage TEXT,
    createdAt INTEGER NOT NULL, waitingSince INTEGER NOT NULL, checkedAt INTEGER, modifiedAt INTEGER NOT NULL,
    detail TEXT NOT NULL, earlierRuns TEXT NOT NULL,
    PRIMARY KEY (job, number)
  ) STRICT, WITHOUT ROWID;
INSERT INTO "actions" VALUES(2,1,1772323200000,'SUCCEEDED',0,0,3,NULL,NULL,1798905859287,1798905859287,1798905859293,1798905859299,'{}','[]');
INSERT INTO "actions" VALUES(2,2,1772409600000,'WAITING',0,1,NULL,NULL,NULL,1798905859287,1798905862268,1798905862275,1798905862268,'{"rerun":{"request":"b1b26a9e-e44a-4379-97bd-84b3b23e8db5"},"missing":["hdfs://nn/data/feed/2026-03-02/_SUCCESS"],"absent":[{"flag":"hdfs://nn/data/feed/2026-03-02/_SUCCESS","uri":"hdfs://nn/data/feed/2026-03-02"}]}','[{"status":"SUCCEEDED","revision":0,"workflow":4,"errorCode":null,"errorMessage":null,"modifiedAt":1798905859303}]');
INSERT INTO "actions" VALUES(2,3,1772496000000,'WAITING',0,0,NULL,NULL,NULL,1798905859287,1798905859287,1798905859345,1798905859287,'{"missing":["hdfs://nn/data/feed/2026-03-03/_SUCCESS"],"absent":[{"flag":"hdfs://nn/data/feed/2026-03-03/_SUCCESS","uri":"hdfs://nn/data/feed/2026-03-03"}]}','[]');
CREATE TABLE agenda (
    job INTEGER NOT NULL, kind TEXT NOT NULL, part TEXT NOT NULL, dueAt INTEGER, PRIMARY KEY (job, kind, part)
  ) STRICT, WITHOUT ROWID;
INSERT INTO "agenda" VALUES(2,'action','2',NULL);
INSERT INTO "agenda" VALUES(2,'action','3',NULL);
CREATE TABLE attempts (
    key INTEGER PRIMARY KEY, id TEXT NOT NULL, job INTEGER NOT NULL, run INTEGER NOT NULL, node TEXT NOT NULL,
    status TEXT NOT NULL, checkpoint TEXT, startedAt INTEGER NOT NULL, endedAt INTEGER, error TEXT
  ) STRICT;
INSERT INTO "attempts" VALUES(1,'0000003-270102160419296-oozie-etl-W.make.0.0',3,0,'make','ENDED',NULL,1798905859296,1798905859299,NULL);
INSERT INTO "attempts" VALUES(2,'0000004-270102160419301-oozie-etl-W.make.0.0',4,0,'make','ENDED',NULL,1798905859301,1798905859303,NULL);
CREATE TABLE documents (key INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, path TEXT NOT NULL, text TEXT NOT NULL) STRICT;
INSERT INTO "documents" VALUES(1,'HxU4R/qqUEN4lnYYpQr5FhCv4zp8YzbAp3BVJVGeJCI=','/FOLDER/app/bundle.xml','<bundle-app xmlns="uri:oozie:bundle:0.2" name="all"><coordinator name="a"><app-path>a.xml</app-path></coordinator></bundle-app>');
INSERT INTO "documents" VALUES(2,'gizYZWesYVq6/suK9Wf7Nq89Ekw12dJIMIR+tZhday0=','/FOLDER/app/a.xml','<coordinator-app xmlns="uri:oozie:coordinator:0.5" name="daily" frequency="${coord:days(1)}" start="2026-03-01T00:00Z" end="2026-03-04T00:00Z" timezone="UTC">
    <controls><timeout>-1</timeout></controls>
    <datasets><dataset name="feed" frequency="${coord:days(1)}" initial-instance="2025-01-01T00:00Z" timezone="UTC">
    <uri-template>hdfs://nn/data/feed/${YEAR}-${MONTH}-${DAY}</uri-template></dataset><dataset name="made" frequency="${coord:days(1)}" initial-instance="2025-01-01T00:00Z" timezone="UTC">
    <uri-template>hdfs://nn/data/made/${YEAR}-${MONTH}-${DAY}</uri-template></dataset></datasets>
    <input-events><data-in name="feed" dataset="feed"><instance>${coord:current(0)}</instance></data-in></input-events><output-events><data-out name="out_made" dataset="made"><instance>${coord:current(0)}</instance></data-out></output-events>
    <action><workflow><app-path>workflow.xml</app-path><configuration><property><name>day</name><value>${coord:formatTime(coord:nominalTime(), ''MM-dd'')}</value></property><property><name>in_feed</name><value>${coord:dataIn(''feed'')}</value></property><property><name>out_made</name><value>${coord:dataOut(''out_made'')}</value></property></configuration></workflow></action></coordinator-app>');
INSERT INTO "documents" VALUES(3,'qmeTgfTTjxJGliBolkPGVh8d3kpf5dK/Vkvm5jFyuHc=','/FOLDER/app/workflow.xml','<workflow-app xmlns="uri:oozie:workflow:1.0" name="flow"><start to="make"/><action name="make"><fs><mkdir path="${out_made}"/></fs><ok to="end"/><error to="fail"/></action>
    <kill name="fail"><message>failed at ${wf:lastErrorNode()}</message></kill><end name="end"/></workflow-app>
');
CREATE TABLE holds (
    job INTEGER NOT NULL, number INTEGER NOT NULL, place TEXT NOT NULL, request TEXT NOT NULL, status TEXT NOT NULL,
    cleanup TEXT, PRIMARY KEY (job, number, place)
  ) STRICT, WITHOUT ROWID;
INSERT INTO "holds" VALUES(2,2,'file:///FOLDER/local/data/made/2026-03-02','b1b26a9e-e44a-4379-97bd-84b3b23e8db5','HELD','["hdfs://nn/data/made/2026-03-02/_SUCCESS","hdfs://nn/data/made/2026-03-02"]');
CREATE TABLE jobs (
    key INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL,
    status TEXT NOT NULL, user TEXT NOT NULL, appPath TEXT NOT NULL, setup INTEGER NOT NULL, revision INTEGER NOT NULL,
    parent INTEGER, parentPart TEXT, createdAt INTEGER NOT NULL, startedAt INTEGER, endedAt INTEGER,
    modifiedAt INTEGER NOT NULL, detail TEXT NOT NULL
  ) STRICT;
INSERT INTO "jobs" VALUES(1,'0000001-270102160419278-oozie-etl-B','bundle','all','RUNNING','etl','file:///FOLDER/app/bundle.xml',1,0,NULL,NULL,1798905859278,1798905859287,NULL,1798905859287,'{}');
INSERT INTO "jobs" VALUES(2,'0000002-270102160419278-oozie-etl-C','coordinator','a','RUNNING','etl','a.xml',1,0,1,'a',1798905859278,1798905859287,NULL,1798905859287,'{"critical":false,"held":false,"timeout":-1,"concurrency":1,"execution":"FIFO","throttle":12,"outputPatterns":["file\\:///FOLDER/local/data/made/\\d+\\-\\d+\\-\\d+"],"start":1772323200000,"end":1772582400000,"frequency":{"text":"1","unit":"DAY"},"timeZone":"UTC","next":{"number":4,"nominalTime":1772582400000},"total":3}');
INSERT INTO "jobs" VALUES(3,'0000003-270102160419296-oozie-etl-W','workflow','flow','SUCCEEDED','etl','workflow.xml',1,0,2,'1',1798905859296,1798905859296,1798905859299,1798905859299,'{"reached":3}');
INSERT INTO "jobs" VALUES(4,'0000004-270102160419301-oozie-etl-W','workflow','flow','SUCCEEDED','etl','workflow.xml',1,0,2,'2',1798905859301,1798905859301,1798905859303,1798905859303,'{"reached":3}');
CREATE TABLE log (
    key INTEGER PRIMARY KEY, job INTEGER NOT NULL, part TEXT NOT NULL, time INTEGER NOT NULL, message TEXT NOT NULL
  ) STRICT;
INSERT INTO "log" VALUES(1,1,'',1798905859287,'RUNNING');
INSERT INTO "log" VALUES(2,2,'',1798905859287,'RUNNING');
INSERT INTO "log" VALUES(3,2,'1',1798905859293,'READY');
INSERT INTO "log" VALUES(4,2,'2',1798905859293,'READY');
INSERT INTO "log" VALUES(5,2,'3',1798905859293,'WAITING for hdfs://nn/data/feed/2026-03-03/_SUCCESS');
INSERT INTO "log" VALUES(6,3,'',1798905859296,'RUNNING');
INSERT INTO "log" VALUES(7,2,'1',1798905859296,'RUNNING 0000003-270102160419296-oozie-etl-W');
INSERT INTO "log" VALUES(8,3,'make',1798905859296,'RUNNING fs');
INSERT INTO "log" VALUES(9,3,'make',1798905859299,'OK -> end');
INSERT INTO "log" VALUES(10,3,'',1798905859299,'SUCCEEDED');
INSERT INTO "log" VALUES(11,2,'1',1798905859299,'SUCCEEDED');
INSERT INTO "log" VALUES(12,4,'',1798905859301,'RUNNING');
INSERT INTO "log" VALUES(13,2,'2',1798905859301,'RUNNING 0000004-270102160419301-oozie-etl-W');
INSERT INTO "log" VALUES(14,4,'make',1798905859301,'RUNNING fs');
INSERT INTO "log" VALUES(15,4,'make',1798905859303,'OK -> end');
INSERT INTO "log" VALUES(16,4,'',1798905859303,'SUCCEEDED');
INSERT INTO "log" VALUES(17,2,'2',1798905859303,'SUCCEEDED');
INSERT INTO "log" VALUES(18,2,'2',1798905862268,'WAITING: rerun');
INSERT INTO "log" VALUES(19,2,'2',1798905862275,'WAITING for hdfs://nn/data/feed/2026-03-02/_SUCCESS');
CREATE TABLE nodes (
    job INTEGER NOT NULL, run INTEGER NOT NULL, name TEXT NOT NULL, position INTEGER NOT NULL, type TEXT NOT NULL,
    status TEXT NOT NULL, branch TEXT NOT NULL, transition TEXT, attempt INTEGER, child INTEGER,
    retries INTEGER NOT NULL, userRetries INTEGER NOT NULL, retryAt INTEGER, errorCode TEXT, errorMessage TEXT,
    startedAt INTEGER, endedAt INTEGER, detail TEXT NOT NULL,
    PRIMARY KEY (job, run, name)
  ) STRICT, WITHOUT ROWID;
INSERT INTO "nodes" VALUES(3,0,':start:',1,':START:','OK','','make',NULL,NULL,0,0,NULL,NULL,NULL,1798905859296,1798905859296,'{}');
INSERT INTO "nodes" VALUES(3,0,'end',3,':END:','OK','',NULL,NULL,NULL,0,0,NULL,NULL,NULL,1798905859299,1798905859299,'{}');
INSERT INTO "nodes" VALUES(3,0,'make',2,'fs','OK','','end',1,NULL,0,0,NULL,NULL,NULL,1798905859296,1798905859299,'{"action":{"name":"fs","attributes":{},"text":"","children":[{"name":"mkdir","attributes":{"path":"hdfs://nn/data/made/2026-03-01"},"written":{"path":"${out_made}"},"text":"","children":[]}]},"userRetryMax":0,"userRetryInterval":10,"externalId":"-","externalStatus":"OK"}');
INSERT INTO "nodes" VALUES(4,0,':start:',1,':START:','OK','','make',NULL,NULL,0,0,NULL,NULL,NULL,1798905859301,1798905859301,'{}');
INSERT INTO "nodes" VALUES(4,0,'end',3,':END:','OK','',NULL,NULL,NULL,0,0,NULL,NULL,NULL,1798905859303,1798905859303,'{}');
INSERT INTO "nodes" VALUES(4,0,'make',2,'fs','OK','','end',2,NULL,0,0,NULL,NULL,NULL,1798905859301,1798905859303,'{"action":{"name":"fs","attributes":{},"text":"","children":[{"name":"mkdir","attributes":{"path":"hdfs://nn/data/made/2026-03-02"},"written":{"path":"${out_made}"},"text":"","children":[]}]},"userRetryMax":0,"userRetryInterval":10,"externalId":"-","externalStatus":"OK"}');
CREATE TABLE outputs (
    job INTEGER NOT NULL, number INTEGER NOT NULL, place TEXT NOT NULL, PRIMARY KEY (job, number, place)
  ) STRICT, WITHOUT ROWID;
INSERT INTO "outputs" VALUES(2,1,'file:///FOLDER/local/data/made/2026-03-01');
INSERT INTO "outputs" VALUES(2,2,'file:///FOLDER/local/data/made/2026-03-02');
INSERT INTO "outputs" VALUES(2,3,'file:///FOLDER/local/data/made/2026-03-03');
CREATE TABLE revisions (
    job INTEGER NOT NULL, number INTEGER NOT NULL, uri TEXT NOT NULL, documents TEXT NOT NULL,
    properties TEXT NOT NULL, defaults TEXT NOT NULL, createdAt INTEGER NOT NULL, ending TEXT,
    PRIMARY KEY (job, number)
  ) STRICT;
INSERT INTO "revisions" VALUES(1,0,'file:///FOLDER/app/bundle.xml','[1]','[["user.name","etl"],["oozie.bundle.application.path","file:///FOLDER/app/bundle.xml"]]','[]',1798905859278,NULL);
INSERT INTO "revisions" VALUES(2,0,'file:///FOLDER/app/a.xml','[2]','[["user.name","etl"],["oozie.bundle.application.path","file:///FOLDER/app/bundle.xml"],["oozie.coord.application.path","a.xml"],["oozie.bundle.id","0000001-270102160419278-oozie-etl-B"]]','[]',1798905859278,NULL);
INSERT INTO "revisions" VALUES(3,0,'file:///FOLDER/app/workflow.xml','[3]','[["user.name","etl"],["oozie.bundle.application.path","file:///FOLDER/app/bundle.xml"],["oozie.coord.application.path","a.xml"],["oozie.bundle.id","0000001-270102160419278-oozie-etl-B"],["day","03-01"],["in_feed","hdfs://nn/data/feed/2026-03-01"],["out_made","hdfs://nn/data/made/2026-03-01"],["oozie.wf.application.path","workflow.xml"],["oozie.coord.action.nominal_time","1772323200000"]]','[]',1798905859296,NULL);
INSERT INTO "revisions" VALUES(4,0,'file:///FOLDER/app/workflow.xml','[3]','[["user.name","etl"],["oozie.bundle.application.path","file:///FOLDER/app/bundle.xml"],["oozie.coord.application.path","a.xml"],["oozie.bundle.id","0000001-270102160419278-oozie-etl-B"],["day","03-02"],["in_feed","hdfs://nn/data/feed/2026-03-02"],["out_made","hdfs://nn/data/made/2026-03-02"],["oozie.wf.application.path","workflow.xml"],["oozie.coord.action.nominal_time","1772409600000"]]','[]',1798905859301,NULL);
CREATE TABLE setups (key INTEGER PRIMARY KEY, body TEXT NOT NULL) STRICT;
INSERT INTO "setups" VALUES(1,'{"storage":{"user":"etl","localRoot":"/FOLDER/local"},"site":{},"environment":{"PATH":"/usr/bin:/bin","USER":"etl"},"checkout":{"root":{"folder":"/FOLDER","marked":false},"start":"/FOLDER/app","map":[]},"stubs":[],"stubOutputs":[],"createInputs":false}');
CREATE TABLE tallies (
    job INTEGER NOT NULL, status TEXT NOT NULL, count INTEGER NOT NULL, PRIMARY KEY (job, status)
  ) STRICT, WITHOUT ROWID;
INSERT INTO "tallies" VALUES(2,'READY',0);
INSERT INTO "tallies" VALUES(2,'RUNNING',0);
INSERT INTO "tallies" VALUES(2,'SUBMITTED',0);
INSERT INTO "tallies" VALUES(2,'SUCCEEDED',1);
INSERT INTO "tallies" VALUES(2,'WAITING',2);
CREATE INDEX jobs_by_name ON jobs (name);
CREATE INDEX jobs_submitted ON jobs (key) WHERE parent IS NULL;
CREATE INDEX jobs_scheduling ON jobs (kind, parent) WHERE kind <> 'workflow';
CREATE INDEX attempts_by_job ON attempts (job);
CREATE INDEX attempts_ending ON attempts (key) WHERE status = 'ENDING';
CREATE INDEX actions_by_status ON actions (job, status, number);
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
CREATE INDEX outputs_by_place ON outputs (place);
CREATE INDEX holds_by_place ON holds (place);
CREATE INDEX agenda_by_time ON agenda (dueAt) WHERE dueAt IS NOT NULL;
CREATE INDEX log_by_job ON log (job);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('jobs',4);
COMMIT;
PRAGMA user_version = 1;
PRAGMA journal_mode = WAL;
