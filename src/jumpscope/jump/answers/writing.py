"""A functor as the text of an answer."""

from jumpscope.category import Functor
from jumpscope.certify.instance import Instance
from jumpscope.jump.naming import Naming, own_naming


def write_answer(instance: Instance, functor: Functor, naming: Naming | None = None) -> str:
    """One line for each hidden set, then one for each arrow that has no data."""
    naming = naming or own_naming(instance)
    elements = dict(naming.elements)
    lines = []
    for number, x in enumerate(instance.hidden, 1):
        elements[x] = [f"q{number}_{index + 1}" for index in range(functor.sizes[x])]
        lines.append(f"{naming.objects[x]} = {{{', '.join(elements[x])}}}")
    for arrow, (source, target) in instance.category.arrows.items():
        if arrow not in instance.data:
            rows = zip(elements[source], functor.tables[arrow], strict=True)
            pairs = ", ".join(f"{key} -> {elements[target][value]}" for key, value in rows)
            lines.append(f"{naming.arrows[arrow]}: {pairs or 'none'}")
    return "\n".join(lines)
