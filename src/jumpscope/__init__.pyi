from jumpscope.adapters.data import write_answer_dataset, write_puzzle_dataset
from jumpscope.adapters.exercises import grade_reply, reward, rewards
from jumpscope.adapters.lm_eval import write_lm_eval_tasks
from jumpscope.certify.certificates import make_certificate
from jumpscope.certify.checker import verify_file
from jumpscope.certify.counting import count
from jumpscope.certify.display.picture import picture
from jumpscope.certify.display.summary import examine
from jumpscope.certify.instance import Instance, load_instance, parse_instance
from jumpscope.errors import InputError, JumpscopeError, LimitError, Stopped
from jumpscope.folders import RunResult, import_answers, read_answers, read_report, run
from jumpscope.jump.abduction.experiment import plan as plan_abduce
from jumpscope.jump.chains.experiment import plan as plan_chain
from jumpscope.jump.chains.files import load_chain
from jumpscope.jump.chains.generation import write_chains
from jumpscope.jump.chains.prediction import grade_predictions
from jumpscope.jump.chains.survey import survey as survey_chain
from jumpscope.jump.families import pointed_chain, register_suite
from jumpscope.jump.generation import Order, Recipe, generate
from jumpscope.jump.generation.folder import write_puzzles
from jumpscope.jump.grading import Grader
from jumpscope.jump.override.experiment import plan as plan_jump
from jumpscope.jump.prompts import grade_file, prompt
from jumpscope.jump.wording import Story, register_story
from jumpscope.report.data import as_json
from jumpscope.report.document import Report
from jumpscope.report.files import write_for_paper
from jumpscope.runs.exchange import export_requests
from jumpscope.runs.experiment import Plan
from jumpscope.runs.messages import Reply
from jumpscope.runs.models.function import Function
from jumpscope.runs.preview import preview
from jumpscope.runs.registration import write_registration
from jumpscope.runs.runner import Calling
from jumpscope.scope.agreement.report import agreement
from jumpscope.scope.agreement.sheets import attach_codes, write_sample
from jumpscope.scope.assessing import assess
from jumpscope.scope.checking import check, check_documents, check_file
from jumpscope.scope.corpora import base_rates, load_corpus
from jumpscope.scope.framings import load_framings, register_framings
from jumpscope.scope.register.corpus import corpus_register as dialects
from jumpscope.scope.rewriting.experiment import plan as plan_scope
from jumpscope.scope.rewriting.rows import rewrite_rows as read_rewrites
from jumpscope.scope.roundtrip.experiment import plan as plan_roundtrip
from jumpscope.scope.translating import translate
from jumpscope.scope.validation.experiment import plan as plan_validate
from jumpscope.scope.validation.standing import attach_validation
from jumpscope.stats.estimate import Estimate
from jumpscope.stats.power import Design, simulated_effect, smallest_effect

__all__ = [
    "Calling",
    "Design",
    "Estimate",
    "Function",
    "Grader",
    "InputError",
    "Instance",
    "JumpscopeError",
    "LimitError",
    "Order",
    "Plan",
    "Recipe",
    "Reply",
    "Report",
    "RunResult",
    "Stopped",
    "Story",
    "agreement",
    "as_json",
    "assess",
    "attach_codes",
    "attach_validation",
    "base_rates",
    "check",
    "check_documents",
    "check_file",
    "count",
    "dialects",
    "examine",
    "export_requests",
    "generate",
    "grade_file",
    "grade_predictions",
    "grade_reply",
    "import_answers",
    "load_chain",
    "load_corpus",
    "load_framings",
    "load_instance",
    "make_certificate",
    "parse_instance",
    "picture",
    "plan_abduce",
    "plan_chain",
    "plan_jump",
    "plan_roundtrip",
    "plan_scope",
    "plan_validate",
    "pointed_chain",
    "preview",
    "prompt",
    "read_answers",
    "read_report",
    "read_rewrites",
    "register_framings",
    "register_story",
    "register_suite",
    "reward",
    "rewards",
    "run",
    "simulated_effect",
    "smallest_effect",
    "survey_chain",
    "translate",
    "verify_file",
    "write_answer_dataset",
    "write_chains",
    "write_for_paper",
    "write_lm_eval_tasks",
    "write_puzzle_dataset",
    "write_puzzles",
    "write_registration",
    "write_sample",
]
