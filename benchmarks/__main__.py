"""Run the benchmarks and print their tables as Markdown."""

import argparse
from importlib import import_module

PARTS = {
    "peers": "the main table: time, peak memory and ratio beside the peers, with our picks checked",
    "shapes": "the same on awkward shapes of data",
    "limits": "memory, growth, the radius sweep and reading",
    "features": "every strategy, metric, constraint, diagnostic, reader and export, at three sizes",
    "commands": "the command line, as whole processes",
    "browser": "the app's response in Chromium, beside a page that computes nothing",
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="\n".join(f"{name:10}{about}" for name, about in PARTS.items()),
    )
    parser.add_argument("parts", nargs="*", metavar="PART", default=["peers"], help="what to run; by default, peers")
    parser.add_argument("--only", default="", help="only the rows whose name contains this")
    parser.add_argument("--soil", help="the NIRsoil spectra as a table; otherwise generated spectra of that size")
    parser.add_argument("--limit", type=float, default=60, help="seconds after which a peer is stopped")
    parser.add_argument("--no-peers", action="store_true", help="time splitlab alone, and do not check its picks")
    options = parser.parse_args()
    for part in options.parts:
        if part not in PARTS:
            parser.error(f"choose from {', '.join(PARTS)}")
        print(f"\n## {part}\n")
        import_module(f"benchmarks.{part}").run(options)


main()
