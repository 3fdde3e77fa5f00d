"""A flag for every setting. Their help comes from the recipe's fields and the strategies' parameters."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import typer

from splitlab.errors import SplitlabError
from splitlab.splitting import STRATEGIES
from splitlab.workflow import Recipe
from splitlab.workflow.settings import FIRST_FIVE, SHARED_PARAMETERS

_REVERSIBLE = ("keep-together", "second-header", "transpose", "classes")  # On by default, or guessed.


class Flag(NamedTuple):
    """A flag, and the recipe's field that it sets. Without a `path`, the command deals with the value itself."""

    name: str
    path: str = ""
    metavar: str = ""
    kind: Any = str
    convert: Callable[[Any], Any] | None = None
    help: str = ""

    @property
    def key(self) -> str:
        """The flag as a Python name."""
        return self.name.replace("-", "_")


def number(text: str) -> int | float | str:
    """A count, a decimal or a percentage as typed; or a word, such as auto, for the setting to judge."""
    spelled = text.strip().replace(",", ".") if text.strip().startswith("0,") else text.strip()
    for read in (int, float, lambda share: float(share.removesuffix("%")) / 100):
        try:
            return read(spelled)
        except ValueError:
            continue
    return {"true": True, "false": False}.get(spelled.lower(), spelled.lower())


def _size(text: str) -> int | float:
    if isinstance(size := number(text), str | bool):
        raise SplitlabError(f"{text!r} is no size. Give a share such as 0.8 or 80%, or a number of samples.")
    return size


def _range(text: str) -> tuple[str, ...]:
    if len(ends := text.replace(":", " ").split()) != 2:
        raise SplitlabError(f"{text!r} is no range. Give two numbers with a colon between them, such as 1100:2500.")
    return tuple(ends)


def panels(texts: list[str]) -> list[dict[str, Any]]:
    """Strategies such as "ks", "ks,spxy", "five", or "ks:scaling=none:metric=cityblock"."""
    found: list[dict[str, Any]] = []
    for entry in ",".join(texts).split(","):
        name, *settings = (part.strip() for part in entry.lower().split(":"))
        pairs = (setting.partition("=") for setting in settings)
        values = {key.strip().replace("-", "_"): number(value) for key, _, value in pairs}
        scaling = values.pop("scaling", None)
        names = FIRST_FIVE if name == "five" else [name]
        found += [{"strategy": each, "scaling": scaling, "parameters": values} for each in names]
    return found


def _same(part: str, **metavars: str) -> list[Flag]:
    """Flags named after their fields. A metavar ending in "..." may be repeated, and an empty one is a switch."""
    return [
        Flag(
            field.replace("_", "-"),
            f"{part}.{field}",
            metavar.removesuffix("..."),
            list[str] if metavar.endswith("...") else str if metavar else bool,
            str.lower if "|" in metavar else None,
        )
        for field, metavar in metavars.items()
    ]


def _strategy_flags(only: str | None = None) -> list[Flag]:
    """One flag for each name of a parameter; it sets that parameter of every chosen strategy that has it."""
    flags: dict[str, Flag] = {}
    for name, strategy in STRATEGIES.items():
        for each in strategy.parameters() if only in (None, name) else ():
            if each.name not in SHARED_PARAMETERS:
                earlier = f"{flags[each.name].help} " if each.name in flags else ""
                default = "" if each.default in (None, False) else f" Default: {each.default}."
                switch = each.kind == "switch"
                flags[each.name] = Flag(
                    each.name.replace("_", "-"),
                    f"parameters.{each.name}",
                    "" if switch else "|".join(each.choices) or "N",
                    bool if switch else str,
                    None if switch else number,
                    f"{earlier}{'' if only else f'{name}: '}{each.help}{default}",
                )
    return list(flags.values())


_SEED = Flag("seed", "selection.seed", "N")
_TOGETHER = _same("selection", keep_together="")
_EXCLUDE = Flag(
    "exclude", "", "IDS", list[str], help="IDs to leave out, with commas, or @FILE. Without IDs: row numbers."
)
_INCLUDE = Flag("include", "", "IDS", list[str], help="IDs that must be in the training set, given as for --exclude.")
_SIZES = [
    Flag(f"{name}-size", f"selection.{name}_size", "SIZE", convert=_size) for name in ("train", "test", "validation")
]
_CONSTRAINTS = [*_same("selection", stratify="COLUMN"), *_TOGETHER, _INCLUDE, _EXCLUDE]

TARGETS = Flag("targets", "", "FILE", help="A second file that holds the targets.")
DATA = {
    "Columns": [
        *_same("roles", target="COLUMN...", id="COLUMN", features="COLUMNS...", classes="", one_hot="COLUMN..."),
        *_same("roles", smiles="COLUMN", groups="COLUMN", groups_from="ids|scaffolds", average=""),
        TARGETS,
        Flag("targets-sheet", "", "NAME", help="The sheet of that file."),
        *_same("roles", join="id|position"),
    ],
    "Reading the file (guessed unless given)": [
        *_same("reading", sheet="NAME", separator="CHARACTER", decimal="MARK", encoding="NAME", header="LINE"),
        *_same("reading", second_header="", footer="LINES", transpose="", missing="VALUE..."),
    ],
    "Preparation and distance": [
        *_same("preparation", scaling="none|standard|minmax|robust|pareto"),
        *_same("distance", metric="NAME", y_metric="NAME"),
        Flag("minkowski-p", "distance.p", "P"),
        Flag("components", "distance.components", "N", convert=number),
        *_same("preparation", impute="", scatter="none|snv|msc", derivative="N", window="POINTS"),
        Flag("polynomial", "preparation.order", "N"),
        Flag("wavelength-range", "preparation.wavelength_range", "LOW:HIGH", convert=_range),
        Flag("pca", "preparation.pca", "N", convert=number),
    ],
}
SELECTION = {
    "Selection": [
        Flag(
            "strategy",
            "selection.panels",
            "NAME",
            list[str],
            panels,
            f"One of {', '.join(STRATEGIES)}; five for the first five. Repeat it for several. "
            "One may have settings of its own, after colons: ks:scaling=none.",
        ),
        *_SIZES,
        _SEED,
        *_strategy_flags(),
        *_same("selection", test_strategy="NAME"),
        *_CONSTRAINTS,
    ]
}
CLUSTERING = {
    "Clustering": [
        *_strategy_flags("cluster"),
        Flag("similarity", "", "S", float, help="The radius as a least Tanimoto similarity: 1 minus the cutoff."),
        Flag("clusters", "", "N", int, help="Find a radius that gives this many clusters."),
        Flag("folds", "folding.folds", "N", help="Add is_centre and fold: this many folds of whole clusters."),
        *_SIZES,
        _SEED,
        *_CONSTRAINTS,
    ]
}
EXTENSION = {
    "What to measure next": [
        *_same("measured", count="N", strategy="NAME"),
        Flag("measured-column", "measured.column", "COLUMN"),
        Flag(
            "measured",
            "",
            "IDS",
            list[str],
            help="The IDs already measured, given as for --exclude. By default, those with a target.",
        ),
        _SEED,
        *_strategy_flags("optisim"),
        *_CONSTRAINTS,
    ]
}
REPORT = {
    "Report": [
        Flag("view", "view.kind", "columns|target|components|spectra", convert=str.lower),
        *_same("view", x="COLUMN", y="COLUMN", colour="cohort|order|target"),
        *_same("evaluation", model="pls|ridge|knn|forest"),
        *_same("evaluation", **{name: "N" for name in type(Recipe().evaluation).model_fields if name != "model"}),
    ]
}


def _help(flag: Flag) -> str:
    if flag.help:
        return flag.help
    part, name = flag.path.split(".")
    field = type(getattr(Recipe(), part)).model_fields[name]
    shown = field.default not in (None, (), False, "none")
    default = "on" if field.default is True else field.default
    return f"{field.description} Default: {default}." if shown else str(field.description)


def with_flags(groups: dict[str, list[Flag]]) -> Callable[[Any], Any]:
    """Give a command these flags. It gets those that the user set as `given`, a dictionary keyed by `Flag`."""

    def decorate(command: Any) -> Any:
        flags = {flag.key: (title, flag) for title, group in groups.items() for flag in group}
        own = [each for each in inspect.signature(command).parameters.values() if each.name != "given"]
        added = []
        for key, (title, flag) in flags.items():
            spelling = f"--{flag.name}/--no-{flag.name}" if flag.name in _REVERSIBLE else f"--{flag.name}"
            choices = f" One of {flag.metavar.replace('|', ', ')}." if "|" in flag.metavar else ""
            metavar = "NAME" if choices else flag.metavar or None
            option = typer.Option(
                spelling, help=_help(flag) + choices, metavar=metavar, rich_help_panel=title, show_default=False
            )
            added.append(
                inspect.Parameter(
                    key, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[flag.kind | None, option]
                )
            )

        def run(**values: Any) -> Any:
            typed = {flag: values.pop(key) for key, (_, flag) in flags.items()}
            given = {
                flag: flag.convert(value) if flag.convert else value
                for flag, value in typed.items()
                if value not in (None, [])
            }
            return command(given=given, **values)

        run.__doc__ = command.__doc__
        run.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in [*own, *added]}
        return run

    return decorate
