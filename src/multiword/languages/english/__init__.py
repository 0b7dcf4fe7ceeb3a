"""English: each word is described alone, and then mended from its neighbours."""
