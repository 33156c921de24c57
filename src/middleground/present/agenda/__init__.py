"""The agenda: when the organiser is needed, and for what. Begin with `agenda.py`."""
