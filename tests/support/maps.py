"""The stand-in's list of maps, which is a reconstruction like its other replies."""

import middleground as mg
from tests.support.site import answer


def map_list(renamed=None, closed=()):
    """A way to answer `mode=maplist`, with the maps of the published rules."""
    elements = ""
    for each in mg.Rules().middle_maps:
        for title in each.maps:
            status = "C" if title in closed else "N"
            elements += f"<map><title>{(renamed or {}).get(title, title)}</title><status>{status}</status></map>"
    return answer(f"<api><maps>{elements}</maps></api>")
