-- The rarer forms of the statements for routines, as a start for mutants.

CREATE FUNCTION s.f(int, a text, IN b double precision = 1, c OUT t.c%TYPE, VARIADIC d int[] DEFAULT '{}')
  RETURNS SETOF timestamp with time zone LANGUAGE plpgsql STABLE STRICT SECURITY DEFINER
  COST 5 ROWS 10 PARALLEL SAFE SET search_path = s, public AS $$ BEGIN END $$;
CREATE OR REPLACE FUNCTION f(IN OUT a int) RETURNS TABLE (b int, c text) NOT LEAKPROOF RETURN a + 1;
CREATE FUNCTION f() RETURNS NULL ON NULL INPUT TRANSFORM FOR TYPE t WINDOW AS 'a', 'b' LANGUAGE 'c';
CREATE PROCEDURE p(a int) BEGIN ATOMIC INSERT INTO t VALUES (a); ; RETURN 1; END;
ALTER FUNCTION f(int, text) CALLED ON NULL INPUT EXTERNAL SECURITY INVOKER RESET ALL RESTRICT;
ALTER PROCEDURE p SET SCHEMA s;
ALTER ROUTINE s.f() NO DEPENDS ON EXTENSION e;
DROP FUNCTION IF EXISTS f, s.g(a int), left(text) CASCADE;
COMMENT ON FUNCTION f(int) IS 'text';
GRANT EXECUTE ON FUNCTION f(int), g TO ana WITH GRANT OPTION;
REVOKE ALL ON ALL ROUTINES IN SCHEMA s FROM PUBLIC;
DO LANGUAGE plpgsql $$ BEGIN END $$;
CALL s.p(1, b => 2);

CREATE AGGREGATE total(a int ORDER BY text) (sfunc = s.f, stype = int[], initcond = '0', hypothetical);
CREATE AGGREGATE total (basetype = int, sfunc = f, sortop = <);
ALTER AGGREGATE total(*) RENAME TO sum;
DROP AGGREGATE total(int), other(ORDER BY int);
CREATE OPERATOR s.=== (function = f, leftarg = int, commutator = OPERATOR(s.===), hashes);
ALTER OPERATOR === (int, int) SET (restrict = NONE);
DROP OPERATOR IF EXISTS === (NONE, int), ~ (int, text);
CREATE CAST (int AS text) WITH FUNCTION f(int) AS IMPLICIT;
CREATE CAST (a AS b) WITHOUT FUNCTION;
DROP CAST IF EXISTS (int AS text);
