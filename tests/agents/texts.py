"""Made-up files and prose, the same in every run. The kinds differ in how many bytes a token takes."""

import json
from random import Random

WORDS = """
the the a of to and in is that it for when each not with order invoice parcel customer warehouse stock price
refund address discount courier ledger batch queue retry total weight label schedule returns checks holds
arrives changes before after already missing pending international reconciliation configuration
""".split()  # noqa: SIM905


def _lines(line):
    """Makes a function that gives a text of so many lines."""

    def text(count):
        random = Random(count)
        return "".join(f"{line(n, random.choices(WORDS, k=16))}\n" for n in range(count))

    return text


prose = _lines(lambda n, words: f"{' '.join(words[: 7 + n % 10]).capitalize()}.")
code = _lines(
    lambda n, words: (
        "def {}_{}({}, {}=None):",
        "    {} = [{}.{} for item in {}]",
        "    if not {}.get('{}') or len({}) > {}:",
        "        raise ValueError(f'{} {} {}: {{{}!r}}')",
        "    return {}({}, {}) + {}\n",
    )[n % 5].format(*words)
)
table = _lines(lambda n, words: f"{n},2026-03-{n % 28 + 1:02},{words[0]},{n % 40 * 37}.{n % 4 * 25},{n % 7}")
records = _lines(lambda n, words: json.dumps({"id": n, "note": " ".join(words[:6]), "paid": n % 3 > 0}))
report = _lines(lambda n, words: f"tests/test_{words[0]}.py::test_{'_'.join(words[1:4])} PASSED [{n % 100}%]")
translations = _lines(
    lambda n, words: f"{words[0]} = {('注文を確認しました', 'Заказ отправлен', 'Reçu ✓')[n % 3]}"
)
