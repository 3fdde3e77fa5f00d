"""The lazy algorithm: bound, then verify.

Each row has a short float32 sketch (`sketch`). Sketches are stored in tiles of 64 neighbouring rows
(`tiles`), and give a lower and an upper bound on a distance, 64 pairs at a time (`lanes`, `bounds`).
Wherever the bounds leave a decision open, the float64 distance (`exact`) makes it. So bounds change
how long a search takes, never its answer.
"""
