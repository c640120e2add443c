"""The figures of the editor, from a model's kept answers."""
