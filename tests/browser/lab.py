"""Drive a real JupyterLab in Chromium, for browser tests, benchmarks and screenshots.

    with open_lab() as lab, lab.open(["x = 6 * 7", "x"]) as notebook:
        notebook.run_all()
        notebook.output(1).screenshot(path="answer.png")
        assert notebook.evaluate("print(x)") == "42"

Chromium is the program that the CHROMIUM environment variable names, or else the one on PATH.
"""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

LESSONS = Path(__file__).resolve().parents[2] / "notebooks"
PATIENCE = 120  # seconds; only a failure waits this long
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # Following the browser's color scheme lets each page have a theme of its own.
    "apputils-extension/themes": {"adaptive-theme": True},
    # What JupyterLab 4.4 to 4.6 do unasked, and what sends some kernels to a second thread.
    "apputils-extension/kernels-settings": {"commsOverSubshells": "perCommTarget"},
    "docmanager-extension/plugin": {"autosave": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}
PANEL = "window.jupyterapp.shell.currentWidget"
KERNEL = f"{PANEL}.sessionContext.session.kernel"


def find_chromium():
    """The path of Chromium, or None."""
    chosen = os.environ.get("CHROMIUM")
    names = [chosen] if chosen else ["chromium", "chromium-browser", "google-chrome", "chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """JupyterLab on loopback, with its notebooks, settings and state all inside `home`."""

    def __init__(self, home, command=(sys.executable, "-m", "jupyterlab")):
        self.home = Path(home)
        self.root = self.home / "root"
        self.root.mkdir()
        self.token = secrets.token_hex(16)
        for plugin, values in SETTINGS.items():
            file = self.home / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        config = {
            "LabApp": {
                "open_browser": False,
                "expose_app_in_browser": True,
                "extension_manager": "readonly",
                "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
                "news_url": None,
            },
            "LanguageServerManager": {"autodetect": False},
            "ServerApp": {"ip": "127.0.0.1", "port": free_port(), "allow_root": True},
        }
        (self.home / "config").mkdir()
        (self.home / "config" / "jupyter_server_config.json").write_text(json.dumps(config))
        private = {
            "IPYTHONDIR": "ipython",
            "JUPYTER_CONFIG_DIR": "config",
            "JUPYTER_DATA_DIR": "data",
            "JUPYTER_RUNTIME_DIR": "runtime",
            "JUPYTERLAB_SETTINGS_DIR": "settings",
            "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        }
        env = os.environ | {name: str(self.home / folder) for name, folder in private.items()}
        env.pop("PATHLAB_PAINTINGS", None)  # each notebook has a fresh folder of its own
        self.log = self.home / "server.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command,
                cwd=self.root,
                env=env | {"JUPYTER_TOKEN": self.token},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self._wait_until_up()

    def _wait_until_up(self):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline and self.process.poll() is None:
            # Jupyter moves to another port if ours was taken meanwhile, and records which.
            with suppress(StopIteration, OSError, ValueError):
                record = next((self.home / "runtime").glob("jpserver-*.json"))
                self.port = json.loads(record.read_text())["port"]
                self.request("GET", "status")
                return
            time.sleep(0.1)
        self.process.kill()
        raise RuntimeError(f"JupyterLab did not start:\n{self.log.read_text()}")

    def request(self, method, path):
        """Call the server's REST API, and return its answer."""
        request = urllib.request.Request(
            f"http://127.0.0.1:{self.port}/api/{path}",
            method=method,
            headers={"Authorization": f"token {self.token}"},
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=PATIENCE) as answer:
            return json.loads(answer.read() or "null")

    def close(self):
        try:
            self.request("POST", "shutdown")
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()


class Notebook:
    """One notebook in a tab of its own. Cells count from 0, markdown cells included.

    `page` is the Playwright page, `file` the notebook on disk, and `errors` the uncaught
    JavaScript errors so far.
    """

    def __init__(self, server, page, file, port):
        self.server, self.page, self.file = server, page, file
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        self._path = file.relative_to(server.root).as_posix()
        workspace = f"http://127.0.0.1:{port}/lab/workspaces/{file.parent.name}"
        page.goto(f"{workspace}/tree/{self._path}?token={server.token}")
        self._wait_until_ready()

    def _wait_until_ready(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
            "?.connectionStatus === 'connected'"
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.wait()

    def _await(self, promise, argument=None):
        """Playwright's own `evaluate` would wait forever on a kernel that hangs."""
        return self.page.evaluate(
            f"""argument => Promise.race([{promise}, new Promise((_, fail) => setTimeout(
                () => fail(new Error("no answer from the kernel")), {PATIENCE * 1000}))])""",
            argument,
        )

    def command(self, name, *, wait=True):
        """Run a JupyterLab command, such as "docmanager:save" or "notebook:interrupt-kernel"."""
        call = "window.jupyterapp.commands.execute(argument).then(() => null)"
        self._await(call if wait else f"void {call}", name)

    def run_all(self, *, check=True):
        """Run every cell and wait. With `check`, a cell that raises fails the caller."""
        self.command("notebook:run-all-cells")
        self.wait()
        if check:
            self._check(self.page)

    def run(self, index, *, wait=True, check=True):
        """Run one cell."""
        self.page.evaluate(
            f"i => {{ {PANEL}.content.activeCellIndex = i; {PANEL}.content.deselectAll() }}", index
        )
        self.command("notebook:run-cell", wait=wait)
        if wait:
            self.wait()
            if check:
                self._check(self.cell(index))

    def _check(self, scope):
        tracebacks = scope.locator(
            ".jp-Cell-outputArea > * > [data-mime-type='application/vnd.jupyter.stderr']",
            has_text="Traceback",
        ).all_inner_texts()
        assert not tracebacks, "\n".join(tracebacks)

    def wait(self):
        """Wait until the kernel has dealt with everything sent to it so far."""
        self.evaluate("pass")

    def evaluate(self, code):
        """Run code in the notebook's kernel and return what it printed, stripped."""
        reply = self._await(
            f"""(async () => {{
                let printed = "";
                const future = {KERNEL}.requestExecute(
                    {{code: argument, store_history: false, stop_on_error: false}});
                future.onIOPub = ({{content}}) => {{
                    if (content.name === "stdout") printed += content.text;
                }};
                return {{...(await future.done).content, printed}};
            }})()""",
            code,
        )
        if reply["status"] == "error":
            raise RuntimeError(f"{reply['ename']} in the kernel: {reply['evalue']}")
        if reply["status"] != "ok":  # dropped from the queue, because a cell before it raised
            return self.evaluate(code)
        return reply["printed"].strip()

    def cell(self, index):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def output(self, index):
        """The locator of a cell's whole output area."""
        return self.cell(index).locator(".jp-Cell-outputArea")

    def edit(self, index, source):
        self.page.evaluate(
            f"([i, text]) => {PANEL}.content.widgets[i].model.sharedModel.setSource(text)",
            [index, source],
        )

    def restart(self):
        """Restart the kernel and wait for the new one."""
        self._await(f"{PANEL}.sessionContext.restartKernel()")
        self._wait_until_ready()

    def reload(self):
        """Reload the page, which keeps the kernel and drops what was not saved."""
        self.page.reload()
        self._wait_until_ready()

    def close(self):
        """Close the tab and shut its kernel down."""
        self.page.context.close()
        for session in self.server.request("GET", "sessions"):
            if session["path"] == self._path:
                self.server.request("DELETE", f"sessions/{session['id']}")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()


class Lab:
    """A server and a browser, in which to open notebooks."""

    def __init__(self, server, browser):
        self.server, self.browser = server, browser

    def open(self, cells, *, viewport=(1366, 768), scale=1, touch=False, dark=False, port=None):
        """Open a list of code cells, or a copy of a notebook file, without running it.

        `port` sends the browser through a relay on loopback instead of straight to the server.
        """
        folder = Path(tempfile.mkdtemp(prefix="tab", dir=self.server.root))
        if isinstance(cells, str | Path):
            if Path(cells).resolve().parent == LESSONS:  # lessons link to the files beside them
                paintings = shutil.ignore_patterns("*.painting.json")
                shutil.copytree(LESSONS, folder, ignore=paintings, dirs_exist_ok=True)
            file = Path(shutil.copy(cells, folder))
        else:
            file = folder / "scratch.ipynb"
            notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
            notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
            nbformat.write(notebook, file)
        context = self.browser.new_context(
            viewport={"width": viewport[0], "height": viewport[1]},
            device_scale_factor=scale,
            has_touch=touch,
            color_scheme="dark" if dark else "light",
        )
        context.set_default_timeout(PATIENCE * 1000)
        notebook = Notebook(self.server, context.new_page(), file, port or self.server.port)
        notebook.page.wait_for_function(
            "dark => document.body.dataset.jpThemeLight === String(!dark)", arg=dark
        )
        return notebook


@contextmanager
def open_lab():
    """Start JupyterLab and Chromium, and stop both afterwards."""
    chromium = find_chromium()
    if chromium is None:
        raise RuntimeError("no Chromium found: put it on PATH, or set CHROMIUM to its path")
    expect.set_options(timeout=30_000)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, sync_playwright() as api:
        server = Server(home)
        try:
            with api.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS) as browser:
                yield Lab(server, browser)
        finally:
            server.close()
