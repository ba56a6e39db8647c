"""The experiment book: its chapters' parameters, artefacts, figures and pages."""
