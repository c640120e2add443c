"""The store as a whole: importing, backing up and reporting on it."""
