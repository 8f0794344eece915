"""Chains of jumps: commit, meet new evidence, then go on or revise.

stage       what a chain adds at once: objects, arrows, equations and constraints
outcome     one of a stage's alternative pieces of evidence
history     the outcomes shown so far, one for each stage after the first
commitment  an admissible answer to the stages so far
refuted     of a commitment: no admissible answer to the next stage contains it
probes      evidence that is never shown, and that singles out one class of the first stage
"""
