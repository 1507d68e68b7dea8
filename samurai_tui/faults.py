"""Refusals that a person should read, kept as data so that any layer can raise one and `text` can translate it."""

from typing import Final

# Exit statuses. The last two are what a shell reports for SIGINT and SIGPIPE.
REFUSED: Final = 1
CRASHED: Final = 70
INTERRUPTED: Final = 130
PIPE_CLOSED: Final = 141


class Fault(Exception):
    """A message template with its values. A value may be another Fault: the cause."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)
