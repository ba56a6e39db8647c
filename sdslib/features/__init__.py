"""What the learners see of a sentence or a term."""
