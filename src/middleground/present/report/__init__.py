"""What happened in each round, as facts with no wording. Every output reads this, and only chooses the words.

Begin with `RoundReport`, in `rounds.py`. It is made of `matches.py`, `changes.py` and `count.py`.
"""
