import json

import pytest

import nelsp


def test_question_files_are_scored(tmp_path):
    tasks = [
        {"text": "Ann sings.", "question": "Who sings?", "answer": ["Anne|Ann"], "tags": ["who"]},
        {"text": "Ann sings.", "question": "Does Ann sing?", "answer": "no"},
        {"text": "Ann sings.", "question": "Does Bo sing?", "answer": "Unknown"},
        {"text": "Of of of.", "question": "Does Bo sing?", "answer": "unknown"},
        {
            "text": "Kell has 1,500 inhabitants.",
            "question": "What is Kell's population?",
            "answer": 1500,
        },
    ]
    (path := tmp_path / "tasks.jsonl").write_text("\n\n".join(map(json.dumps, tasks)))
    score = nelsp.evaluate(path)
    assert (score.right, score.wrong, score.missed, score.tags["who"].right) == (3, 1, 1, 1)
    path.write_text('{"question": "Why?", "answer": "no"}\n{"question": 3}')
    with pytest.raises(nelsp.NelspError, match=r"tasks.jsonl:2"):
        nelsp.evaluate(path)


TEXT = "Ann owns Rex. Ann owns Tom. Bo lives in New Kell. Cy swims in the Dun River."


def scored(folder, **task):
    (path := folder / "tasks.jsonl").write_text(json.dumps(task))
    score = nelsp.evaluate(path)
    return next(result for result in ("right", "wrong", "missed") if getattr(score, result))


@pytest.mark.parametrize(
    ("question", "gold", "result"),
    [
        ("Who owns Rex?", "unknown", "wrong"),
        ("Who owns Rex?", "not-yes", "wrong"),
        ("Where does Cy swim?", ["Dun"], "wrong"),
        ("Where does Cy swim?", ["Dun|the Dun river"], "right"),
        ("Where does Bo live?", {"any": ["Orm", "in Kell"]}, "right"),
        ("Where does Bo live?", {"any": ["in the old town of Kell"]}, "wrong"),
        ("What does Ann own?", {"any": ["Tom"]}, "right"),
        ("What does Bo own?", {"any": ["Tom"]}, "missed"),
        ("What does Bo own?", {"any": []}, "right"),
        ("What does Ann own?", {"any": []}, "wrong"),
    ],
)
def test_each_kind_of_gold_answer(question, gold, result, tmp_path):
    assert scored(tmp_path, text=TEXT, question=question, answer=gold) == result


def test_the_text_can_be_a_file_beside_the_questions(tmp_path):
    (tmp_path / "story.txt").write_text(TEXT)
    assert scored(tmp_path, file="story.txt", question="Who owns Rex?", answer=["Ann"]) == "right"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"file": "lost.txt", "answer": "no"}, r"tasks.jsonl:1.*lost.txt"),
        ({"answer": {"all": ["Ann"]}}, r'tasks.jsonl:1.*"any"'),
    ],
)
def test_a_faulty_line_is_named(fields, message, tmp_path):
    with pytest.raises(nelsp.NelspError, match=message):
        scored(tmp_path, question="Who sings?", **fields)


@pytest.mark.parametrize(
    ("value", "gold", "result"),
    [
        ("Kell, Orm", "Kell", "right"),
        ("Kell", "Kell (town)", "right"),
        ("Kell, Orm", "Kell (Orm)", "right"),
        ("Kell, Orm", "Kell, Tolm", "wrong"),
        ("Kell (film)", "Kell (town)", "wrong"),
        ("June 5, 1990", "June 5, 2001", "wrong"),
    ],
)
def test_a_qualifier_may_be_left_out_but_may_not_differ(value, gold, result, tmp_path):
    (theory := tmp_path / "facts.theory").write_text(f"own('Ann', '{value}')")
    task = {"question": "What does Ann own?", "answer": [gold]}
    (path := tmp_path / "tasks.jsonl").write_text(json.dumps(task))
    assert getattr(nelsp.evaluate(path, theory=theory), result) == 1
