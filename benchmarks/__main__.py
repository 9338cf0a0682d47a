"""Measure the named topics, or all of them, and print the figures as a Markdown table."""

import argparse
import os
import pkgutil
import platform
import subprocess
import sys

import benchmarks

MEASURE = "from benchmarks.{} import measure\nfor figure in measure(): print(figure.row(), flush=True)"


def main() -> None:
    modules = (module.name for module in pkgutil.iter_modules(benchmarks.__path__))
    topics = [name for name in modules if name not in ("__main__", "measuring")]
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("topic", nargs="*", help=f"any of: {', '.join(topics)}")
    chosen = parser.parse_args().topic or topics
    if unknown := set(chosen) - set(topics):
        parser.error(f"no topic {', '.join(sorted(unknown))}; choose from {', '.join(topics)}")

    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| What | Rollbook | Beside | Ratio | Goal |\n|---|---|---|---|---|", flush=True)
    for topic in chosen:
        # In a process of its own, since a child's peak memory starts at its parent's.
        if subprocess.call([sys.executable, "-c", MEASURE.format(topic)]):
            sys.exit(f"{topic} failed")


if __name__ == "__main__":
    main()
