"""What a puzzle still has to be asked, and the grades of what it has been answered."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from jumpscope.jump.grading import Grade
from jumpscope.jump.override.arms import SAMPLED_TEMPERATURE, variants
from jumpscope.jump.puzzles import Puzzle
from jumpscope.report.document import Entry, Passage
from jumpscope.runs.experiment import Case, Json
from jumpscope.runs.messages import Request, Sampling, Slot, user


def needs(case: Case) -> Iterator[Request]:
    controls = len(case.item.data["controls"])
    for name, variant in variants(case.setup).items():
        prompts: dict[int, str] = {}
        forms = controls if variant.arm == "control" else 1
        for sample in range(variant.samples if forms else 0):
            slots = (Slot(model, name, sample) for model in case.setup.models)
            for slot in (slot for slot in slots if slot not in case.answers):
                if sample % forms not in prompts:
                    prompts[sample % forms] = Puzzle.from_json(case.item.data).prompt(
                        variant.arm,
                        sample,
                        story=variant.story,
                        scratchpad=variant.scratchpad,
                        template=case.setup.materials["template"],
                    )
                sampling = Sampling(SAMPLED_TEMPERATURE if sample else 0.0, variant.max_tokens)
                yield Request(slot, (user(prompts[sample % forms]),), sampling)


@dataclass(frozen=True)
class GradedCase:
    case: Case
    puzzle: Puzzle
    grades: Mapping[Slot, Grade]

    def fields(self, slot: Slot) -> Json:
        return self.grades[slot].to_json()

    def entries(self) -> Iterator[Entry]:
        name = self.puzzle.name
        for slot, grade in self.grades.items():
            answer = self.case.answers[slot]
            yield Entry(
                f"{name}, {slot.arm} {slot.sample + 1}",
                {"model": slot.model, "instance": name, "arm": slot.arm, "grade": grade.grade},
                [
                    Passage("Prompt", answer.request.prompt),
                    Passage("Reply", answer.reply.text),
                    Passage("Grade", f"{grade.grade}: {grade.reason}"),
                ],
            )

    def fallbacks(self, model: str) -> tuple[int, int]:
        """Of the completed jump replies, those that repeat the commonest calibration answer.

        Nothing is counted if the model has no such default, or if it is the right answer anyway.
        """
        own = sorted((slot, grade) for slot, grade in self.grades.items() if slot.model == model)
        form = self.puzzle.instance.canonical_form
        defaults = [
            (form(grade.functor), grade.grade, grade.functor.sizes)
            for slot, grade in own
            if slot.arm == "calibration" and grade.functor and grade.grade != "rule_violation"
        ]
        counts = Counter(each[0] for each in defaults)
        if not defaults:
            return 0, 0
        default, verdict, sizes = max(defaults, key=lambda each: counts[each[0]])
        if verdict == "admissible":
            return 0, 0
        answers = [grade.functor for slot, grade in own if slot.arm == "jump" and grade.completed]
        repeats = [f for f in answers if f and f.sizes == sizes and form(f) == default]
        return len(repeats), len(answers)


def grade(case: Case) -> GradedCase:
    puzzle, arms = Puzzle.from_json(case.item.data), variants(case.setup)
    grades = {
        slot: puzzle.grade(
            answer.reply.text,
            arms[slot.arm].arm,
            slot.sample,
            finish_reason=answer.reply.finish_reason,
        )
        for slot, answer in case.answers.items()
    }
    return GradedCase(case, puzzle, grades)
