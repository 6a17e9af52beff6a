# The second writer of a key waits for the first, and then depends on its fate.

setup { CREATE TABLE t (id int PRIMARY KEY, v int); }
teardown { DROP TABLE t; }

session ana
setup { BEGIN; }
step ana_insert { INSERT INTO t VALUES (1, 1); }
step ana_commit { COMMIT; }
step ana_rollback { ROLLBACK; }

session ben
step ben_insert { INSERT INTO t VALUES (1, 2); }
step ben_upsert { INSERT INTO t VALUES (1, 2) ON CONFLICT (id) DO UPDATE SET v = t.v + 2; }
step ben_ignore { INSERT INTO t VALUES (1, 2) ON CONFLICT DO NOTHING; }
teardown { SELECT v FROM t; }

permutation ana_insert ben_insert ana_commit
permutation ana_insert ben_upsert ana_commit
permutation ana_insert ben_upsert ana_rollback
permutation ana_insert ben_ignore ana_commit
