"""Tables and figures, to the terminal, JSON and HTML. Knows neither instrument."""
