"""What the game is: cards, rules, deals, moves, and what a player sees. This is the referee."""
