"""Ordo's Jupyter kernel. ipykernel speaks to Jupyter, and `ordo jupyter --serve` does the rest."""
import codecs
import json
import os
import re
import select
import signal
import subprocess
import uuid
from typing import Callable

from ipykernel.kernelapp import IPKernelApp
from ipykernel.kernelbase import Kernel

Listener = Callable[[str, object], None]


class Ordo:
    """A running Ordo. It is in the kernel's process group, so Jupyter's interrupts reach it."""

    def __init__(self) -> None:
        reading, writing = os.pipe()
        self.process = subprocess.Popen(
            [os.environ["ORDO"], "jupyter", "--serve", f"/dev/fd/{reading}"], pass_fds=[reading],
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0)
        os.close(reading)
        self.requests = os.fdopen(writing, "w", errors="replace", encoding="utf-8")
        self.decoders = {stream: codecs.getincrementaldecoder("utf-8")("replace")
                         for stream in (self.process.stderr, self.process.stdout)}

    def ask(self, question: str, code: str, hear: Listener = lambda kind, content: None) -> dict:
        """Gives Ordo's answer. Until then `hear` gets each "stdout", "stderr" and "display"."""
        mark, unread = uuid.uuid4().hex, ""
        request = {"ask": question, "code": code, "mark": mark}
        print(json.dumps(request, ensure_ascii=False), file=self.requests, flush=True)
        while True:
            # Standard error comes first, so that none of it is left when the answer arrives.
            ready = select.select(self.decoders, [], [], 1)[0]
            chunk = ready[0].read(1 << 16) if ready else b""
            if chunk and ready[0] is self.process.stderr:
                hear("stderr", self.decoders[ready[0]].decode(chunk))
            elif chunk:
                unread += self.decoders[ready[0]].decode(chunk)
                lines, end, unread = unread.rpartition("\n")
                # Splitting at the marks gives what was printed and Ordo's messages, in turn.
                for position, part in enumerate(re.split(mark + "(.*)\n", lines + end)):
                    if position % 2 == 0:
                        hear("stdout", part)
                    elif "display" in (answer := json.loads(part)):
                        hear("display", answer["display"])
                    else:
                        return answer
            elif self.process.poll() is not None:
                return {"error": f"Ordo ended with status {self.process.returncode}. "
                                 "It starts again without its variables."}


class OrdoKernel(Kernel):
    implementation = "ordo"
    implementation_version = os.environ["ORDO_VERSION"]
    banner = f"Ordo {implementation_version}. help() lists the library."
    language_info = {"name": "lua", "version": "5.4", "mimetype": "text/x-lua",
                     "file_extension": ".lua"}
    running = None

    @property
    def ordo(self) -> Ordo:
        if not self.running or self.running.process.poll() is not None:
            self.running = Ordo()
        return self.running

    def pre_handler_hook(self) -> None:
        """An interrupt is Ordo's to answer, and must not stop the wait for that answer."""
        self.saved_sigint_handler = signal.signal(signal.SIGINT, signal.SIG_IGN)

    def do_execute(self, code: str, silent: bool, store_history: bool = True,
                   user_expressions: object = None, allow_stdin: bool = False) -> dict:
        def publish(kind: str, content: dict) -> None:
            if not silent:
                self.send_response(self.iopub_socket, kind, content)

        def hear(kind: str, content: object) -> None:
            if kind == "display":
                publish("display_data", {"data": content, "metadata": {}})
            elif content:
                publish("stream", {"name": kind, "text": content})

        answer = self.ordo.ask("execute", code, hear)
        count = {"execution_count": self.execution_count}
        if "error" in answer:
            lines = answer["error"].split("\n")
            error = {"ename": "error", "evalue": lines[0], "traceback": lines}
            publish("error", error)
            return {"status": "error", **count, **error}
        if "result" in answer:
            publish("execute_result", {"data": answer["result"], "metadata": {}, **count})
        return {"status": "ok", "payload": [], "user_expressions": {}, **count}

    def do_complete(self, code: str, cursor_pos: int) -> dict:
        answer = self.ordo.ask("complete", code[:cursor_pos].rpartition("\n")[2])
        return {"status": "ok", "matches": list(answer.get("matches", [])), "metadata": {},
                "cursor_start": cursor_pos - len(answer.get("word", "")), "cursor_end": cursor_pos}

    def do_inspect(self, code: str, cursor_pos: int, detail_level: int = 0,
                   omit_sections: tuple = ()) -> dict:
        # The name at the cursor, or else the function whose bracket was just opened.
        before = re.search(r"[\w.:\[\]]*$", code[:cursor_pos].rstrip(" ({").rpartition("\n")[2])
        after = re.match(r"\w*", code[cursor_pos:] if code[:cursor_pos].endswith(before[0]) else "")
        page = []
        if before[0] + after[0]:
            self.ordo.ask("help", before[0] + after[0], lambda _, text: page.append(text))
        return {"status": "ok", "found": any(page), "metadata": {},
                "data": {"text/plain": "".join(page)} if any(page) else {}}

    def do_is_complete(self, code: str) -> dict:
        is_unfinished = self.ordo.ask("check", code).get("unfinished")
        return {"status": "incomplete", "indent": ""} if is_unfinished else {"status": "complete"}

    def do_shutdown(self, restart: bool) -> dict:
        if self.running:
            self.running.process.kill()
            self.running.process.wait()
        return {"status": "ok", "restart": restart}


if __name__ == "__main__":
    IPKernelApp.launch_instance(kernel_class=OrdoKernel)
