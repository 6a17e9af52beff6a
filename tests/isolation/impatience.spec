# NOWAIT fails at once and SKIP LOCKED moves on. A cancel ends a wait, and the waiter behind goes on.

setup { CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t VALUES (1), (2); }
teardown { DROP TABLE t; }

session ana
setup { BEGIN; }
step ana_lock { SELECT id FROM t WHERE id = 1 FOR UPDATE; }
step ana_cancel {
  SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE query LIKE 'DELETE%' AND state = 'active';
}
step ana_commit { COMMIT; }

session ben
step ben_nowait { SELECT id FROM t WHERE id = 1 FOR SHARE NOWAIT; }
step ben_skip { SELECT id FROM t ORDER BY id FOR UPDATE SKIP LOCKED; }
step ben_delete { DELETE FROM t WHERE id = 1; }
step ben_idle { }

session cy
step cy_update { UPDATE t SET id = 3 WHERE id = 1 RETURNING id; }

permutation ana_lock ben_nowait ben_skip ana_commit ben_nowait
permutation ana_lock ben_delete(ana_cancel) cy_update ana_cancel ben_idle ana_commit
