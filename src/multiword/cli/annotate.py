def annotate() -> None:
    raise NotImplementedError
