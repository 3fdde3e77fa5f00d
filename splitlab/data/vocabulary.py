"""What column names say about their columns."""

import re

_ID = re.compile(
    r"(?:.+ )?(?:id|identifier|uuid|barcode)|id(?: .+)?|(?:name|no|nr|num|number|n°|№|#|code|key)"
    r"|(?:mol|cmpd|cpd|chembl|zinc|plot|row|u)id|(?:pubchem )?[cs]id|molregno"
    r"|(?:(?:num|number|no|name) (?:of )?(?:\w+ )?)?"
    r"(?:sample|specimen|compound|molecule|subject|patient|probe|muestra|amostra|[eé]chantillon|file|spectrum"
    r"|object|case|serial|lab|record|样品|样本|образец)(?: ?(?:id|name|no|nr|num|number|code|label|#))?"
    r"|sample (?:id|name) .+|samples|编号|cas(?: no| number)?"
)
_ROW_NUMBER = re.compile(r"|unnamed(?: \d+)?|index|idx|row(?: ?(?:no|nr|num|number|names?))?|obs|level 0|s no")
_LENGTH_UNIT = re.compile(r"[(\[_ ](?:[cmµμu]m|in)[)\]]?$")  # "ID (mm)" is an inner diameter
_PERHAPS_DATE = re.compile(r"\b(?:day|tag|jour|when|sampled|collected|received|harvested|measured on)\b")
_DATE = re.compile(r"(?:.+ )?(?:date|datum|fecha|datetime|timestamp)(?: time)?|date (?:of )?\w+")
_TIME = re.compile(r"(?:.+ )?(?:time|year|day|hour|zeit|step|depth|t)(?: .+)?")


def words_of(name: str) -> str:
    """'SampleID', 'sample_id' and 'Sample ID:' all give 'sample id'."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+|[#№]", spaced.casefold()))


def is_id_name(name: str) -> bool:
    return bool(_ID.fullmatch(words_of(name))) and not _LENGTH_UNIT.search(name)


def could_name_a_quantity(name: str) -> bool:
    """Names of IDs and row numbers that also serve for counts, indices, observed values and nitric oxide."""
    return words_of(name) in ("no", "nr", "num", "number", "index", "obs", "samples", "sample", "lab", "probe")


def is_row_number_name(name: str) -> bool:
    return bool(_ROW_NUMBER.fullmatch(words_of(name)))


def could_name_a_date(name: str) -> bool:
    """Names such as "day", which may as well hold a count of days."""
    return bool(_PERHAPS_DATE.search(words_of(name)))


def is_date_name(name: str) -> bool:
    return bool(_DATE.fullmatch(words_of(name)))


def is_time_name(name: str) -> bool:
    return is_date_name(name) or bool(_TIME.fullmatch(words_of(name)))


def is_target_name(name: str) -> bool:
    return words_of(name) in ("y", "target", "response")


def is_category_name(name: str) -> bool:
    """Numbers under such a name are labels, and predicting them as a quantity would be meaningless."""
    return bool({"code", "group", "batch", "replicate", "rep", "scan", "class"} & set(words_of(name).split()))


def is_smiles_name(name: str) -> bool:
    return "smiles" in name.casefold()
