"""The parts of `bench/compare.py`. Each checks that the work which it timed was really done."""


class NotDone(Exception):
    """The bot did not do what was to be measured, so there is no figure."""


def expect(what: str, found: int, wanted: int) -> None:
    if found != wanted:
        raise NotDone(f"{what}: expected {wanted:,}, found {found:,}")
