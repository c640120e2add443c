"""Models and batches for the tests, made of the stand-in's."""

import json

from benchmarks.editor.stand_in import completion, faithful, stand_in

__all__ = ["batch_answers", "changing", "completion", "faithful", "knowing", "stand_in"]


def changing(change):
    """A model that is faithful, but for what `change` does to each event."""

    def answer(body):
        found = faithful(body)
        return {"events": list(map(change, found["events"]))} if "events" in found else found

    return answer


def knowing(body):
    """It answers the test's stories as a fit model does."""
    if "Nora Pell" in body["messages"][-1]["content"]:
        return {"verdicts": [{"claim": n, "supported": n in (1, 5)} for n in range(1, 6)]}
    if "events" in (found := faithful(body)):
        return {"events": [one for one in found["events"] if "burglary" not in one["text"]]}
    return found


def batch_answers(requests, answers, model=faithful):
    rows = [json.loads(line) for line in requests.read_text().splitlines()]
    replies = (
        {
            "custom_id": row["custom_id"],
            "response": {"status_code": 200, "body": completion(model(row["body"]))},
            "error": None,
        }
        for row in reversed(rows)
    )
    answers.write_text("".join(json.dumps(reply) + "\n" for reply in replies))
    return len(rows)
