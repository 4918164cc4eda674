import argparse
from importlib import import_module

PARTS = [
    "sliders",
    "explorers",
    "drags",
    "lessons",
    "pages",
    "voting",
    "fits",
    "grading",
    "desk",
    "copying",
    "exams",
    "waits",
    "hub",
    "coverage",
]

parser = argparse.ArgumentParser("course.py bench", description="Time lecturekit beside its peers.")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; default: all")
for part in parser.parse_args().parts or PARTS:
    if part not in PARTS:
        parser.error(f"choose from {', '.join(PARTS)}")
    print(f"\n## {part}")
    import_module(f"benchmarks.{part}").main()
