"""From an instance file to its verdict, its counts and a proof.

What is asked       instance, notation/, constraints/
Searching           circuit, encoding, solver; sizes limits the sets; clock limits the time
Counting            counting/; figures marks what is inexact
What is concluded   decision, certification, integrity, controls/
Evidence            certificates writes it, checker/ checks it, display/ shows it
"""
