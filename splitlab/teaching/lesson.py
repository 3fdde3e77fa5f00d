"""What a lesson is, and how its settings travel in a link."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import plotly.graph_objects as go


@dataclass(frozen=True)
class Control:
    """A setting with a fixed list of values, so that every lesson can be checked at every setting.

    Attributes:
        key: its name in a link, and the argument that the lesson receives.
        names: what people read for each option; without them, the options are numbers on a slider.
    """

    key: str
    label: str
    help: str
    options: tuple[Any, ...]
    default: Any
    names: Mapping[Any, str] = field(default_factory=dict)

    def read(self, link: Mapping[str, str]) -> Any:
        """The option that a link's parameters name, or else the default."""
        return {str(option): option for option in self.options}.get(link.get(self.key, ""), self.default)


def choice(key: str, label: str, help: str, names: Mapping[str, str], default: str | None = None) -> Control:
    """A control with named options; by default the first."""
    return Control(key, label, help, tuple(names), default or next(iter(names)), names)


def picks_control(default: int, least: int = 3, most: int = 40) -> Control:
    """How many samples to pick."""
    return Control("picks", "Picks", "How many samples are chosen.", tuple(range(least, most + 1)), default)


DRAW = Control("draw", "Random draw", "Each number is another throw of the dice.", tuple(range(1, 21)), 1)
TRAINING_SHARE = Control(
    "train", "Training set, %", "The share of the samples that the model learns from.", (30, 40, 50, 60, 70, 80), 70
)


class Outcome(NamedTuple):
    """The pictures, what they show in a few sentences of Markdown, and the numbers behind those."""

    figures: list[go.Figure]
    conclusion: str
    numbers: dict[str, float]


@dataclass(frozen=True)
class Activity:
    """An entry of the Learn page. `methods` are the keys of the method texts that go with it."""

    key: str
    title: str
    question: str
    controls: tuple[Control, ...]
    methods: tuple[str, ...]

    def settings(self, link: Mapping[str, str]) -> dict[str, Any]:
        """A value for each control, from a link's parameters where they make sense."""
        return {control.key: control.read(link) for control in self.controls}

    def link(self, settings: Mapping[str, Any]) -> dict[str, str]:
        """The parameters of a link that opens it with these settings."""
        return {"lesson": self.key} | {key: str(value) for key, value in settings.items()}


@dataclass(frozen=True)
class Lesson(Activity):
    """An activity whose settings alone decide its outcome."""

    run: Callable[..., Outcome]
