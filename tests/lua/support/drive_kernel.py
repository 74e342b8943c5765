"""Uses Ordo's kernel as Jupyter does, and prints what came back as JSON."""
import json
import sys

import nbclient
import nbformat
from jupyter_client.manager import start_new_kernel

notebook = nbclient.execute(nbformat.read(sys.argv[1], 4), timeout=120)
seen = {"notebook": [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]}
manager, client = start_new_kernel(kernel_name="ordo", startup_timeout=120)


def execute(code, interrupt=False):
    outputs = []

    def hear(message):
        content = message["content"]
        forms = content.get("data", {})
        shown = content.get("text") or content.get("evalue") or forms.get("text/plain")
        if shown:
            outputs.append(shown)
            if interrupt and "text" in content:
                manager.interrupt_kernel()

    # Otherwise the kernel may abort a request that comes soon after an error.
    reply = client.execute_interactive(code, timeout=120, output_hook=hear, stop_on_error=False)
    return reply["content"]["status"] + ": " + "|".join(outputs)


try:
    seen["mixed"] = execute("local x = 6 io.write 'é' show { 1 } print 'b'\nx * 7")
    seen["interrupted"] = execute("print 'going' while true do end", interrupt=True)
    seen["after"] = execute("x")
    seen["completion"] = client.complete("y = 'é' .. ordo.addit(", 21, reply=True)["content"]
    seen["help"] = client.inspect("ordo.additional(", 16, reply=True)["content"]["data"]
    seen["ended"] = execute("os.exit(3)")
    seen["restarted"] = execute("1 + 1")
finally:
    manager.shutdown_kernel()
print(json.dumps(seen))
