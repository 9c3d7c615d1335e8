"""The two front ends for a terminal, which may be the player's own or one reached by SSH.

Both are prompt_toolkit applications, and each SSH user has an app session of their own. A piece
of ours stands in for the library's only where a player would otherwise be hurt:

- `keys.py`: an unknown sequence would act as Esc and letters, and a paste would have no bound.
- `keyboard.py`: a user would reach an editor and repeat counts, and their last keys would go to
  the next remote user.
- `full_screen/painter.py`: a name that a terminal measures differently would move other cells.
- `line_mode/line_prompt.py`: a screen reader would read the line again after each notification.
- `local.py`: a suspended game would leave the shell's terminal changed.
- `../ssh/remote_terminal.py`: a flood of keys would hold up every other remote user.
"""
