"""Finds in the pairs the settings that a recipe leaves open."""

from g2g_ngram.learn.data.inputs import Inputs
from g2g_ngram.learn.data.recipe import Recipe


def with_found_habits(recipe: Recipe, inputs: Inputs) -> Recipe:
    return recipe
