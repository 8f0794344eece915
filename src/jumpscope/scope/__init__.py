"""The scope instrument: does a rewrite keep the hypothesis that the vocabulary implied?"""
