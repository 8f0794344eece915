import pytest
from support.counting_cases import DIAMOND, chain, chain_count


@pytest.fixture
def saved(tmp_path):
    def save(instance):
        path = tmp_path / "case.toml"
        path.write_text(instance.to_toml())
        return path

    return save


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_prints_every_digit(cli, saved, options):
    orders = [2, 3] * 150
    done = cli("count", saved(chain(orders, 14)), *options)
    assert (done.status, done.err) == (0, "")
    assert len(done.out) > 4300  # past Python's default limit on printing integers
    assert done.out == f"{chain_count(orders, 14)}\n"


def test_constraints_count_only_on_request(cli, saved):
    case = chain([2], 4)
    path = saved(case.with_constraints(map(case.parse_constraint, ["t0 != id", "size(b0) <= 3"])))
    assert cli("count", path).rows == [25]
    assert cli("count", path, "--admissible").rows == [3]


def test_a_timeout_exits_with_status_3(cli, saved):
    done = cli("count", saved(DIAMOND.with_bound(40)), "--timeout", "0.1")
    assert (done.status, done.out) == (3, "")
    assert "case.toml: the exact count ran out of time" in done.err


def test_a_missing_file_is_bad_input(cli, tmp_path):
    done = cli("count", tmp_path / "absent.toml")
    assert done.status == 2
    assert "absent.toml" in done.err
