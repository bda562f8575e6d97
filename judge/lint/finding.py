"""What a check has to say about a text."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    key: str
    detail: str = ""
    blocks: bool = False
    """A text with this fault cannot be saved."""

    @property
    def name(self) -> str:
        """What is noted down when it is dismissed."""
        return f"{self.key.removeprefix('lint.')} {self.detail}".strip()
