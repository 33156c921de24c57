import re
from pathlib import Path

import middleground
from middleground.present.rules.clauses import CLAUSES


def test_every_clause_that_the_code_cites_is_listed():
    source = "".join(path.read_text("utf-8") for path in Path(middleground.__file__).parent.rglob("*.py"))
    cited = set(re.findall(r'[("]([FR][0-9]{1,2})[,)"]', source))
    assert len(cited) > 20
    assert cited <= set(CLAUSES)
