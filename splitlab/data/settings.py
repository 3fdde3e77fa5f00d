"""What a user can say about a file. In every field None means "guess"."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, field_validator

from splitlab.errors import SplitlabError

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "pipe", " ": "space"}


class Settings(BaseModel):
    """A frozen, hashable group of settings, which refuses a bad value in a plain sentence."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def __init__(self, /, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            raise SplitlabError(self._explain(error)) from None

    @classmethod
    def _explain(cls, error: ValidationError) -> str:
        problem = error.errors()[0]
        if problem["type"] == "value_error":
            return str(problem["ctx"]["error"])
        field = problem["loc"][0]
        if problem["type"] == "extra_forbidden":
            return f"There is no setting {field}. Choose from {', '.join(cls.model_fields)}."
        return f"{field} cannot be {problem['input']!r}. {problem['msg']}."


def _as_name(value: Any) -> Any:
    """Wavelengths and missing-value codes are naturally given as numbers."""
    return value if value is None or isinstance(value, str | bool) else str(value)


def _as_names(value: Any) -> Any:
    if value is None:
        return None
    if isinstance(value, str) or not hasattr(value, "__iter__"):
        return () if value == "" else (_as_name(value),)
    return tuple(_as_name(item) for item in value if item != "")


Name = Annotated[str | None, BeforeValidator(_as_name)]
Names = Annotated[tuple[str, ...], BeforeValidator(_as_names)]


class Reading(Settings):
    """How a file becomes a table."""

    sheet: Name = Field(default=None, description="The sheet of a workbook, or the variable of a MATLAB file.")
    separator: str | None = Field(
        default=None, description="What separates cells: comma, semicolon, tab, pipe, space or another character."
    )
    decimal: Literal[".", ","] | None = Field(
        default=None, description="The decimal mark. It decides whether 1,234 is about one or above a thousand."
    )
    encoding: str | None = Field(default=None, description="The text encoding, such as utf-8, utf-16 or cp1252.")
    header: int | None = Field(
        default=None, ge=0, description="The line that holds the column names, counted from 1; 0 if there is none."
    )
    second_header: bool | None = Field(
        default=None, description="The line under the names holds units or other labels, and is no sample."
    )
    footer: int | None = Field(
        default=None, ge=0, description="How many lines at the end are totals or remarks, not counting empty ones."
    )
    transpose: bool | None = Field(default=None, description="Each sample is a column of the file, not a row.")
    missing: Names = Field(default=(), description="Further words or numbers that mean a missing value, such as -999.")

    @field_validator("separator")
    @classmethod
    def _one_character(cls, value: str | None) -> str | None:
        if value is None:
            return None
        spelled = {word: character for character, word in SEPARATORS.items()} | {"\\t": "\t"}
        character = spelled.get(value.lower().removesuffix("s"), value)
        if len(character) != 1 or not character.isascii() or character in '"\r\n':
            raise ValueError(
                f"The separator cannot be {value!r}. Give one character, or comma, semicolon, tab or space."
            )
        return character


class Roles(Settings):
    """What each column of a table is for. An empty name or list means "none"."""

    id: Name = Field(default=None, description="The column that names the samples.")
    target: Names | None = Field(default=None, description="The column or columns to predict. Text means classes.")
    classes: bool | None = Field(default=None, description="Treat a numeric target as class codes.")
    features: Names | None = Field(
        default=None, description="The columns that describe a sample: names, or ranges such as 1100:2500."
    )
    one_hot: Names = Field(default=(), description="Text columns to add as features, one 0/1 column for each value.")
    smiles: Name = Field(default=None, description="A column of SMILES, which become Morgan fingerprints.")
    groups: Name = Field(default=None, description="A column whose equal values mark rows that belong together.")
    groups_from: Literal["ids", "scaffolds"] | None = Field(
        default=None, description="Make groups from the IDs without their replicate suffix, or from scaffolds."
    )
    average: bool = Field(default=False, description="Average the replicates of each group, or else of each ID.")
    join: Literal["id", "position"] | None = Field(
        default=None, description="How the rows of a second file of targets are matched to the samples."
    )
