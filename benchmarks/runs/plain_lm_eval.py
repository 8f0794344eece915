"""The same for lm-evaluation-harness. Usage: plain_lm_eval.py ROWS.jsonl MODEL_ARGS OUT

It is called from Python, since its command first indexes thousands of tasks that are not ours.
"""

import json
import sys
from pathlib import Path

from datasets import Dataset
from lm_eval import simple_evaluate
from lm_eval.loggers import EvaluationTracker
from lm_eval.tasks import TaskManager

from jumpscope import reward

file, model_args, out = sys.argv[1:]
rows = [json.loads(line) for line in Path(file).read_text().splitlines()]
task = {
    "task": "plain",
    "custom_dataset": lambda **_: {"test": Dataset.from_list(rows)},
    "test_split": "test",
    "doc_to_text": "prompt",
    "doc_to_target": "answer",
    "generation_kwargs": {"until": ["<|endoftext|>"], "max_gen_toks": 12_000},
    "process_results": lambda doc, replies: {"acc": reward(replies[0], doc["key"])},
    "metric_list": [{"metric": "acc", "aggregation": "mean", "higher_is_better": True}],
}
tracker = EvaluationTracker(output_path=out)
results = simple_evaluate(
    "local-chat-completions",
    model_args,
    [task],
    task_manager=TaskManager(include_defaults=False),
    evaluation_tracker=tracker,
    apply_chat_template=True,
    bootstrap_iters=0,
)
samples = results.pop("samples")
tracker.save_results_aggregated(results, samples)
tracker.save_results_samples("plain", samples["plain"])
assert results["results"]["plain"]["acc,none"] == 1
