"""Menus, forms and questions, each written once for every front end."""
