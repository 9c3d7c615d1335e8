"""Coverage-guided fuzzing, for ten minutes under a memory cap. Needs the `tools` extra.

python -m tests.fuzz to_server|to_client [libFuzzer's flags]
"""

import importlib
import os
import sys
import tempfile

import atheris

target, *flags = sys.argv[1:]
with atheris.instrument_imports(include=["sixes_protocol", "sixes_server", "sixes_client"]):
    feed = importlib.import_module(f"tests.fuzz.{target}").feed

with tempfile.TemporaryDirectory() as home:
    os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)
    usual = ["-max_total_time=600", "-rss_limit_mb=512", "-max_len=300", "-len_control=0"]
    atheris.Setup([target, *usual, "-timeout=20", *flags], feed)
    atheris.Fuzz()
