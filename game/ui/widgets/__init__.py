"""Immediate-mode widgets.

A widget draws itself into a `Frame` and adds a `Control` to it: a rectangle, with the callbacks for input
there. Input is routed by the last frame's controls, so focus, tooltips and touch work alike for every widget.
Layout is in points, and the canvas turns them into pixels.
"""
