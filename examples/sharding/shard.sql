-- What each Sapwood shard holds. A key is unique across shards only if it includes the column that
-- chooses the shard.
CREATE TABLE orders (
  customer int,
  id bigint,
  amount numeric(10, 2) NOT NULL,
  placed timestamptz NOT NULL,
  PRIMARY KEY (customer, id)
);
