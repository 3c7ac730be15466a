"""Homework: a quiz that each learner does alone, at their own pace, over plain HTTP."""
