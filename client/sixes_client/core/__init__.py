"""The client without its I/O. `update` takes what happened; `presenter` says what to show.

A front end needs only `scenes` and `intents`, and the runtime only `effects` and `reports`.
"""
