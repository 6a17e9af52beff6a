-- Makes one shard's table a partition of the coordinator's.
\getenv password PGPASSWORD

CREATE SERVER :"shard" FOREIGN DATA WRAPPER postgres_fdw OPTIONS (
  host '127.0.0.1', port :'port', dbname 'postgres',
  use_remote_estimate 'true', async_capable 'true', batch_size '100'
);
CREATE USER MAPPING FOR postgres SERVER :"shard" OPTIONS (user 'postgres', password :'password');

CREATE SCHEMA :"shard";
IMPORT FOREIGN SCHEMA public FROM SERVER :"shard" INTO :"shard";
ALTER TABLE orders ATTACH PARTITION :"shard".orders
  FOR VALUES WITH (MODULUS :shard_count, REMAINDER :number);
