"""Every timing of docs/speed.md, one after another. Run it alone on the machine: it takes about 20 minutes.

STYLOME_CORPORA=... STYLOME_RECIPES=... python benchmarks/speed.py
"""

import subprocess
import sys
from pathlib import Path

for name in (
    "peers",
    "features",
    "large",
    "many",
    "measures",
    "trees",
    "reading",
    "lambdag",
    "impostors",
    "lsa",
    "web",
):
    print(f"\n## {name}\n", flush=True)
    subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")], check=True)
