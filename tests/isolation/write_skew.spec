# G2-item: both levels let two transactions each break a rule that spans their rows. Locking the
# rows that were read prevents it.

setup { CREATE TABLE t (name text, on_call bool); INSERT INTO t VALUES ('ana', true), ('ben', true); }
teardown { DROP TABLE t; }

session ana
setup { BEGIN; }
step ana_count { SELECT count(*) FROM t WHERE on_call; }
step ana_lock { SELECT name FROM t WHERE on_call ORDER BY name FOR UPDATE; }
step ana_leave { UPDATE t SET on_call = false WHERE name = 'ana'; }
step ana_commit { COMMIT; }

session ben
setup { BEGIN; }
step ben_count { SELECT count(*) FROM t WHERE on_call; }
step ben_lock { SELECT name FROM t WHERE on_call ORDER BY name FOR UPDATE; }
step ben_leave { UPDATE t SET on_call = false WHERE name = 'ben'; }
teardown { COMMIT; SELECT count(*) AS on_call FROM t WHERE on_call; }

permutation ana_count ben_count ana_leave ben_leave ana_commit
permutation ana_lock ben_lock ana_leave ana_commit
