"""Random schemas, data, queries and writes, whose outcomes must equal PostgreSQL 15's."""
