import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.sample_report import sample_report

from jumpscope.report.document import Plot
from jumpscope.report.plots.layout import draw
from jumpscope.report.plots.shapes import WIDTH, Area, Label, Line
from jumpscope.stats.estimate import Estimate


def assert_inside(drawing):
    for shape in drawing.shapes:
        for x, y in [shape.at] if isinstance(shape, Label) else shape.points:
            assert 0 <= x <= WIDTH + 1e-6
            assert 0 <= y <= drawing.height


def test_a_bar_and_its_interval_stand_at_their_ticks():
    plot = Plot("", "", "", "", {"m": {"a": Estimate(0.4, 5, 0.2, 0.8)}})
    shapes = draw(plot).shapes
    ticks = {shape.text: shape.at[0] for shape in shapes if isinstance(shape, Label)}
    (bar,) = (shape for shape in shapes if isinstance(shape, Area))
    assert [x for x, _ in bar.points[:2]] == pytest.approx([ticks["0%"], ticks["40%"]])
    spans = [[x for x, _ in shape.points] for shape in shapes if isinstance(shape, Line)]
    assert pytest.approx([ticks["20%"], ticks["80%"]]) in spans


def test_many_long_names_are_all_written_out():
    models = [f"provider/some-laboratory/A-Long-Model-Name-{n}B-Instruct" for n in range(20)]
    for plot in sample_report(models).blocks:
        if isinstance(plot, Plot) and plot.key != "odd":
            assert_inside(drawing := draw(plot))
            text = "".join(shape.text for shape in drawing.shapes if isinstance(shape, Label))
            assert all(model in text for model in models)


values = st.sampled_from([None, float("nan"), 0, 1e-40, 8e-7, 0.05, 0.5, 1, 12_000])
estimates = st.builds(Estimate, values, st.just(1), unit=st.sampled_from(["share", "number"]))
names = st.text(max_size=40)


@given(
    st.dictionaries(names, st.dictionaries(names, estimates, max_size=4), max_size=4),
    st.sampled_from(["bars", "stacked", "lines"]),
)
def test_any_plot_stays_inside_its_frame(series, kind):
    assert_inside(draw(Plot("", "", "x", "y", series, kind)))
