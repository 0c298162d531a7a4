"""Tools for studying and building patterns, such as the census, the figures and collision forecasts."""
