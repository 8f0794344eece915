"""MELD: its file, its download, and the subsets that the scope paper registers (section 3.2)."""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from jumpscope.errors import InputError
from jumpscope.files import validated
from jumpscope.scope.corpora.rows import Rows

CREDIT = "MELD, by the UW Math AI Lab (uw-math-ai/MELD-dataset, Apache-2.0)"
FILE_NAME = "adversarial_theorem_pairs_2.json"
FILE_SHA256 = "805902b254cce47bdeac0ab91ca3f5c8009beb3585e0b2c52f2b5007ac034f3e"
# Of the pairs alone, so that a copy saved with other line ends or indentation is still known.
PAIRS_SHA256 = "8c179a226c01135e4c6a3d5a71a35e6d47101699b3c8aec3312796c8f11be695"
HUB = "https://huggingface.co"
MAX_DOWNLOAD_BYTES = 2**22
TIMEOUT_SECONDS = 30

# Ids come in blocks of 30, a pair to a block: three vertical pairs, then three control pairs.
SUBSETS = {
    "registered": range(1, 91, 2),
    "held-out": range(2, 91, 2),
    "control": range(91, 181, 2),
}


class _Entry(BaseModel):
    framing: str
    statement: str


class _Record(BaseModel):
    id: int | str
    topic: str = ""
    entry_1: _Entry
    entry_2: _Entry


def is_published(document: Mapping[str, Any]) -> bool:
    """Whether these are MELD's own 270 pairs, and not others in its layout."""
    return _sha256(json.dumps(document["pairs"], sort_keys=True).encode()) == PAIRS_SHA256


def rows(document: Mapping[str, Any], path: Path, origin: str) -> Rows:
    for number, data in enumerate(document["pairs"], 1):
        where = f"{path}, pair {number}"
        record = validated(_Record, data, where)
        row = {
            "id": record.id,
            "framing_a": record.entry_1.framing,
            "statement_a": record.entry_1.statement,
            "framing_b": record.entry_2.framing,
            "statement_b": record.entry_2.statement,
            "topic": record.topic,
            "origin": origin,
        }
        yield where, row


def fetch() -> Path:
    """The cached file, downloaded first unless it is there with the paper's hash."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "jumpscope"
    path = cache / FILE_NAME
    try:
        if not path.is_file() or _sha256(path.read_bytes()) != FILE_SHA256:
            content = _download()
            cache.mkdir(parents=True, exist_ok=True)
            partial = path.with_suffix(f".{os.getpid()}.part")
            partial.write_bytes(content)
            partial.replace(path)
    except OSError as error:
        raise InputError(
            f"{path}: {error.strerror}; set XDG_CACHE_HOME to another folder"
        ) from None
    return path


def _download() -> bytes:
    from http.client import HTTPException
    from urllib.request import urlopen

    hub = (os.environ.get("HF_ENDPOINT") or HUB).rstrip("/")
    url = f"{hub}/datasets/uw-math-ai/MELD-dataset/resolve/main/{FILE_NAME}"
    advice = f"get {FILE_NAME} another way and give its path as the corpus"
    try:
        with urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            content: bytes = response.read(MAX_DOWNLOAD_BYTES)
    except (OSError, HTTPException, ValueError) as error:
        raise InputError(f"{url}: could not download MELD ({error}); {advice}") from None
    if _sha256(content) != FILE_SHA256:
        raise InputError(f"{url}: its SHA-256 is not the paper's, {FILE_SHA256[:8]}…; {advice}")
    return content


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
