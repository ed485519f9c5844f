"""What a notebook's game takes from IPython.display, on ordinary output."""


def clear_output(wait: bool = False) -> None:
    """Earlier output stays, as it does for any console program."""


def display(*values: object) -> None:
    for value in values:
        print(value)
