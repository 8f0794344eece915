"""Tasks for lm-evaluation-harness. Writing their folder does not need the harness."""

from pathlib import Path

from jumpscope.errors import InputError
from jumpscope.files import read_text
from jumpscope.report.saving import replacing


def write_lm_eval_tasks(folder: Path | str) -> list[Path]:
    """Write jumpscope_jump and jumpscope_scope, for `--include_path`. Edited files are kept."""
    texts = {
        Path(folder) / path.name: read_text(path)
        for path in sorted(Path(__file__).parent.glob("*.yaml"))
    }
    for path, text in texts.items():
        if path.exists() and read_text(path) != text:
            raise InputError(f"{path}: exists, with other content; remove it or name a new folder")
    for path, text in texts.items():
        with replacing(path) as file:
            file.write(text)
    return list(texts)
