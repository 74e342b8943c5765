"""Makes a Python function a technique of Ordo, which puts this module on the program's path.

    import ordo_technique

    ordo_technique.serve(score=lambda subject: [len(name) for name in subject.tests])
"""
import json
import os
import sys

# Standard output belongs to the protocol. Whatever else is printed, by C libraries too, goes to
# standard error from here on.
_to_ordo = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)
sys.stdout = sys.stderr


def _send(message):
    # NumPy's arrays and numbers, and pandas' series, all have tolist.
    print(json.dumps(message, default=lambda value: value.tolist()), file=_to_ordo, flush=True)


def _receive():
    line = sys.stdin.buffer.readline()
    return json.loads(line.decode(errors="surrogateescape")) if line else None


class Subject:
    """A suite to order: `project`, `version`, `tests`, `seed`, `options` and what it `has`."""

    def __init__(self, request, builds):
        self.__dict__.update(request)
        self._builds = builds

    def get(self, name, **details):
        """An input, such as get("durations") or get("coverage", unit="method")."""
        _send({"get": name, **details})
        answer = _receive()
        if "error" in answer:
            raise LookupError(answer["error"])
        return answer["value"]

    def history(self):
        """The earlier builds, oldest first, and how many of them the last call had too."""
        news = self.get("history", kept=len(self._builds))
        self._builds[news["from"]:] = news["builds"]
        return self._builds, news["from"]


def serve(order=None, score=None, **description):
    """Answers Ordo until it has no more to ask. Give one of the two functions of a Subject.

    `order` gives the tests' names, or their positions from 0, in the order to run them. `score`
    gives a number for each test: higher runs earlier, and None last. The description may have
    name, summary, needs, uses, random, options, timeout and inputs, as ordo.technique does.
    """
    if (order is None) == (score is None):
        raise TypeError("serve takes one function: either order= or score=")
    if os.environ.get("ORDO_DESCRIBE"):
        _send(description)
        return
    builds = []
    for request in iter(_receive, None):
        subject = Subject(request, builds)
        _send({"order": list(order(subject))} if order else {"scores": list(score(subject))})
