"""The same prompts and graders inside other tools. Each harness is an optional extra.

options, questions   a plan as single questions, and the marks and figures of their replies
inspect_tasks        Inspect
lm_eval              lm-evaluation-harness
exercises            puzzles for training, and their reward
gym                  reasoning-gym
data                 JSON Lines and Parquet, with a data card
"""
