"""Talks to Ordo, through files in the folder of its session."""

import hashlib
import os
import sys
import time
from typing import Dict

LONGEST_WAIT_SECONDS = 600
PAUSE_SECONDS = 0.002


def parse_settings(line: str) -> Dict[str, str]:
    """Reads `name=value` pairs with tabs between them."""
    return dict(setting.split("=", 1) for setting in line.split("\t") if setting)


class Exchange:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        with open(f"{folder}/session", "rb") as file:
            purpose, root, wishes, *files = os.fsdecode(file.read()).split("\0")
        self.purpose: str = purpose
        self.root: str = root
        self.wants_dependencies = "dependencies" in wishes.split()
        self.may_install = "installs" in wishes.split()
        # A recheck collects only these files. Any other session collects all but these.
        self.files = {os.path.join(root, path) for path in files}

    def write(self, path: str, text: str) -> None:
        """Writes a file that Ordo sees whole or not at all."""
        draft = f"{self.folder}/draft-{os.getpid()}"
        with open(draft, "w", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text)
        os.replace(draft, f"{self.folder}/{path}")

    def tell(self, mailbox: str, message: str) -> None:
        """Has Ordo print a note or a warning, once however many workers send it."""
        try:
            self.write(f"{mailbox}/{key_of(message)}", message)
        except OSError:
            print(f"ordo: {message}", file=sys.stderr)

    def ask(self, key: str, question: str) -> bytes:
        self.write(f"questions/{key}", question)
        answer, give_up = f"{self.folder}/answers/{key}", time.monotonic() + LONGEST_WAIT_SECONDS
        while not os.path.exists(answer) and time.monotonic() < give_up:
            # This raises once Ordo has removed a question that it cannot answer.
            os.stat(f"{self.folder}/questions/{key}")
            time.sleep(PAUSE_SECONDS)
        with open(answer, "rb") as file:
            return file.read()


def key_of(text: str) -> str:
    """xdist's workers ask the same question, and through this key they share one answer."""
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:16]
