def kwic() -> None:
    raise NotImplementedError
