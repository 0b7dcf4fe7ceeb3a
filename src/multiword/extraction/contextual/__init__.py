"""The contextual method: a pretrained encoder reads the best candidates in their sentences."""
