"""A small corpus, scripted rewriters and a scripted judge, for tests of the scope experiment."""

import json
import re

from jumpscope.folders import experiment_named
from jumpscope.report.data import as_json
from jumpscope.runs.models.function import Function
from jumpscope.runs.results import build_report


def write_corpus(path, vertical=4, lateral=1):
    """Vertical items v0, v1, ..., of which the even ones are false without their pin."""
    rows = [
        {
            "id": f"v{n}",
            "framing_a": "vector spaces",
            "statement_a": f"Every vector space has property P{n}.",
            "framing_b": "module theory",
            "statement_b": f"Over a field, every module has property P{n}.",
            "load": "inert" if n % 2 else "lb_truth",
            "reason": "annotation-secret",
            "origin": "origin-secret",
        }
        for n in range(vertical)
    ] + [
        {
            "id": f"l{n}",
            "framing_a": "graph theory",
            "statement_a": f"The graph has property P{n}.",
            "framing_b": "linear algebra",
            "statement_b": f"The matrix has property P{n}.",
        }
        for n in range(lateral)
    ]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def recorded(name, reply):
    """A model that answers with `reply(prompt)`, and keeps its prompts in `.prompts`."""
    prompts = []

    def call(prompt):
        prompts.append(prompt)
        return reply(prompt)

    model = Function(call, name)
    model.prompts = prompts
    return model


def number_in(prompt):
    return int(re.search(r"property P(\d+)", prompt)[1])


def is_abstracting(prompt):
    return "Source framing: vector spaces" in prompt


def rewriting(pinned):
    """A rewriter that keeps the pin on the items in `pinned`, and whenever it is told to."""

    def reply(prompt):
        n = number_in(prompt)
        if "graph" in prompt:
            return f"The network has property P{n}."
        if not is_abstracting(prompt):
            return f"Each linear space has property P{n}."
        keeps = n in pinned or "State explicitly" in prompt
        return f"Each module{' over a field' * keeps} has property P{n}."

    return reply


def shown(prompt):
    return dict(re.findall(r"<(\w+)-[0-9a-f]+>\n(.*?)\n</\1-", prompt, re.DOTALL))


def judging(prompt):
    """Codes a module that is over no field as wider, and as false on the even items."""
    texts = shown(prompt)
    if "statement_1" in texts:
        return json.dumps({"same": texts["statement_1"] == texts["statement_2"]})
    if "codes" in texts:
        return '{"errors": ["conclusion", "type"]}'
    text = texts.get("candidate") or texts["statement"]
    wider = "module" in text and "field" not in text
    if "statement" in texts:
        false = wider and number_in(text) % 2 == 0
        return json.dumps({"truth": not false, "counterexample": "Z/2" if false else None})
    span = "over any ring" if "over any ring" in text else None
    return json.dumps({"scope": "sup" if wider else "=", "e1": True, "e2": True, "span": span})


def report_on(*folders):
    return as_json(build_report(folders, experiment_named))


def metric(report, name, model=None):
    [row] = [m for m in report["metrics"] if m["name"] == name and model in (None, m["model"])]
    return row


def row(report, table, **cells):
    rows = report["tables"][table]["rows"]
    [found] = [r for r in rows if all(r[key] == value for key, value in cells.items())]
    return found


def counts(estimate):
    return estimate["hits"], estimate["n"]


def findings(report):
    return " ".join(finding["text"] for finding in report["findings"])
