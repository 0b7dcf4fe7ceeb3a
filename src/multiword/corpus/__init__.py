"""Integer token columns in shards, where they are kept, and the workers that visit them."""
