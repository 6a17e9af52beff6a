# P4: READ COMMITTED lets a stale value overwrite a newer one, though an increment or a locking read
# sees the newer one. REPEATABLE READ refuses all three.

setup { CREATE TABLE t (id int PRIMARY KEY, v int); INSERT INTO t VALUES (1, 10); }
teardown { DROP TABLE t; }

session ana
setup { BEGIN; }
step ana_add { UPDATE t SET v = v + 1; }
step ana_commit { COMMIT; }

session ben
setup { BEGIN; }
step ben_read { SELECT v FROM t; }
step ben_overwrite { UPDATE t SET v = 15; }
step ben_add { UPDATE t SET v = v + 5; }
step ben_lock { SELECT v FROM t FOR UPDATE; }
teardown { COMMIT; SELECT v FROM t; }

permutation ben_read ana_add ben_overwrite ana_commit
permutation ben_read ana_add ben_add ana_commit
permutation ben_read ana_add ben_lock ana_commit
