def index() -> None:
    raise NotImplementedError
