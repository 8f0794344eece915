"""Plots: laid out once as shapes, then written as SVG or TikZ."""
