topic: the tides
