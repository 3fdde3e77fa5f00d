"""The lessons, in teaching order. Each module holds one lesson's data, sums and words."""

from splitlab.teaching.lessons import correlation, holes, leftovers, metric, outliers, radius, response, swaps, units

LESSONS = tuple(
    module.LESSON for module in (holes, units, metric, correlation, response, outliers, swaps, leftovers, radius)
)
