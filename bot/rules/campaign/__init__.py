"""Five jobs and one vault: the purse and the fence, over generated heists."""
