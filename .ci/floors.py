"""Print pip constraints that hold each declared dependency at its lowest version."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
declared = "".join((ROOT / name).read_text("utf-8") for name in ("setup.cfg", "pyproject.toml"))
for name, floor in sorted(set(re.findall(r"([\w-]+)>=([\d.]+)", declared))):
    print(f"{name}=={floor}")
