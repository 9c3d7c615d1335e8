"""The browser gateway: who a remote user is, and their scenes and intents as JSON.

Start at `web_gateway.py`, which says what each path leads to. A user (`web_user.py`) is a whole
client, and outlasts its socket (`tab.py`) by up to ten minutes. `updates.py` turns its scenes into
changes for the page.

The page's own loop is `page/main.js`. Its views, such as `page/table.js`, turn a scene into a
description of elements, and `page/dom.js` makes the document match that.
"""
