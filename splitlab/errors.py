"""The refusals."""


class SplitlabError(ValueError):
    """Input that splitlab cannot use. The message names the cause and the remedy."""
