"""Turns worlds into pixels and pygame surfaces. It reads the session and never changes it.

Layout is in *points*, which the canvas scales to real pixels. In a zoomed-out picture, a *dot* is one value
that stands for 2**level by 2**level cells. `pixels` and `export` do not import pygame.
"""
