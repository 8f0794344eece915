"""The override experiment: does a model give up the Kan extension when it is ruled out?"""
