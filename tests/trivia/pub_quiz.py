"""One file that holds a whole night. Its questions are model-written."""

from games.quizzes import formats

FILE = """\
Round,Question,Kind,Choice 1,Choice 2,Answer,Seconds,Tolerance,Reveal,Worth,Notes,Explanation
,Welcome,slide,,,,,,,,,Phones away between rounds.
Places,Capital of Peru?,typed,,,Lima,,,,,Not Cusco.,
,Is Chad landlocked?,choice,Yes,No,A,,,,,,
Sums,Seven eights?,number,,,56,,0,,,,
,Longest river?,typed,,,Nile,,,,,,
Music,Who sang Waterloo?,typed,,,ABBA,,,,,,
,Half time,slide,,,,15 minutes,,,,,Back soon.
Quick fire,Bats are blind.,boolean,True,False,B,,,each,,,
Science,Why is the sky blue?,open,,,,,,,2,,
Last orders,Which is a stout?,choice,Porter's Best,Pale Rider,A,,,,,,
Tie-break,How many keys has a piano?,number,,,88,,nearest,,,,
"""
PUB_RULES = {"preset": "hosted", "reveal": "round", "points": 1, "jokers": 1, "timers": False}


def items():
    reading = formats.read(FILE.encode())
    assert not reading.skipped
    return reading.items
