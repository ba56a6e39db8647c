"""One module a chapter, named after its notebook, with its declaration as `SPEC`."""
