"""Menus, forms and questions, written once for the full screen and for line mode."""
