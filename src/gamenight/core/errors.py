"""The one error that an operator is meant to read."""


class Problem(Exception):
    """Something that the operator can mend. The message is one sentence: cause, then remedy."""

    exit_code = 1


class SettingsProblem(Problem):
    exit_code = 2
