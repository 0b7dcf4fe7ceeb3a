"""The contextual method's parts: sentences, a pretrained encoder, and the head on top of it."""
