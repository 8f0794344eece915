import pickle

import pytest
from support.random_instances import random_instance
from support.small_instances import SEED, seed

from jumpscope.certify.instance import load_instance, parse_instance
from jumpscope.errors import InputError, LimitError

TWO_OUTPUTS = {"a": ["n1"], "c": ["s1", "s2"]}


def test_what_is_written_is_read_back():
    for case in range(40):
        instance = random_instance(case)
        assert parse_instance(instance.to_toml({"note": "ignored"})) == instance


def test_an_instance_can_go_to_another_process_with_its_kan_extensions():
    instance = seed()
    sizes = instance.lan.sizes, instance.ran.sizes
    copy = pickle.loads(pickle.dumps(instance.with_bound(7)))
    assert (copy.bound, copy.constraints) == (7, instance.constraints)
    assert (copy.lan.functor.sizes, copy.ran.functor.sizes) == sizes


def test_a_short_file_cannot_spell_out_endless_paths():
    with pytest.raises(LimitError, match="the paths together"):
        seed(equations=["t^99999 = id"] * 10_000)


def test_a_file_as_windows_saves_it(tmp_path):
    text = seed().to_toml().replace("bound", "Bound").replace("\n", "\r\n\r\n")
    (tmp_path / "seed.toml").write_bytes(text.encode("utf-8-sig"))
    assert load_instance(tmp_path / "seed.toml") == seed()


def test_an_observed_arrow_needs_no_data_if_an_equation_gives_it_some():
    instance = seed(
        arrows=SEED["arrows"] | {"k": "a -> c"}, equations=[*SEED["equations"], "k = h"]
    )
    assert instance.lan.functor.tables["k"] == instance.ran.functor.tables["k"] == (0,)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"bound": -1}, "bound: "),
        ({"bound": True}, "bound: "),
        ({"stage": [{}]}, "jumpscope chain certify"),
        ({"constraint": []}, "unknown key 'constraint'"),
        ({"data": {"constraints": ["t = id"]}}, r'"constraints" is inside \[data\]'),
        ({"hidden": ["b", "b"]}, 'hidden object "b" is listed twice'),
        ({"hidden": ["b", "a"]}, '"a" is both hidden and observed'),
        (
            {"observed": {"a": ["n1", "n1"], "c": ["s1"]}},
            'observed.a: element "n1" is listed twice',
        ),
        ({"arrows": {"f": "a -> z"}}, 'arrow "f": "z" is neither'),
        ({"arrows": {"f": "a to b"}}, 'arrow "f": write "SOURCE -> TARGET"'),
        ({"arrows": {"id": "b -> b"}}, 'arrow "id"'),
        ({"equations": ["f;u = f"]}, 'equation "f;u = f": there is no arrow "u"'),
        (
            {"equations": ["f;g = t"]},
            'equation "f;g = t": the left side goes a -> c but the right side goes b -> b',
        ),
        ({"data": {"h": {}}}, 'data.h: no value is given for "n1"'),
        ({"data": {"h": {"n1": "s9"}}}, 'data.h: c has no element "s9"'),
        ({"data": {"f": {"n1": "s1"}}}, "data.f: b is hidden"),
        ({"data": {}}, 'path "h" goes a -> c between observed objects'),
        ({"equations": ["t^2 = id", "f;g = h"]}, 'path "f;t;g" goes a -> c'),
        ({"equations": ["f;t = f", "f;g = h"]}, 'infinite: the powers of the loop "t"'),
        (
            {
                "observed": TWO_OUTPUTS,
                "arrows": SEED["arrows"] | {"k": "a -> c"},
                "equations": [*SEED["equations"], "f;t;g = k"],
                "data": {"h": {"n1": "s1"}, "k": {"n1": "s2"}},
            },
            'equation "f;t;g = k": the data break it: "s1" and "s2"',
        ),
    ],
)
def test_errors_name_the_place(changes, message):
    with pytest.raises(InputError, match=f"^instance: .*{message}") as error:
        seed(**changes)
    assert "\n" not in str(error.value)
