"""From a log of events to the tournament that it describes. Nothing here judges."""
