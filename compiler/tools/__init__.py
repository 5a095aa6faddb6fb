"""What a designer runs: the commands, the studio and playtesting."""
