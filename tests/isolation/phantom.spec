# PMP: under READ COMMITTED a predicate finds rows that were committed since its last use. A write
# that waited rechecks the rows that it had found, and looks for no others.

setup { CREATE TABLE t (id int PRIMARY KEY, v int); INSERT INTO t VALUES (1, 10), (2, 20); }
teardown { DROP TABLE t; }

session ana
setup { BEGIN; }
step ana_insert { INSERT INTO t VALUES (3, 30); }
step ana_raise { UPDATE t SET v = v + 10; }
step ana_commit { COMMIT; }

session ben
setup { BEGIN; }
step ben_count { SELECT count(*) FROM t WHERE v >= 20; }
step ben_delete { DELETE FROM t WHERE v = 20 RETURNING id; }
teardown { COMMIT; }

permutation ben_count ana_insert ana_commit ben_count
permutation ana_raise ben_delete ana_commit
