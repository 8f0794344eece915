"""The fields of an instance file. Kept apart, because pydantic is slow to import."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator
from pydantic_core import PydanticCustomError

ElementName = Annotated[str, StringConstraints(min_length=1), Field(coerce_numbers_to_str=True)]


class InstanceFile(BaseModel):
    # A misspelt "constraints" must not pass for an instance without any.
    model_config = ConfigDict(extra="forbid")

    bound: int = Field(ge=0, strict=True)
    hidden: list[str]
    equations: list[str] = []
    constraints: list[str] = []
    observed: dict[str, list[ElementName]] = {}
    arrows: dict[str, str] = {}
    data: dict[str, dict[str, ElementName]] = {}
    meta: dict[str, Any] = {}

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, document: Any) -> Any:
        if not isinstance(document, dict):
            return document
        fields = {key.lower(): value for key, value in document.items()}
        if len(fields) < len(document):
            raise _error("two keys differ only in letter case")
        for key, value in fields.items():
            if key not in cls.model_fields:
                raise _error(f"unknown key {key!r}; the keys are {', '.join(cls.model_fields)}")
            for inner in ("bound", "hidden", "equations", "constraints"):
                if isinstance(value, dict) and isinstance(value.get(inner), list | int):
                    if key == "meta" and inner in fields:
                        continue
                    raise _error(f'"{inner}" is inside [{key}]; move it above the first [table]')
        return fields


def _error(message: str) -> PydanticCustomError:
    return PydanticCustomError("layout", "{message}", {"message": message})
