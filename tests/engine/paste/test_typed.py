import pytest

from tests.engine.paste.samples import values

BOTH = {"cachedShare": 0.957, "sessionDuration": 252}

FORMS = {
    "ids": "cachedShare 0.957\nsessionDuration 252",
    "titles": "Cached share of prompt: 95.7%\nSESSION  LENGTH = 4.2 min",
    "underscores": "cached_share = 95,7 %\r\nsession-duration\t4m 12s\r\n",
    "decimal commas": "cached share 95,7 %\nsession length 4,2 min",
    "sentence": "cached share 95.7%, session length 4.2 min",
    "bullets": "# My week 12\n- **Cached share**: ~95.7%\n2. `sessionDuration` – 252 s",
    "comments": "# cachedShare 0.1\ncachedShare: 0.957 # from May\nsessionDuration: '4.2 min'",
    "shell": "me@box2:~/w1$ cat f1.txt\ncachedShare 0.957\nsessionDuration 252\nme@box2:~/w1$ ",
    "unit in name": "Cached share (%): 95.7\nSession length (min): 4.2",
    "json": '{"cachedShare": 0.957, "sessionDuration": "4.2 min", "date": "2026-05-01", "note": "mine"}',
    "fenced json": '```json\n{"figures": {\n"cachedShare": 0.957,\n"sessionDuration": 252,\n}}\n```',
    "python": "{'cachedShare': 0.957, sessionDuration: 252}",
    "members": '"cachedShare": 0.957,\n"sessionDuration": 252',
    "records": '[{"metric": "cachedShare", "value": 0.957},'
    ' {"name": "Session length", "value": 4.2, "unit": "min"}]',
    "nested": '{"cachedShare": {"value": 95.7, "unit": "%"}, "sessionDuration": {"value": 252}}',
    "pairs": '[["cachedShare", 0.957], ["sessionDuration", 252]]',
    "csv": "cachedShare,0.957\nsessionDuration,252",
    "padded csv": "metric ,value\n cachedShare ,0.957\n sessionDuration , 252\nTotal,252.957",
    "full-width": "cachedShare,９５．７％\nsessionDuration,252",
    "unit before value": "cachedShare\t%\t95.7\nSession length\tmin\t4.2",
    "value first": "95.7% cached share\n4.2 min session length",
    "csv with units": "metric,value,unit\ncachedShare,95.7,%\nsessionDuration,4.2,min",
    "units without header": "cachedShare,95.7,%\nsessionDuration,4.2,min",
    "csv with title": 'Report 2026\n\n"metric","value"\n"cachedShare","95,7 %"\n,\n"sessionDuration","252"',
    "semicolons": "sep=;\nKennzahl;Wert\ncachedShare;0,957\nsessionDuration;4,2 min",
    "numbered rows": "n,metric,value,sessions\n1,cachedShare,0.957,40\n2,sessionDuration,252,40",
    "note over two lines": 'metric,value,note\ncachedShare,0.957,"a\nb 2"\nsessionDuration,252,',
    "wide": "date,cachedShare,Session length (min)\n2026-05-01,0.957,4.2",
    "wide with units row": "cachedShare\tsessionDuration\n%\tmin\n95.7\t4.2",
    "wide with spaces": "Cached share   Session length\n95.7%          4.2 min",
    "markdown": "| Metric | Published | Yours |\n|:--|--:|--:|\n"
    "| Cached share | 1% | 95.7% |\n| Session length | 9 | 252 |",
    "wide markdown": "| cachedShare | sessionDuration |\n|---|---|\n| 0.957 | 252 |",
    "repeated alike": "cachedShare 0.957\ncached share 95.7%\nsessionDuration 252",
}

PROBLEMS = {
    "cachedShare 120%": "more than 100%",
    "cachedShare high": "not a share",
    "cachedShare -0.5": "negative",
    "cachedShare > 0.5": "bound",
    "cachedShare 0.9\ncachedShare 0.8": "two values",
    '{"cachedShare": 0.9, "cachedShare": 0.8}': "two values",
    '{"cachedShare": [0.9, 0.8]}': "two values",
    '{"cachedShare": true}': "not a share",
    '{"cachedShare": 0,9}': "comma",
    '{"cachedShare": 0.9': "closing bracket",
    "cachedShare,28,8": "comma",
    "metric,value\npromptTokensPerCall,68,000": "comma",
    "metric,value,note\ncachedShare,28,8": "comma",
    "cachedShare\t0.9\t0.8": "several numbers",
    "cachedShare,toolShare\n0,9,0,2": "more cells",
    "cachedShare,toolShare\n0.9,0.2\n0.8,0.1": "two values",
    "metric,value,unit\ncostPerSession,5,EUR": "currency",
    "metric,value,citation\ncachedShare,0.957,Example 2026": "published",
    "0.9": "needs a name",
}


@pytest.mark.parametrize("form", FORMS)
def test_form(read, form):
    reading = read(FORMS[form])
    assert (values(reading), reading["problems"], reading["unknown"]) == (BOTH, [], [])


@pytest.mark.parametrize(("text", "cause"), PROBLEMS.items())
def test_problem_names_line_and_cause_while_other_lines_count(read, text, cause):
    reading = read(f"turnsPerSession: 4\n{text}")
    assert values(reading) == {"turnsPerSession": 4}
    assert cause in reading["problems"][0]
    assert "line " in reading["problems"][0].lower()


@pytest.mark.parametrize(
    "layout", ["{} 0.5", "{}: 0.5", "- {} = 0.5", "{},0.5", "{}\t0.5", "| {} | 0.5 |", '{{"{}": 0.5}}']
)
@pytest.mark.parametrize("name", ["id", "title"])
def test_every_name_is_known(read, catalog, layout, name):
    text = "\n".join(layout.format(metric[name]) for metric in catalog["metrics"])
    assert values(read(text)) == {metric["id"]: 0.5 for metric in catalog["metrics"]}


def test_workings_show_how_a_value_was_read(read):
    reading = read("\nSystem prompt share: 28,8 %")
    assert reading["workings"] == ["Line 2: “28,8 %” read as 28.8% (System prompt share)"]
    assert reading["figures"] == {"systemPromptShare": {"value": 0.288}}
    assert "agents" not in reading


@pytest.mark.parametrize(
    "text", ["toolShare n/a", "toolShare:", "toolShare,", '{"toolShare": null}', "toolShare"]
)
def test_blank_is_unmeasured_and_zero_is_measured(read, text):
    reading = read(f"{text}\ncachedShare 0")
    assert (values(reading), reading["problems"]) == ({"cachedShare": 0}, [])


@pytest.mark.parametrize("text", ["95.7%", "95,7", " 0.957\n", "value\n0.957"])
def test_bare_number_on_a_metric_page(read, text):
    assert values(read(text, metric="cachedShare")) == {"cachedShare": 0.957}


def test_other_names_work_on_a_metric_page(read):
    assert values(read("95.7\nsession length 252", metric="cachedShare")) == BOTH


@pytest.mark.parametrize("name", ["prompt caching", "cahcedShare", "tool time", "Turn count", "zzz"])
def test_unknown_name_never_matches(read, name):
    reading = read(f"{name}: 91%")
    assert reading["figures"] == {}
    assert reading["unknown"] == [{"name": name, "line": 1, "text": "91%"}]


def test_a_comparison_sign_is_not_a_value(read):
    assert read("cachedShare >= 0.5")["figures"] == {}


def test_title_without_its_qualifier(read):
    metric = {"id": "retries", "title": "Automatic retries per turn", "unit": "count", "aliases": []}
    twin = {**metric, "id": "redos", "title": "Manual retries per turn"}
    catalog = {"metrics": [metric], "rows": [], "mappings": []}
    assert values(read("retries per turn 2", catalog=catalog)) == {"retries": 2}
    assert values(read("retries per turn 2", catalog={**catalog, "metrics": [metric, twin]})) == {}


def test_json_number_is_never_ambiguous(read):
    assert values(read('{"callsPerTurn": 1.234}')) == {"callsPerTurn": 1.234}


def test_decimal_commas_in_a_table_put_thousands_in_doubt(read):
    assert values(read("cachedShare;0.9\ncostPerSession;1,929"))["costPerSession"] == 1929
    assert "ambiguous" in read("cachedShare;0,9\ncostPerSession;1,929")["problems"][0]


@pytest.mark.parametrize("text", ["hello", "\n".join(f"field{n}: {n}" for n in range(40)), "[]"])
def test_strange_text_gets_one_problem(read, text):
    reading = read(text)
    assert (reading["figures"], len(reading["problems"]), reading.get("unknown", [])) == ({}, 1, [])


def test_published_figures_never_pass_for_the_readers(read):
    document = '{"schema": "refdist.reference.v1", "references": [{"metric": "cachedShare", "value": 0.9}]}'
    assert read(document)["figures"] == {}
