# G1a, G1b and G1c: nobody sees a value that is rolled back, overwritten before its commit, or not
# yet committed.

setup { CREATE TABLE t (id int PRIMARY KEY, v int); INSERT INTO t VALUES (1, 10), (2, 20); }
teardown { DROP TABLE t; }

session ana
setup { BEGIN; }
step ana_draft { UPDATE t SET v = 101 WHERE id = 1; }
step ana_final { UPDATE t SET v = 11 WHERE id = 1; }
step ana_read { SELECT v FROM t WHERE id = 2; }
step ana_commit { COMMIT; }
step ana_rollback { ROLLBACK; }

session ben
setup { BEGIN; }
step ben_write { UPDATE t SET v = 22 WHERE id = 2; }
step ben_read { SELECT v FROM t WHERE id = 1; }
teardown { COMMIT; }

permutation ana_draft ben_read ana_rollback ben_read
permutation ana_draft ben_read ana_final ana_commit ben_read
permutation ana_final ben_write ana_read ben_read ana_commit
