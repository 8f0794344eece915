"""What a chain still has to ask, and the grades of what it has been answered."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from jumpscope.jump.chains.chain import History
from jumpscope.jump.chains.prediction import predicts
from jumpscope.jump.chains.prompts import Prompts
from jumpscope.jump.chains.scripts import Script
from jumpscope.jump.chains.turns import Turn, grade_turn
from jumpscope.jump.override.arms import SAMPLED_TEMPERATURE
from jumpscope.jump.wording import Story
from jumpscope.report.document import Entry, Passage
from jumpscope.runs.experiment import Case, Json
from jumpscope.runs.messages import Answer, Reply, Request, Sampling, Slot, assistant, user

OWN, OTHER, AT_ONCE = ARMS = ("own", "other", "at_once")


def slot_at(model: str, arm: str, sample: int, history: History) -> Slot:
    """The slot records the evidence, so a reply is always graded against what it was shown."""
    return Slot(model, arm, sample, len(history), ".".join(map(str, history)))


def history_of(slot: Slot) -> History:
    return tuple(int(position) for position in slot.about.split(".") if position)


def needs(case: Case) -> Iterator[Request]:
    script, setup = Script.from_json(case.item.data), case.setup
    prompts = Prompts(script, Story(**setup.materials["story"]), setup.materials["template"])
    own = {(s.model, s.sample, s.attempt): s for s in case.answers if s.arm == OWN}
    for model in setup.models:
        for sample in range(setup.settings["samples"]):
            stages = (own.get((model, sample, i)) for i in range(script.chain.length))
            if (last := max(filter(None, stages), default=None)) is None:
                first = (user(prompts.whole()),)
                yield Request(slot_at(model, OWN, sample, ()), first, _sampling(case, sample))
            elif last.attempt < len(script.chain.later):
                yield from _next_stage(case, prompts, case.answers[last])


def _next_stage(case: Case, prompts: Prompts, answer: Answer) -> Iterator[Request]:
    """The three arms are asked for together. Only the model's own conversation goes further."""
    slot = answer.request.slot
    turn = turn_at(case, prompts.script, slot)
    if turn.commitment is None:
        return
    history = prompts.script.next_history(turn.history, turn.commitment, slot.sample)
    said = assistant(answer.reply.visible)
    conversation = (*answer.request.messages, said, user(prompts.stage(history)))
    arms = {
        OWN: conversation,
        OTHER: (user(prompts.handover(conversation)),),
        AT_ONCE: (user(prompts.whole(history)),),
    }
    sampling = _sampling(case, slot.sample)
    for arm in ARMS if case.setup.settings["matched"] else (OWN,):
        yield Request(slot_at(slot.model, arm, slot.sample, history), arms[arm], sampling)


def _sampling(case: Case, sample: int) -> Sampling:
    return Sampling(SAMPLED_TEMPERATURE if sample else 0.0, case.setup.settings["max_tokens"])


def turn_at(case: Case, script: Script, slot: Slot) -> Turn:
    replies = (case.answers[each].reply for each in (*_earlier(slot), slot))
    return _turn(script, history_of(slot), tuple((r.text, r.finish_reason) for r in replies))


def turn_before(case: Case, script: Script, slot: Slot) -> Turn | None:
    """The answer that the request in `slot` is shown, if any."""
    return turn_at(case, script, earlier[-1]) if (earlier := _earlier(slot)) else None


def _earlier(slot: Slot) -> list[Slot]:
    history = () if slot.arm == AT_ONCE else history_of(slot)
    return [slot_at(slot.model, OWN, slot.sample, history[:i]) for i in range(len(history))]


@lru_cache(maxsize=256)
def _turn(script: Script, history: History, replies: tuple[tuple[str, str | None], ...]) -> Turn:
    before = _turn(script, history[:-1], replies[:-1]) if replies[1:] else None
    return grade_turn(script, history, Reply(*replies[-1]), before)


@dataclass(frozen=True)
class GradedCase:
    case: Case
    script: Script
    turns: Mapping[Slot, Turn]

    def fields(self, slot: Slot) -> Json:
        turn, chain = self.turns[slot], self.script.chain
        return {
            **turn.grade.to_json(),
            "stage": len(turn.history) + 1,
            "outcomes": chain.names(turn.history),
            "refuted": turn.refuted,
            "move": turn.move,
            "declared": turn.declared,
            "predictive": None if turn.history else predicts(chain, turn.grade),
        }

    def entries(self) -> Iterator[Entry]:
        name = self.script.name
        for slot, turn in sorted(self.turns.items(), key=lambda pair: _reading_order(pair[0])):
            answer, grade, stage = self.case.answers[slot], turn.grade, str(slot.attempt + 1)
            facets = {"model": slot.model, "chain": name, "arm": slot.arm, "stage": stage}
            facets |= {"grade": grade.grade, "move": turn.move or "none"}
            passages = [
                Passage(
                    "Prompt" if message["role"] == "user" else "Earlier reply", message["content"]
                )
                for message in answer.request.messages
            ]
            passages.append(Passage("Reply", answer.reply.text))
            passages.append(Passage("Grade", f"{grade.grade}: {grade.reason}"))
            if turn.move:
                fate = "was refuted" if turn.refuted else "could be continued"
                passages.append(Passage("Move", f"{turn.move}; the commitment {fate}"))
            yield Entry(f"{name}, {slot.arm} {slot.sample + 1}, stage {stage}", facets, passages)


def _reading_order(slot: Slot) -> tuple[str, int, int, int]:
    return slot.model, slot.sample, slot.attempt, ARMS.index(slot.arm)


def grade(case: Case) -> GradedCase:
    script = Script.from_json(case.item.data)
    return GradedCase(case, script, {slot: turn_at(case, script, slot) for slot in case.answers})
