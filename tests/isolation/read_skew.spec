# G-single and OTV: across statements, READ COMMITTED may see half of a transfer, but never sees it
# vanish again. REPEATABLE READ sees none of it, and cannot write on the strength of that.

setup { CREATE TABLE t (id int PRIMARY KEY, v int); INSERT INTO t VALUES (1, 10), (2, 20); }
teardown { DROP TABLE t; }

session ana
step ana_transfer { UPDATE t SET v = v + 15 - 10 * id; }

session ben
setup { BEGIN; }
step ben_first { SELECT v FROM t WHERE id = 1; }
step ben_second { SELECT v FROM t WHERE id = 2; }
step ben_delete { DELETE FROM t WHERE v = 20 RETURNING id; }
teardown { COMMIT; }

session cy
setup { BEGIN; }
step cy_overwrite { UPDATE t SET v = 0; }
teardown { ROLLBACK; }

permutation ben_first ana_transfer ben_second
permutation ben_first ana_transfer ben_delete
permutation ana_transfer ben_first cy_overwrite ben_second
