"""The profiles and their input columns, from models/manifest.json."""

import json
from dataclasses import dataclass
from pathlib import Path

MANIFEST = json.loads((Path(__file__).parent.parent / "models/manifest.json").read_text(encoding="utf-8"))
PROFILES = {profile["id"]: profile for profile in MANIFEST["profiles"]}


@dataclass(frozen=True)
class Inputs:
    """The names of the columns that `lab windows` exports for a profile, in order."""

    pair: list[str]
    unit: list[str]


def inputs_of(profile: str) -> Inputs:
    return Inputs(**MANIFEST["inputs"][PROFILES[profile]["inputs"]])


def select(columns: list[str], prefixes: tuple[str, ...]) -> list[int]:
    """The positions of the columns whose names start with any of the prefixes."""
    return [index for index, name in enumerate(columns) if name.startswith(prefixes)]
