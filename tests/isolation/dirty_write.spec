# G0: two transactions never interleave their writes to the same rows.

setup { CREATE TABLE t (id int PRIMARY KEY, v int); INSERT INTO t VALUES (1, 10), (2, 20); }
teardown { DROP TABLE t; }

session ana
setup { BEGIN; }
step ana_first { UPDATE t SET v = 11 WHERE id = 1; }
step ana_second { UPDATE t SET v = 21 WHERE id = 2; }
step ana_commit { COMMIT; }
step ana_rollback { ROLLBACK; }

session ben
setup { BEGIN; }
step ben_first { UPDATE t SET v = 12 WHERE id = 1; }
step ben_second { UPDATE t SET v = 22 WHERE id = 2; }
step ben_commit { COMMIT; }
teardown { SELECT * FROM t ORDER BY id; }

permutation ana_first ben_first ana_second ana_commit ben_second ben_commit
permutation ana_first ben_first ana_second ana_rollback ben_second ben_commit
