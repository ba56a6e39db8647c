"""Features and a learner, joined into something that summarizes a document."""
