"""Who plays: a league's players, their accounts and fighters, and what they own."""
