"""What a task still has to be asked, and the grades of what it has been answered."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from jumpscope.jump.abduction import grading
from jumpscope.jump.abduction.prompts import prompt
from jumpscope.jump.abduction.tasks import Task
from jumpscope.jump.override.arms import SAMPLED_TEMPERATURE
from jumpscope.report.document import Entry, Passage
from jumpscope.runs.experiment import Case, Json
from jumpscope.runs.messages import Request, Sampling, Slot, user

ARM = "abduce"


def needs(case: Case) -> Iterator[Request]:
    setup = case.setup
    slots = [Slot(m, ARM, n) for m in setup.models for n in range(setup.settings["samples"])]
    if open_slots := [slot for slot in slots if slot not in case.answers]:
        message = user(prompt(Task.from_json(case.item.data), setup.materials))
        for slot in open_slots:
            temperature = SAMPLED_TEMPERATURE if slot.sample else 0.0
            yield Request(slot, (message,), Sampling(temperature, setup.settings["max_tokens"]))


@dataclass(frozen=True)
class GradedCase:
    case: Case
    task: Task
    grades: Mapping[Slot, grading.Grade]

    @property
    def hidden(self) -> list[str]:
        return [str(constraint) for constraint in self.task.instance.constraints]

    def fields(self, slot: Slot) -> Json:
        return {"level": self.task.level, **self.grades[slot].to_json(), "hidden": self.hidden}

    def entries(self) -> Iterator[Entry]:
        name, level = self.case.item.id, str(self.task.level)
        for slot, found in self.grades.items():
            answer = self.case.answers[slot]
            passages = {
                "Prompt": answer.request.prompt,
                "Reply": answer.reply.text,
                "Read as": "\n".join(found.proposal or ()),
                "Hidden constraints": "\n".join(self.hidden),
                "Grade": f"{found.grade}: {found.reason}",
                "Counterexample": found.counterexample,
            }
            yield Entry(
                f"{name}, reply {slot.sample + 1}",
                {"model": slot.model, "task": name, "level": level, "grade": found.grade},
                [Passage(label, text) for label, text in passages.items() if text],
            )


def grade(case: Case) -> GradedCase:
    task = Task.from_json(case.item.data)
    grades = {
        slot: grading.grade(task, answer.reply.text, answer.reply.finish_reason)
        for slot, answer in case.answers.items()
    }
    return GradedCase(case, task, grades)
