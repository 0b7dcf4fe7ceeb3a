"""Workers, the memory budget, stores and Dask. Nothing here knows of text."""
