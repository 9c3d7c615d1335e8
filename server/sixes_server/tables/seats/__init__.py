"""Who is at a table: seats, the host, the queue, absences and tonight's score."""
