import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMAND = shutil.which("grundy", path=sysconfig.get_path("scripts"))


def run(*words, input="", **options):
    words = [str(word) for word in words]
    return subprocess.run(words, input=input, capture_output=True, encoding="utf-8", timeout=300, cwd=ROOT, **options)


def command(*words, input=""):
    return run(COMMAND, *words, input=input)


def script(folder, text, input=""):
    (folder / "script.py").write_text(text, encoding="utf-8")
    return run(sys.executable, folder / "script.py", input=input)
