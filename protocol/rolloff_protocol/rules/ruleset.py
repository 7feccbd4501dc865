"""What a rule set provides. `Roll` is its own account of one throw, from which all else follows."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, TypeVar

from rolloff_protocol.rules.cup import Cup
from rolloff_protocol.rules.model import Terms
from rolloff_protocol.rules.shape import Flaw, fields

Roll = TypeVar("Roll")
Settings = dict[str, Any]


class RuleSet(ABC, Generic[Roll]):
    name: ClassVar[str]
    version: ClassVar[int] = 1
    terms_type: ClassVar[str]
    deals_damage: ClassVar[bool] = False
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # each setting's default comes first

    def defaults(self) -> Settings:
        return {key: values[0] for key, values in self.choices.items()}

    def check_settings(self, settings: Settings) -> None:
        fields(settings, tuple(self.choices))
        for key, values in self.choices.items():
            if settings[key] not in values:
                raise Flaw(f"`{key}` has no such value.", f"Use {' or '.join(values)}.")

    @abstractmethod
    def check(self, settings: Settings, terms: Terms, repeat: int) -> None:
        """Raises Flaw unless every possible throw of these terms has a score."""

    @abstractmethod
    def roll(self, settings: Settings, terms: Terms, cup: Cup) -> Roll: ...

    @abstractmethod
    def score(self, roll: Roll) -> int:
        """The score of a side alone."""

    @abstractmethod
    def meets(self, settings: Settings, score: int, target: Any) -> bool: ...

    def contest(self, settings: Settings, attack: Roll, defence: Roll) -> tuple[int, int]:
        return self.score(attack), self.score(defence)

    def winner(self, settings: Settings, attack: int, defence: int) -> int | None:
        return None if attack == defence else int(defence > attack)
