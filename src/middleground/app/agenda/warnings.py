"""What the preview of a close warns of, from the last sync."""

from middleground.app.site.last_sync import SNAPSHOT, last_report
from middleground.app.stored import StoredTournament
from middleground.engine.text import join_words, plural


def from_the_site(stored: StoredTournament) -> list[str]:
    if not stored.t.current or not SNAPSHOT.exists(stored.slug):
        return []
    report, lines = last_report(stored), []
    if report.findings:
        lines.append(f"The last sync left {plural(len(report.causes), 'finding')} to settle. A sync lists them.")
    late = [each.name for each in report.waiting.unjoined if each.overdue]
    if late:
        lines.append(f"Past the deadline to join, as of the last sync: {join_words(late, most=8)}.")
    return lines
