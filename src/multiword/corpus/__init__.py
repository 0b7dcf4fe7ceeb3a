"""The document table, and the shards that hold documents as columns of tokens."""
