# A child keeps its parent from going, in either order, but not from changing its other columns.

setup {
  CREATE TABLE parent (id int PRIMARY KEY, v int);
  CREATE TABLE child (parent int REFERENCES parent);
  INSERT INTO parent VALUES (1, 0);
}
teardown { DROP TABLE child, parent; }

session ana
setup { BEGIN; }
step ana_insert { INSERT INTO child VALUES (1); }
step ana_commit { COMMIT; }

session ben
setup { BEGIN; }
step ben_update { UPDATE parent SET v = 1; }
step ben_delete { DELETE FROM parent; }
step ben_commit { COMMIT; }

permutation ana_insert ben_delete ana_commit ben_commit
permutation ben_delete ana_insert ben_commit ana_commit
permutation ana_insert ben_update ben_commit ana_commit
