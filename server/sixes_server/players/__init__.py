"""Who is who: players, their tokens and settings, transfers between devices, and bans."""
